//! Lets many threads read one large file, while its boards are cleanly written and quick to solve.
//!
//! Each block is read on a guess: that the block before it ends at the first clean board in it.
//! It then waits for that one to say where it did end, and on which line and board. If the guess
//! was wrong, it and all later blocks are empty, and the file's ordinary reader goes on from there.

use super::decode::open_verbatim;
use crate::Puzzle;
use crate::input::lines::Mark;
use crate::input::{CleanReader, Entry};
use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

const BLOCK: u64 = 96 << 10;
/// More than any quick board takes, with what its reader looks at after it.
const OVERLAP: u64 = 512;

/// Where a block ended, and whether the next may go on from there.
type Handover = Arc<OnceLock<(Mark, bool)>>;

struct Shared {
    file: File,
    read: CleanReader,
    has_failed: AtomicBool,
}

/// The blocks of the rest of a file.
pub struct Blocks {
    shared: Arc<Shared>,
    next: u64,
    length: u64,
    last: Handover,
}

impl Blocks {
    /// `None` unless it is a plain file with much left, whose bytes are its text.
    pub fn new(path: &Path, start: Mark, read: CleanReader) -> Option<Self> {
        let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        let length = Some(metadata.len()).filter(|&length| length > start.offset + 4 * BLOCK)?;
        let file = open_verbatim(path)?;
        let shared = Arc::new(Shared { file, read, has_failed: AtomicBool::new(false) });
        Some(Self { shared, next: start.offset, length, last: Arc::new((start, true).into()) })
    }

    /// Waits for the blocks that were handed out. Returns where they ended, and the file from there on.
    pub fn finish(self) -> (Mark, io::Result<File>) {
        let (end, _) = *self.last.wait();
        let rest = |mut file: File| file.seek(SeekFrom::Start(end.offset)).map(|_| file);
        (end, self.shared.file.try_clone().and_then(rest))
    }
}

impl Iterator for Blocks {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        if self.next + BLOCK + OVERLAP > self.length
            || self.shared.has_failed.load(Ordering::Relaxed)
        {
            return None;
        }
        let (before, start) = (std::mem::take(&mut self.last), self.next);
        self.next += BLOCK;
        Some(Block { shared: self.shared.clone(), start, before, after: self.last.clone() })
    }
}

/// The boards that start in one stretch of a file.
pub struct Block {
    shared: Arc<Shared>,
    start: u64,
    before: Handover,
    after: Handover,
}

impl Block {
    /// Its entries, the boards before them, and the bytes that they take.
    pub fn read(self) -> (Vec<Entry>, u64, u64) {
        let Shared { file, read, .. } = &*self.shared;
        // On the heap, this would be given back to the system and faulted in again for each block.
        let mut bytes = [0; (BLOCK + OVERLAP) as usize];
        // The ordinary reader will meet a failure again, and report it.
        let length = read_at(file, &mut bytes, self.start).unwrap_or(0);
        let starts_board =
            |&at: &usize| quick_board(*read, &bytes[at.min(length)..length]).is_some();
        let first = (0..OVERLAP as usize).find(starts_board).unwrap_or(0);
        // With a loop of its own, a Matrix board goes from registers straight to its entry.
        let (mut entries, at, lines) = match *read {
            CleanReader::Matrix => read_boards(CleanReader::Matrix, &bytes[..length], first),
            other => read_boards(other, &bytes[..length], first),
        };
        let (before, goes_on) = *self.before.wait();
        if !goes_on || before.offset != self.start + first as u64 {
            return (Vec::new(), before.boards, 0);
        }
        let end = Mark {
            offset: self.start + at as u64,
            line: before.line + lines,
            boards: before.boards + entries.len() as u64,
        };
        let _ = self.after.set((end, at >= BLOCK as usize));
        entries.iter_mut().for_each(|entry| entry.line += before.line);
        (entries, before.boards, end.offset - before.offset)
    }
}

/// The quick boards that start in the block from `at` on, with where they end and the lines that they take.
#[inline(always)]
fn read_boards(reader: CleanReader, bytes: &[u8], mut at: usize) -> (Vec<Entry>, usize, u64) {
    let (mut entries, mut lines) = (Vec::with_capacity(1400), 0);
    while at < BLOCK as usize
        && let Some((puzzle, size, height)) = quick_board(reader, &bytes[at..])
    {
        entries.extend(std::iter::once(puzzle).map(|puzzle| Entry::new(lines, puzzle)));
        (at, lines) = (at + size, lines + height as u64);
    }
    (entries, at, lines)
}

/// As [`CleanReader::read`], but only for a board that is quick to solve.
#[inline(always)]
fn quick_board(reader: CleanReader, bytes: &[u8]) -> Option<(Puzzle, usize, usize)> {
    let found = reader.read(bytes)?;
    if found.0.effort() == 1 { Some(found) } else { None }
}

/// A block that was not read, or read in vain, must not keep the next one waiting.
impl Drop for Block {
    fn drop(&mut self) {
        if !self.after.get_or_init(|| (self.before.wait().0, false)).1 {
            self.shared.has_failed.store(true, Ordering::Relaxed);
        }
    }
}

fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}

#[test]
fn blocks_end_before_a_damaged_board_on_either_side_of_a_seam() {
    let board = format!("AA.M...P\n{}\n", "########\n".repeat(7));
    let (file, seam) = (tempfile::NamedTempFile::new().unwrap(), BLOCK as usize / board.len());
    for before in seam - 1..=seam + 2 {
        let text = board.repeat(before) + &board.replace('M', "?") + &board.repeat(4 * seam);
        std::fs::write(&file, text).unwrap();
        let start = Mark { offset: 0, line: 1, boards: 0 };
        let mut blocks = Blocks::new(file.path(), start, CleanReader::Matrix).unwrap();
        let count: usize = blocks.by_ref().map(|block| block.read().0.len()).sum();
        assert_eq!((count, blocks.finish().0.offset), (before, (board.len() * before) as u64));
    }
}
