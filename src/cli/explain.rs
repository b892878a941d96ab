//! `boardsift explain`.

use super::streams::tell;
use super::{Exit, args, print, say};
use crate::engine::{Message, MessageKind};
use crate::explain::Explanation;
use crate::input::files::{self, Picked};
use crate::input::{Audit, Invalid, NoteKind};
use crate::request::Settings;
use crate::{Puzzle, Stop};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift explain ABA/CBC --outside
  boardsift explain tests.in --index 3 --svg board.svg")]
pub struct Args {
    /// A file, - for standard input, or a board as rows joined by /
    #[arg(value_name = "FILE|BOARD")]
    board: PathBuf,
    /// Which board of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = args::positive)]
    index: Option<u64>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// Also draw it in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(args: Args, settings: &Settings) -> Result<Exit> {
    if let Some(path) = &args.svg {
        let (shown, is_input) = (path.display(), files::is_same_path(path, &args.board));
        ensure!(!is_input, "{shown} is the input; choose another --svg");
        let has_folder =
            path.parent().is_some_and(|parent| parent.as_os_str().is_empty() || parent.is_dir());
        let can_write = has_folder && !path.is_dir();
        ensure!(can_write, "cannot write {shown}; name a file in a folder that exists");
    }
    let (Ok(puzzle), exit) = read_board(&args.board, args.index, settings)? else {
        return Ok(Exit::FINDING);
    };
    let explanation = Explanation::new(&puzzle, settings.task()?.budget);
    if let Some(path) = &args.svg {
        std::fs::write(path, explanation.to_svg())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    print(if args.json {
        explanation.to_json()
    } else {
        explanation.to_text(console::colors_enabled())
    })?;
    Ok(exit)
}

/// One board of a file, or one that is written out, and the exit that reading it comes to. It says
/// the notes and the findings on it.
pub fn read_board(
    name: &Path,
    index: Option<u64>,
    settings: &Settings,
) -> Result<(Result<Puzzle, Box<Invalid>>, Exit)> {
    let context = settings.request()?.context(&Stop::new());
    let Picked { entry, notes, has_more } = files::read_one(name, index.unwrap_or(1), &context)?;
    let source = name.to_string_lossy();
    notes.iter().for_each(|note| tell(&Message::note(&source, note)));
    if has_more && index.is_none() {
        say("note: this is the file's first board; --index picks another");
    }
    if !entry.name().is_empty() {
        say(format!("Level {}", crate::base::text::quoted(&entry.name())));
    }
    let findings = Audit::of_entries([&entry]).findings();
    findings.iter().for_each(|text| tell(&Message::of_run(MessageKind::Finding, text.clone())));
    let has_finding =
        !findings.is_empty() || notes.iter().any(|note| note.kind == NoteKind::Finding);
    let read = entry.into_puzzle().inspect_err(|invalid| tell(&Message::invalid(&source, invalid)));
    let exit = Exit::finding_if(has_finding || read.is_err());
    Ok((read, exit))
}
