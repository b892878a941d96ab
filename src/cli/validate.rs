//! `boardsift validate`.

use super::streams::tell;
use super::{Exit, flags, print};
use crate::Game;
use crate::base::text::counted;
use crate::engine::{Message, MessageKind};
use crate::input::files::STDIN;
use crate::input::files::strict::{Failure, validate};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift validate matrix tests/*.in
  boardsift validate lianliankan --kattis < 001.in")]
pub struct Args {
    /// The game
    #[arg(value_parser = flags::game())]
    game: Game,
    /// The inputs
    #[arg(value_name = "FILE", default_value = STDIN)]
    files: Vec<PathBuf>,
    /// Exit with 42 if all are valid and 43 if not, as a Kattis input validator does
    #[arg(long)]
    kattis: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut are_valid = true;
    for file in &args.files {
        are_valid &= is_valid(args.game, file)?;
    }
    Ok(if args.kattis {
        Exit(if are_valid { 42 } else { 43 })
    } else {
        Exit::finding_if(!are_valid)
    })
}

/// Says so too.
fn is_valid(game: Game, file: &Path) -> Result<bool> {
    let path = Some(file).filter(|path| path.as_os_str() != STDIN);
    let name = path.as_ref().map_or("stdin".into(), |path| path.to_string_lossy());
    let cannot_read = || format!("cannot read {name}; check the path");
    let result = match &path {
        Some(path) => validate(game, BufReader::new(File::open(path).with_context(cannot_read)?)),
        None => validate(game, io::stdin().lock()),
    };
    match result {
        Ok(boards) => {
            print(format!("{name}: valid, {}\n", counted(boards, "board")))?;
            Ok(true)
        }
        Err(Failure::Violation(line, message)) => {
            tell(&Message::new(MessageKind::Invalid, &name, line, &message));
            Ok(false)
        }
        Err(Failure::Io(error)) => Err(error).with_context(cannot_read),
    }
}
