//! Changes to files that are either made whole or not made, even if the power fails.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// The folder's lock makes one fixed temporary name safe, and a kill leaves no pile of them.
pub fn replace(dir: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let temporary = dir.join(".writing");
    let write = || {
        let mut file = File::create(&temporary)?;
        file.write_all(contents).and_then(|()| sync(&file))
    };
    let result = write().and_then(|()| rename(&temporary, &dir.join(name)));
    result.inspect_err(|_| drop(fs::remove_file(&temporary)))?;
    // On Unix the new name is part of the folder, which is a file to be synced too.
    File::open(dir).ok().filter(|_| cfg!(unix)).map_or(Ok(()), |folder| sync(&folder))
}

/// Waits until the file is on the disk, where the file system can say so.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Windows refuses while another program, such as a virus scanner, has either file open. That
/// seldom lasts.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for pause in (0..8).map(|tries| Duration::from_millis(2 << tries)).filter(|_| cfg!(windows)) {
        if fs::rename(from, to).is_ok() {
            return Ok(());
        }
        std::thread::sleep(pause);
    }
    fs::rename(from, to)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
