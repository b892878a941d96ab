//! Answers boards with the judge's lines alone.

use super::files::Listed;
use super::{Engine, Files, Message, MessageKind};
use crate::Stop;
use crate::corpus::FileChunk;
use crate::error::{Error, Result};
use crate::ordered::{self, Sink};

impl Engine<'_> {
    /// Writes the contest judge's line for each board, and `invalid` for what is none. There is no
    /// budget, and nothing is counted but the findings, which it returns. A board from a pipe is
    /// answered as soon as it is whole.
    pub fn judge(&mut self, files: Files) -> Result<u64> {
        let stop = self.stop.child();
        let Listed { listing, mut plan, .. } =
            self.list(&files.into_request().checked()?, &stop)?;
        plan.is_prompt = true;
        let mut printer = Printer { engine: self, findings: 0 };
        ordered::run(
            &stop,
            listing.streams(&plan, None),
            |chunk| answer(&chunk.loaded(), &stop),
            &mut printer,
        )?;
        stop.check().map(|()| printer.findings)
    }
}

/// The answers to a chunk, as far as they go.
struct Answers {
    lines: Vec<u8>,
    messages: Vec<Message>,
    /// Why the board after them has none.
    failure: Option<Error>,
}

fn answer(chunk: &FileChunk, stop: &Stop) -> Answers {
    let (mut lines, mut messages) = (Vec::new(), Vec::new());
    for part in &chunk.parts {
        messages.extend(Message::notes(part));
        lines.reserve(32 * part.entries.len());
        for entry in &part.entries {
            let line = match entry.puzzle() {
                Ok(puzzle) => match puzzle.try_verdict(u64::MAX, stop) {
                    Ok((verdict, _)) => verdict.judge_line(),
                    Err(error) => {
                        let failure =
                            Some(error.within(format_args!("{}:{}", part.source, entry.line)));
                        return Answers { lines, messages, failure };
                    }
                },
                Err(invalid) => {
                    messages.push(Message::invalid(&part.source, &invalid));
                    "invalid"
                }
            };
            lines.extend_from_slice(line.as_bytes());
            lines.push(b'\n');
        }
    }
    Answers { lines, messages, failure: None }
}

struct Printer<'p, 'e> {
    engine: &'p mut Engine<'e>,
    findings: u64,
}

impl Sink for Printer<'_, '_> {
    type Item = Answers;

    fn bytes(Answers { lines, messages, .. }: &Self::Item) -> usize {
        128 + lines.capacity() + 256 * messages.len()
    }

    fn accept(&mut self, Answers { lines, messages, failure }: &Self::Item) -> Result<()> {
        self.findings +=
            messages.iter().filter(|message| message.kind != MessageKind::Note).count() as u64;
        messages.iter().for_each(&mut self.engine.on_message);
        self.engine.write(lines)?;
        failure.clone().map_or(Ok(()), Err)
    }
}
