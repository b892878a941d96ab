//! `boardsift generate`.

use super::args::{self, Budget, Threads};
use super::dealing::{self, DealArgs};
use super::messenger::Messenger;
use super::{Exit, flags, print, say};
use crate::corpus::test_files::TestFiles;
use crate::error::{OrIo, Result, ensure};
use crate::generators::Generator;
use crate::lianliankan::Rules;
use crate::ordered::{self, Sink};
use crate::run::{Progress, Unit, chunks};
use crate::text::counted;
use crate::{Game, Stop, Verdict, dice};
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = dealing::help("\
\x20 boardsift generate matrix --family long --count 5
  boardsift generate lianliankan --preset kshisen --verdict yes --count 50 --out levels
  boardsift generate matrix --family mixed --count 600 --per-file 30 --out data/secret"))]
pub struct Args {
    /// The game
    #[arg(value_parser = flags::game())]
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

pub fn run(mut args: Args, stop: &Stop) -> anyhow::Result<Exit> {
    let messenger = Messenger::new(stop);
    let seed = args.deal.seed.unwrap_or_else(dice::fresh_seed);
    let mut generator = Generator::new(args.game, &args.deal.options(args.budget.nodes)?, seed)?;
    generator.stop_on(messenger.stop.clone());
    let files = args
        .out
        .as_deref()
        .map(|dir| TestFiles::new(dir, args.game, args.count, args.per_file, args.force))
        .transpose()?;
    if args.deal.seed.is_none() {
        say(format!("Seed {seed}"));
    }
    if let Some((dir, files)) =
        args.out.as_ref().zip(files.as_ref()).filter(|(_, files)| files.others > 0)
    {
        say(format!(
            "note: {} keeps {} from before",
            dir.display(),
            counted(files.others, "other numbered file")
        ));
    }
    let ((head, tail), with_answers) = (args.game.judge_frame(args.count), files.is_some());
    let progress = Progress { done: 0, total: Some(args.count), unit: Unit::Boards };
    let mut writer = Writer { files, head, messenger: &messenger, progress };
    let streams = [chunks(0..args.count, generator.effort())].into_iter();
    let work = |indices| make(&generator, indices, with_answers, &messenger.stop);
    let finished =
        args.threads.pool()?.install(|| ordered::run(&messenger.stop, streams, work, &mut writer));
    messenger.finish();
    let finished = finished?;
    match args.out {
        _ if stop.is_requested() => say("Interrupted, so only the first boards were written."),
        _ if !finished => {}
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

fn make(
    generator: &Generator,
    indices: Range<u64>,
    with_answers: bool,
    stop: &Stop,
) -> Result<Boards> {
    let mut boards = Boards { text: Vec::new(), ends: Vec::new() };
    for index in indices {
        let (puzzle, options) = (generator.board(index)?, generator.options());
        let verdict = with_answers.then(|| {
            options
                .verdict
                .unwrap_or_else(|| puzzle.verdict_and_nodes(options.budget, Some(stop)).0)
        });
        ensure!(
            verdict != Some(Verdict::Unknown),
            NotFound,
            "board {index} is undecided, so it has no answer; raise --budget, or pass --verdict yes"
        );
        puzzle.write_for_judge(&mut boards.text);
        boards.ends.push((boards.text.len(), verdict));
    }
    Ok(boards)
}

struct Writer<'a> {
    files: Option<TestFiles>,
    /// What goes before the first board on standard output. It waits until there is one.
    head: String,
    messenger: &'a Messenger,
    progress: Progress,
}

impl Sink for Writer<'_> {
    type Item = Result<Boards>;

    fn bytes(boards: &Self::Item) -> usize {
        128 + boards
            .as_ref()
            .map_or(0, |boards| boards.text.capacity() + 16 * boards.ends.capacity())
    }

    fn accept(&mut self, boards: &Self::Item) -> Result<()> {
        let Boards { text, ends } = boards.as_ref().map_err(Clone::clone)?;
        self.progress.done += ends.len() as u64;
        self.messenger.advance(&self.progress);
        let Some(files) = &mut self.files else {
            let (mut out, head) = (self.messenger.stdout(false), std::mem::take(&mut self.head));
            let written = out.write_all(head.as_bytes()).and_then(|()| out.write_all(text));
            return written.or_io(|| "cannot write to standard output".to_owned());
        };
        let mut start = 0;
        for &(end, verdict) in ends {
            files.add(&text[start..end], verdict.unwrap_or(Verdict::Unknown))?;
            start = end;
        }
        Ok(())
    }
}
