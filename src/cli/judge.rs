//! `boardsift judge`.

use super::Exit;
use super::args::Threads;
use super::messenger::Messenger;
use crate::engine::batch::judge::judge;
use crate::input::files::STDIN;
use crate::request::Settings;
use crate::{Error, ErrorKind, Stop};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardsift judge < test.in > test.ans
  boardsift generate lianliankan --preset onet | boardsift judge

There is no budget, so every board is decided. One that cannot be read gets the line `invalid`.")]
pub struct Args {
    /// The input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args, mut settings: Settings, stop: &Stop) -> Result<Exit> {
    let request = settings.add_path(args.file.unwrap_or_else(|| STDIN.into())).request()?;
    let messenger = Messenger::new(stop);
    let mut engine = messenger.engine().write_to(messenger.stdout(false));
    let judged = args.threads.pool()?.install(|| judge(&mut engine, &request));
    conclude(judged, &messenger)
}

/// How a command ends that has answered boards one by one.
pub fn conclude(answered: Result<u64, Error>, messenger: &Messenger) -> Result<Exit> {
    messenger.finish();
    match answered {
        Err(error) if error.kind() != ErrorKind::Stopped => Err(error.into()),
        _ => Ok(Exit::finding_if(messenger.has_findings())),
    }
}
