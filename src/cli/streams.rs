//! Standard output and standard error.

use super::flags::as_flag;
use crate::engine::Message;
use anyhow::{Context, Result};
use same_file::Handle;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Prints a line on standard error. There is nowhere to report that failing.
pub fn say(text: impl AsRef<str>) {
    let _ = io::stderr().write_all(format!("{}\n", text.as_ref()).as_bytes());
}

/// Prints a message of the library on standard error.
pub fn tell(message: &Message) {
    say(message.spelt(as_flag));
}

/// Writes to standard output. A closed pipe is no failure: the reader has all that it wants, and
/// the command's other work and its exit code still count.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    write(text.as_ref()).map(drop).context("cannot write to standard output")
}

/// Writes to standard output, and tells whether anyone reads it.
pub fn write(bytes: &[u8]) -> io::Result<bool> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// Tells whether a path leads to the file that standard output is redirected to, as it is now.
/// `solve . > verdicts.csv` must not read its own rows.
pub fn output_test() -> impl Fn(&Path) -> bool + Send + Sync {
    let length = |file: io::Result<std::fs::Metadata>| {
        file.ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    };
    let output = Handle::stdout()
        .ok()
        .and_then(|handle| Some((length(handle.as_file().metadata())?, handle)));
    move |path| {
        // Only a file of the same length is opened to be compared.
        let alike = output.as_ref().filter(|(bytes, _)| length(path.metadata()) == Some(*bytes));
        alike.is_some_and(|(_, output)| {
            Handle::from_path(path).is_ok_and(|handle| handle == *output)
        })
    }
}
