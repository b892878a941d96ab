//! Answers each board as it comes, and counts nothing.

use super::files::{ListedFiles, list};
use super::ordered::{self, Sink};
use crate::base::error::{Error, Result};
use crate::engine::{Engine, Message, MessageKind};
use crate::input::files::FileChunk;
use crate::input::{Audit, Content, Entry, Invalid};
use crate::matrix::many::quick_verdicts;
use crate::request::Request;
use crate::{Puzzle, Stop, Verdict};

/// See [`Engine::judge`].
pub fn judge(engine: &mut Engine, request: &Request) -> Result<u64> {
    let judge_lines = &JudgeLines::new();
    answer_each(engine, request, |entries| {
        let matrix_board = |entry: &Entry| match &entry.content {
            Content::Board(Puzzle::Matrix(board)) => Some(*board),
            _ => None,
        };
        let mut boards = Vec::with_capacity(entries.len());
        boards.extend(entries.iter().map_while(matrix_board));
        let mut known = quick_verdicts(&boards).into_iter();
        move |found: Result<&Puzzle, &Invalid>, stop: &Stop, lines: &mut Vec<u8>| {
            match (known.next().flatten(), found) {
                (Some(verdict), _) => judge_lines.append(verdict, lines),
                (None, Ok(puzzle)) => {
                    judge_lines.append(puzzle.try_solve(u64::MAX, stop, false)?.verdict, lines)
                }
                (None, Err(_)) => lines.extend_from_slice(b"invalid\n"),
            }
            Ok(())
        }
    })
}

/// Each verdict's line, padded to one size. Copying one then takes no branch, which random verdicts
/// would make the processor mispredict.
struct JudgeLines([([u8; 32], usize); Verdict::PROVED.len() + 1]);

impl JudgeLines {
    fn new() -> Self {
        let mut table = Self(Default::default());
        for verdict in Verdict::PROVED.into_iter().chain([Verdict::Unknown]) {
            let (line, (padded, length)) = (verdict.judge_line(), &mut table.0[verdict as usize]);
            *length = line.len() + 1;
            padded[..*length].copy_from_slice(format!("{line}\n").as_bytes());
        }
        table
    }

    #[inline]
    fn append(&self, verdict: Verdict, lines: &mut Vec<u8>) {
        let ((padded, length), start) = (&self.0[verdict as usize], lines.len());
        lines.extend_from_slice(padded);
        lines.truncate(start + length);
    }
}

/// Appends the answer to one entry.
pub trait Answer: FnMut(Result<&Puzzle, &Invalid>, &Stop, &mut Vec<u8>) -> Result<()> {}

impl<F: FnMut(Result<&Puzzle, &Invalid>, &Stop, &mut Vec<u8>) -> Result<()>> Answer for F {}

/// Writes an answer to each entry as soon as that is whole, and returns the findings. `answerer` sees
/// a few entries together, and gives what then answers them in turn.
pub fn answer_each<A: Answer>(
    engine: &mut Engine,
    request: &Request,
    answerer: impl Fn(&[Entry]) -> A + Sync,
) -> Result<u64> {
    let stop = engine.stop.child();
    let ListedFiles { listing, mut plan, .. } = list(engine, request, &stop)?;
    plan.is_prompt = true;
    let mut printer = Printer { engine, findings: 0, audit: Audit::default() };
    ordered::run(
        &stop,
        listing.streams(&plan, None),
        |chunk| answer_chunk(&chunk.loaded(), &answerer, &stop),
        &mut printer,
    )?;
    stop.check()?;
    let (findings, of_whole) = (printer.findings, printer.audit.findings());
    let findings = findings + of_whole.len() as u64;
    engine.report_findings(of_whole);
    Ok(findings)
}

/// The answers to a chunk, as far as they go.
struct Answers {
    lines: Vec<u8>,
    messages: Vec<Message>,
    /// Why the board after them has none.
    failure: Option<Error>,
    audit: Audit,
}

fn answer_chunk<A: Answer>(
    chunk: &FileChunk,
    answerer: impl Fn(&[Entry]) -> A,
    stop: &Stop,
) -> Answers {
    let (mut lines, mut messages, audit) = (Vec::new(), Vec::new(), Audit::of(&chunk.parts));
    for part in &chunk.parts {
        messages.extend(Message::notes(part));
        lines.reserve(32 * part.entries.len());
        let mut answer = answerer(&part.entries);
        for entry in &part.entries {
            let answered = match entry.puzzle() {
                Ok(puzzle) => answer(Ok(puzzle), stop, &mut lines),
                Err(invalid) => {
                    messages.push(Message::invalid(&part.source, &invalid));
                    answer(Err(&invalid), stop, &mut lines)
                }
            };
            if let Err(error) = answered {
                let failure = Some(error.within(format_args!("{}:{}", part.source, entry.line)));
                return Answers { lines, messages, failure, audit };
            }
        }
    }
    Answers { lines, messages, failure: None, audit }
}

struct Printer<'p, 'e> {
    engine: &'p mut Engine<'e>,
    findings: u64,
    audit: Audit,
}

impl Sink for Printer<'_, '_> {
    type Item = Answers;

    fn bytes(Answers { lines, messages, .. }: &Self::Item) -> usize {
        128 + lines.capacity() + 256 * messages.len()
    }

    fn accept(&mut self, Answers { lines, messages, failure, audit }: &Self::Item) -> Result<()> {
        self.findings +=
            messages.iter().filter(|message| message.kind != MessageKind::Note).count() as u64;
        messages.iter().for_each(&mut self.engine.on_message);
        self.audit.merge(audit);
        self.engine.write(lines)?;
        failure.clone().map_or(Ok(()), Err)
    }
}
