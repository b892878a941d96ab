//! `boardsift judge`.

use super::Exit;
use super::args::{ReadArgs, Threads};
use crate::batch::{self, Sink, Ticket};
use crate::corpus::{Chunk, Listing, STDIN};
use crate::report::messages::{Message, Messenger};
use crate::report::saved::RESULTS;
use anyhow::Result;
use indicatif::ProgressBar;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift judge < test.in > test.ans
  boardsift generate lianliankan --preset onet | boardsift judge --outside

There is no budget, so every board is decided. One that cannot be read gets the line `invalid`.")]
pub struct Args {
    /// The input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    input: ReadArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let (pool, plan) = (args.threads.pool()?, args.input.plan()?);
    let listing =
        pool.install(|| Listing::new(&[args.file.unwrap_or_else(|| STDIN.into())], RESULTS))?;
    let mut printer = Printer(Messenger::new(ProgressBar::hidden()));
    batch::run(&pool, listing.streams(plan, None), None, |_, chunk| answer(&chunk), &mut printer)?;
    printer.0.finish();
    Ok(Exit::finding_if(printer.0.has_findings()))
}

fn answer(chunk: &Chunk) -> (Vec<u8>, Vec<Message>) {
    let (mut lines, mut messages) = (Vec::new(), Vec::new());
    for part in &chunk.parts {
        messages.extend(Message::notes(part));
        lines.reserve(32 * part.entries.len());
        for entry in &part.entries {
            match &entry.content {
                Ok(puzzle) => {
                    lines.extend_from_slice(puzzle.verdict(u64::MAX).judge_line().as_bytes())
                }
                Err(invalid) => {
                    lines.extend_from_slice(b"invalid");
                    messages.push(Message::invalid(&part.source, invalid));
                }
            }
            lines.push(b'\n');
        }
    }
    (lines, messages)
}

struct Printer(Messenger);

impl Sink for Printer {
    type Item = (Vec<u8>, Vec<Message>);

    fn bytes((lines, messages): &Self::Item) -> usize {
        128 + lines.capacity() + 256 * messages.len()
    }

    fn accept(&mut self, _: Ticket, (lines, messages): &Self::Item) -> Result<()> {
        messages.iter().for_each(|message| self.0.show(message));
        self.0.write_data(lines)
    }
}
