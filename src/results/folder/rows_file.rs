//! Appends rows to their file, plain or compressed, so that it can be cut back to any checkpoint.
//!
//! A compressed file is a series of zstd frames, which every reader takes as one stream. Workers
//! compress their own chunks. Only chunks too small to be worth a frame are gathered here.

use super::disk::sync;
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;

const LEVEL: i32 = 1;
const SMALLEST_FRAME: usize = 1 << 15;
const GATHERED_FRAME: usize = 1 << 17;

/// The rows as a frame. Empty if they are too few for one.
pub fn frame_of(rows: &[u8]) -> Vec<u8> {
    (rows.len() >= SMALLEST_FRAME).then(|| compressed(rows).ok()).flatten().unwrap_or_default()
}

/// One frame, with the checksum by which every reader finds a damaged one.
fn compressed(rows: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(LEVEL)?;
    compressor.include_checksum(true)?;
    compressor.compress(rows)
}

pub struct RowsFile {
    /// `None` once a write has failed.
    file: Option<BufWriter<File>>,
    /// In a compressed file, the rows that wait to fill a frame.
    gathered: Option<Vec<u8>>,
    /// The bytes written, and how many of those are known to be on the disk.
    length: u64,
    durable_length: u64,
}

impl RowsFile {
    /// Opens the file, without whatever lies beyond `length`.
    pub fn open(path: &Path, length: u64, is_compressed: bool) -> io::Result<Self> {
        // Not opened to append: on Windows such a file cannot be cut.
        let mut file = File::options().create(true).truncate(false).write(true).open(path)?;
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
        let file = Some(BufWriter::with_capacity(1 << 15, file));
        Ok(Self { file, gathered: is_compressed.then(Vec::new), length, durable_length: length })
    }

    /// `frame` is [`frame_of`] the rows, or empty.
    pub fn append(&mut self, rows: &[u8], frame: &[u8]) -> io::Result<()> {
        match &mut self.gathered {
            None => self.put(rows),
            Some(gathered) if frame.is_empty() => {
                gathered.extend_from_slice(rows);
                if gathered.len() >= GATHERED_FRAME { self.end_frame() } else { Ok(()) }
            }
            Some(_) => self.end_frame().and_then(|()| self.put(frame)),
        }
    }

    /// Gets every row to the disk, and returns the file's length.
    pub fn make_durable(&mut self) -> io::Result<u64> {
        self.end_frame()?;
        self.guarded(|file| file.flush().and_then(|()| sync(file.get_ref())))?;
        self.durable_length = self.length;
        Ok(self.length)
    }

    fn end_frame(&mut self) -> io::Result<()> {
        let rows = self.gathered.as_mut().map(std::mem::take).unwrap_or_default();
        if rows.is_empty() { Ok(()) } else { self.put(&compressed(&rows)?) }
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.guarded(|file| file.write_all(bytes)).map(|()| self.length += bytes.len() as u64)
    }

    /// After a failed write, cuts the file back to the last checkpoint, so that all its rows are whole.
    fn guarded(
        &mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        let result = write(self.file.as_mut().ok_or(io::ErrorKind::NotConnected)?);
        if let Some(file) = self.file.take_if(|_| result.is_err()) {
            let _ = file.into_parts().0.set_len(self.durable_length);
        }
        result
    }
}
