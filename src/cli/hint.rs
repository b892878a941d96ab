//! `boardsift hint`.

use super::args::{self, Threads};
use super::messenger::Messenger;
use super::{Exit, explain, judge, print};
use crate::engine::batch::judge::answer_each;
use crate::explain::hint::Hint;
use crate::input::Invalid;
use crate::input::files::STDIN;
use crate::request::Settings;
use crate::{Puzzle, Stop};
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift hint ABA/CBC --outside
  my-game | boardsift hint --json --budget 1e5

Each board on a pipe is answered as soon as it is whole. Rows and columns count from 1.")]
pub struct Args {
    /// A file, - for standard input, or a board as rows joined by /
    #[arg(value_name = "FILE|BOARD", default_value = STDIN)]
    board: PathBuf,
    /// Only this board of the file, from 1 [default: every board]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    index: Option<u64>,
    /// Print a line of JSON for each board, instead of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, mut settings: Settings, stop: &Stop) -> Result<Exit> {
    let budget = settings.read_mid_game().task()?.budget;
    let answer = |found: Result<&Puzzle, &Invalid>, stop: &Stop| {
        let hint = found.map_or_else(
            |invalid| Hint::invalid(&invalid.reason()),
            |puzzle| Hint::new(puzzle, budget, stop),
        );
        stop.check().map(|()| if args.json { hint.to_json() } else { hint.to_text() })
    };
    if args.index.is_some() || !(args.board == Path::new(STDIN) || args.board.exists()) {
        let (found, exit) = explain::read_board(&args.board, args.index, &settings)?;
        print(answer(found.as_ref().map_err(|invalid| &**invalid), stop)?)?;
        return Ok(exit);
    }
    let (request, messenger) = (settings.add_path(&args.board).request()?, Messenger::new(stop));
    let mut engine = messenger.engine().write_to(messenger.stdout(false));
    let write = |found: Result<&Puzzle, &Invalid>, stop: &Stop, out: &mut Vec<u8>| {
        answer(found, stop).map(|text| out.extend(text.bytes()))
    };
    let answered = args.threads.pool()?.install(|| answer_each(&mut engine, &request, |_| write));
    judge::conclude(answered, &messenger)
}
