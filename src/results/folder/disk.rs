//! Changes to files that are either made whole or not made, even if the power fails.

use crate::base::error::{OrIo, Result, bail};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

/// The folder's lock makes one fixed temporary name safe, and a kill leaves no pile of them.
pub fn replace(dir: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let temporary = dir.join(".boardsift-writing");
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
    file.sync_all().or_else(|error| sync_after_refusal(file, &error).unwrap_or(Err(error)))
}

/// What to make of a file system that cannot sync fully. `None` if the error is a real failure.
///
/// On macOS Rust asks for `F_FULLFSYNC`, which an SMB share refuses with `ENOTSUP`. There that is
/// not the same code as `EOPNOTSUPP`, and Rust gives it no kind. Plain `fsync` is the next best.
fn sync_after_refusal(file: &File, error: &io::Error) -> Option<io::Result<()>> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let is_refusal =
            |code| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::INVAL].contains(&code);
        Errno::from_io_error(error).filter(|&code| is_refusal(code))?;
        Some(
            rustix::fs::fsync(file)
                .or_else(|code| if is_refusal(code) { Ok(()) } else { Err(code.into()) }),
        )
    }
    #[cfg(not(unix))]
    {
        let _ = file;
        matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported).then_some(Ok(()))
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

/// Creates the folder and locks it. The system drops the lock when the process ends in any way.
pub fn lock(dir: &Path) -> Result<File> {
    let open =
        || File::options().create(true).append(true).read(true).open(dir.join(".boardsift-lock"));
    let file = fs::create_dir_all(dir).and_then(|()| open());
    let file = file.or_io(|| format!("cannot write in {}; choose another `out`", dir.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            let dir = dir.display();
            bail!(Occupied, "another run is writing {dir}; wait for it, or choose another `out`")
        }
        // Some network file systems have no locks at all, and must still be usable.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

#[cfg(unix)]
#[test]
fn a_sync_that_is_not_supported_is_no_failure_and_a_full_disk_is() {
    use rustix::io::Errno;
    let file = tempfile::tempfile().unwrap();
    let after = |code: Errno| sync_after_refusal(&file, &code.into()).map(|synced| synced.is_ok());
    assert_eq!(
        [Errno::NOTSUP, Errno::INVAL, Errno::NOSPC, Errno::IO].map(after),
        [Some(true), Some(true), None, None]
    );
}
