//! `boardsift validate`.

use super::{Exit, flags, print, say};
use crate::Game;
use crate::corpus::STDIN;
use crate::corpus::strict::{Failure, validate};
use crate::run::{Message, MessageKind};
use crate::text::counted;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift validate matrix 001.in
  boardsift validate lianliankan --kattis < 001.in")]
pub struct Args {
    /// The game
    #[arg(value_parser = flags::game())]
    game: Game,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Exit with 42 if it is valid and 43 if not, as a Kattis input validator does
    #[arg(long)]
    kattis: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let path = args.file.filter(|path| path.as_os_str() != STDIN);
    let name = path.as_ref().map_or("stdin".into(), |path| path.to_string_lossy());
    let cannot_read = || format!("cannot read {name}; check the path");
    let result = match &path {
        Some(path) => {
            validate(args.game, BufReader::new(File::open(path).with_context(cannot_read)?))
        }
        None => validate(args.game, io::stdin().lock()),
    };
    match result {
        Ok(boards) => {
            print(format!("{name}: valid, {}\n", counted(boards, "board")))?;
            Ok(if args.kattis { Exit(42) } else { Exit::DONE })
        }
        Err(Failure::Violation(line, message)) => {
            say(Message::new(MessageKind::Invalid, &name, line, &message).text);
            Ok(if args.kattis { Exit(43) } else { Exit::FINDING })
        }
        Err(Failure::Io(error)) => Err(error).with_context(cannot_read),
    }
}
