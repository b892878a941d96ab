//! `boardsift generate`.

use super::args::{self, Budget, Threads};
use super::dealing::{self, DealArgs};
use super::{Exit, print};
use crate::batch::progress::{self, Unit};
use crate::batch::{self, Sink, Ticket};
use crate::corpus::test_files::TestFiles;
use crate::generators::Generator;
use crate::lianliankan::Rules;
use crate::report::messages::Messenger;
use crate::text::{counted, say};
use crate::{Game, Verdict, dice};
use anyhow::{Result, anyhow, ensure};
use std::ops::Range;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift generate matrix --family long --count 5
  boardsift generate lianliankan --preset kshisen --verdict yes --count 50 --out levels
  boardsift generate matrix --family mixed --count 600 --per-file 30 --out data/secret"))]
pub struct Args {
    /// The game
    #[arg(value_parser = args::game())]
    game: Game,
    /// The number of boards
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = args::positive)]
    count: u64,
    /// Write numbered .in and .ans files in this folder, not to standard output
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The boards in each file
    #[arg(long, value_name = "N", default_value_t = 1, requires = "out", value_parser = args::positive)]
    per_file: u64,
    /// Overwrite numbered files that are already there
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    deal: DealArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let seed = args.deal.seed.unwrap_or_else(dice::fresh_seed);
    let generator = Generator::new(args.game, &args.deal.options(args.budget.nodes)?, seed)?;
    let files = args
        .out
        .as_deref()
        .map(|dir| TestFiles::new(dir, args.game, args.count, args.per_file, args.force))
        .transpose()?;
    if args.deal.seed.is_none() {
        say(format!("Seed {seed}"));
    }
    let (head, tail) = args.game.judge_frame(args.count);
    let with_answers = files.is_some();
    let mut writer = Writer {
        files,
        head,
        messenger: Messenger::new(progress::bar(Unit::Boards, 0, Some(args.count))),
    };
    let chunks = [dealing::chunks(0..args.count, generator.effort())].into_iter();
    let finished = batch::run(
        &args.threads.pool()?,
        chunks,
        None,
        |_, indices| make(&generator, indices, with_answers),
        &mut writer,
    )?;
    writer.messenger.finish();
    match args.out {
        _ if !finished => say("Interrupted, so only the first boards were written."),
        None => print(tail)?,
        Some(dir) => {
            let files = counted(args.count.div_ceil(args.per_file), "pair");
            say(format!(
                "Wrote {} to {} as {files} of .in and .ans files",
                counted(args.count, "board"),
                dir.display()
            ));
            if generator.options().rules != Rules::default() {
                say(format!(
                    "The files do not hold the rules ({}); give them to solve too.",
                    generator.options().rules
                ));
            }
        }
    }
    Ok(Exit::DONE)
}

/// Some boards in the judge's format.
struct Boards {
    text: Vec<u8>,
    /// Where each ends in `text`, and its verdict if that is wanted.
    ends: Vec<(usize, Option<Verdict>)>,
}

fn make(generator: &Generator, indices: Range<u64>, with_answers: bool) -> Result<Boards> {
    let mut boards = Boards { text: Vec::new(), ends: Vec::new() };
    for index in indices {
        let (puzzle, options) = (generator.board(index)?, generator.options());
        let verdict =
            with_answers.then(|| options.verdict.unwrap_or_else(|| puzzle.verdict(options.budget)));
        ensure!(
            verdict != Some(Verdict::Unknown),
            "board {index} is undecided, so it has no answer; raise --budget, or pass --verdict yes"
        );
        puzzle.write_for_judge(&mut boards.text);
        boards.ends.push((boards.text.len(), verdict));
    }
    Ok(boards)
}

struct Writer {
    files: Option<TestFiles>,
    /// What goes before the first board on standard output. It waits until there is one.
    head: String,
    messenger: Messenger,
}

impl Sink for Writer {
    type Item = Result<Boards>;

    fn bytes(boards: &Self::Item) -> usize {
        128 + boards
            .as_ref()
            .map_or(0, |boards| boards.text.capacity() + 16 * boards.ends.capacity())
    }

    fn accept(&mut self, _: Ticket, boards: &Self::Item) -> Result<()> {
        let Boards { text, ends } = boards.as_ref().map_err(|error| anyhow!("{error}"))?;
        self.messenger.bar.inc(ends.len() as u64);
        let Some(files) = &mut self.files else {
            self.messenger.write_data(std::mem::take(&mut self.head).as_bytes())?;
            return self.messenger.write_data(text);
        };
        let mut start = 0;
        for &(end, verdict) in ends {
            files.add(&text[start..end], verdict.unwrap_or(Verdict::Unknown))?;
            start = end;
        }
        Ok(())
    }
}
