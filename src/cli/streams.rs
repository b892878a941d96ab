//! Standard output and standard error.

use super::flags::with_flags;
use anyhow::{Context, Result};
use std::io::{self, ErrorKind, Write};

/// Prints a line on standard error. There is nowhere to report that failing.
pub fn say(text: impl AsRef<str>) {
    let _ = io::stderr().write_all((with_flags(text.as_ref()) + "\n").as_bytes());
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
