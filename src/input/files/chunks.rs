//! Cuts the entries of a run of files into chunks of about equal effort.

use super::answers::Answers;
use super::blocks::{Block, Blocks};
use super::decode::{self, Opened, STDIN};
use super::listing::{File, STDIN_SOURCE};
use super::pipe::Pipe;
use crate::Puzzle;
use crate::input::{Context, Entry, Note, NoteKind, Part, Reader, Syntax};
use crate::puzzle::CHUNK_EFFORT;
use std::borrow::Cow;
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub const EVERY_ENTRY: Range<u64> = 0..u64::MAX;

/// The folder of the file with this name.
pub fn folder_of(source: &str) -> Option<String> {
    // Where the path is plain, cutting it is several times as quick as taking it apart.
    if let Some((folder, name)) = source.rsplit_once('/')
        && folder.ends_with(char::is_alphanumeric)
        && name.starts_with(char::is_alphanumeric)
    {
        return Some(folder.to_owned());
    }
    let folder = Path::new(source).parent().filter(|_| source != STDIN_SOURCE)?.to_string_lossy();
    Some(if folder.is_empty() { ".".to_owned() } else { folder.into_owned() })
}

/// Work for one thread.
#[derive(Default)]
pub struct FileChunk {
    pub parts: Vec<Part>,
    /// The entries of its stream that come before it.
    pub offset: u64,
    /// The bytes read from disk for it, and the files finished.
    pub bytes: u64,
    pub files: u64,
    /// What its one part has yet to be filled from.
    block: Option<Block>,
}

impl FileChunk {
    /// Does the reading that was left to the thread that works on it.
    pub fn loaded(mut self) -> Self {
        if let (Some(block), [part]) = (self.block.take(), &mut self.parts[..]) {
            let before;
            (part.entries, before, self.bytes) = block.read();
            (part.first, self.offset) = (part.first + before, self.offset + before);
        }
        self
    }
}

/// How to read files and cut them up.
#[derive(Clone)]
pub struct ReadPlan {
    pub context: Context,
    /// Read each file's answers too.
    pub check: bool,
    /// How many times its usual effort a board will take.
    pub effort: usize,
    /// Take a board from a pipe as soon as it is whole, without waiting to see what follows it.
    pub is_prompt: bool,
    /// Leave large files to be read in blocks, by [`FileChunk::loaded`].
    pub uses_blocks: bool,
}

/// The chunks of some files, read only as they are asked for.
pub struct Chunks<'a> {
    files: std::slice::Iter<'a, File>,
    plan: &'a ReadPlan,
    open: Option<OpenFile<'a>>,
    taken: Arc<AtomicU64>,
    /// The entries to keep, counted from 0 over all the files.
    wanted: Range<u64>,
    seen: u64,
}

struct OpenFile<'a> {
    file: &'a File,
    /// An entry that has been read, and had no room in the last chunk.
    held: Option<Entry>,
    is_piped: bool,
    /// A file that needs no reader, or can have none, has its entries in the place of one.
    reader: Result<Box<Reader>, std::vec::IntoIter<Entry>>,
    answers: Option<Answers>,
    next_index: u64,
    notes: Vec<Note>,
    blocks: Option<Blocks>,
    /// The entry from which blocks may be tried.
    next_try: u64,
}

impl<'a> Chunks<'a> {
    pub fn new(files: &'a [File], plan: &'a ReadPlan, wanted: Range<u64>) -> Self {
        Self { files: files.iter(), plan, open: None, taken: Arc::default(), wanted, seen: 0 }
    }

    fn open(&self, file: &'a File) -> OpenFile<'a> {
        let (path, is_piped) = (&file.path, file.is_piped());
        let context = match file.folder_rules == self.plan.context.folder_rules {
            true => Cow::Borrowed(&self.plan.context),
            false => Cow::Owned(self.plan.context.in_folder(file.folder_rules)),
        };
        let cannot_read = |error| format!("cannot read the file: {error}");
        let has_text_name = path.as_os_str().is_ascii() || path.to_str().is_some();
        let opened = match (&file.problem, has_text_name, &file.text) {
            (Some(problem), ..) => Err(problem.to_string()),
            (None, false, _) => Err("the file's name is not UTF-8; rename it".to_owned()),
            (.., Some(text)) => Ok(Opened::Text(Box::new(Cursor::new(text.to_string())))),
            _ if is_piped => {
                let (path, taken) = (path.clone(), self.taken.clone());
                let pipe = Pipe::new(move || decode::open(&path, taken), context.stop.clone());
                Ok(Opened::Text(Box::new(pipe)))
            }
            _ if file.is_plain_text() => {
                decode::open_small(path, &self.taken, &context).map_err(cannot_read)
            }
            _ => decode::open(path, self.taken.clone()).map(Opened::Text).map_err(cannot_read),
        };
        let mut notes = Vec::new();
        let answers = self.plan.check.then(|| Answers::beside(path)).and_then(|answers| {
            answers.map_err(|text| notes.push(Note { kind: NoteKind::Finding, line: 0, text })).ok()
        });
        let reader = match opened {
            Ok(Opened::Text(text)) => Ok(Box::new(Reader::new(text, Syntax::of(path), &context))),
            Ok(Opened::Entries(entries)) => Err(entries.into_iter()),
            Err(message) => Err(vec![Entry::invalid(None, 0, message)].into_iter()),
        };
        let (held, blocks, next_try) = (None, None, CHUNK_EFFORT as u64 / 2);
        OpenFile { file, is_piped, held, reader, answers, next_index: 1, notes, blocks, next_try }
    }

    /// Tries to leave the file to blocks, from the entry with this index on.
    fn start_blocks(&self, open: &mut OpenFile, index: u64) -> bool {
        if self.plan.uses_blocks
            && self.wanted == EVERY_ENTRY
            && index >= open.next_try
            && !open.is_piped
            && open.answers.is_none()
        {
            // A file that keeps failing them is tried ever less often.
            open.next_try = index + index / 4;
            let path = &open.file.path;
            let reader = open.reader.as_mut().ok().filter(|_| path != Path::new(STDIN));
            let start = reader.and_then(|reader| reader.clean_start());
            open.blocks = start.and_then(|(mark, read)| Blocks::new(path, mark, read));
        }
        open.blocks.is_some()
    }

    /// The next block of the open file. After the last, its reader takes over again.
    fn next_block(&mut self) -> Option<FileChunk> {
        let open = self.open.as_mut()?;
        if let Some(block) = open.blocks.as_mut()?.next() {
            let (parts, offset, block) = (vec![open.start_part()], self.seen, Some(block));
            return Some(FileChunk { parts, offset, block, ..FileChunk::default() });
        }
        match (open.blocks.take()?.finish(), &mut open.reader) {
            ((end, Ok(file)), Ok(reader)) => {
                reader.jump(end, decode::counted(file, self.taken.clone()));
                (open.next_index, self.seen) =
                    (open.next_index + end.boards, self.seen + end.boards);
            }
            ((end, _), reader) => {
                *reader = Err(vec![Entry::invalid(None, end.line, "cannot read on")].into_iter())
            }
        }
        None
    }

    /// Reads from `open` while there is `room`. Returns the part, and whether the file goes on.
    ///
    /// A note goes with the entry whose reading made it, and a note at the end of a file with the
    /// last entry. So wherever shards or a resumed run cut the entries, each note is given once.
    fn read_part(&mut self, open: &mut OpenFile, room: &mut usize) -> (Part, bool) {
        let mut part = open.start_part();
        let goes_on = loop {
            if self.plan.context.stop.is_requested() {
                break true;
            }
            // What has been read is passed on before any wait for more.
            if open.is_piped
                && *room < CHUNK_EFFORT
                && open.reader.as_mut().is_ok_and(|reader| reader.may_wait())
            {
                *room = 0;
                break true;
            }
            let Some(entry) = open.next_entry(self.plan.is_prompt) else {
                open.check_for_spare_answers();
                part.notes.extend(
                    open.take_notes().into_iter().filter(|_| self.seen > self.wanted.start),
                );
                break false;
            };
            if self.seen >= self.wanted.end {
                self.files = [].iter();
                break false;
            }
            if *room == 0 {
                open.held = Some(entry);
                break true;
            }
            let answer = open.answers.as_mut().and_then(Iterator::next);
            if self.seen < self.wanted.start {
                part.first += 1;
                open.take_notes();
            } else {
                let effort = entry.puzzle().map_or(1, Puzzle::effort) * self.plan.effort;
                *room = room.saturating_sub(effort);
                part.entries.push(entry);
                if let (Some(answers), Some(answer)) = (&mut part.answers, answer) {
                    answers.push(answer);
                }
                if !open.notes.is_empty()
                    || open.reader.as_ref().is_ok_and(|reader| reader.has_notes())
                {
                    part.notes.extend(open.take_notes());
                }
            }
            self.seen += 1;
            if *room == 0 && self.start_blocks(open, part.first + part.entries.len() as u64) {
                break true;
            }
        };
        open.next_index = part.first + part.entries.len() as u64;
        (part, goes_on)
    }
}

impl OpenFile<'_> {
    #[inline]
    fn next_entry(&mut self, is_prompt: bool) -> Option<Entry> {
        match &mut self.reader {
            _ if self.held.is_some() => self.held.take(),
            Ok(reader) if self.is_piped && is_prompt => reader.next_promptly(),
            Ok(reader) => reader.next(),
            Err(entries) => entries.next(),
        }
    }

    fn start_part(&self) -> Part {
        let source = self.file.name().into_owned();
        let folder = folder_of(&source);
        // A file that has filled a chunk will likely fill the next.
        let is_large = self.next_index > CHUNK_EFFORT as u64 && self.blocks.is_none();
        let entries = Vec::with_capacity(if is_large { CHUNK_EFFORT } else { 1 });
        let answers = self.answers.as_ref().map(|_| Vec::new());
        Part { source, folder, first: self.next_index, entries, answers, ..Part::default() }
    }

    fn take_notes(&mut self) -> Vec<Note> {
        self.notes.extend(self.reader.iter_mut().flat_map(|reader| reader.take_notes()));
        std::mem::take(&mut self.notes)
    }

    fn check_for_spare_answers(&mut self) {
        if let Some(answers) = &mut self.answers
            && answers.next().is_some()
        {
            let text = format!("{} has more answers than there are boards", answers.path.display());
            self.notes.push(Note { kind: NoteKind::Finding, line: 0, text });
        }
    }
}

impl Iterator for Chunks<'_> {
    type Item = FileChunk;

    fn next(&mut self) -> Option<FileChunk> {
        if let Some(chunk) = self.next_block() {
            return Some(chunk);
        }
        let offset = self.seen.max(self.wanted.start);
        let (mut chunk, mut room) = (FileChunk { offset, ..FileChunk::default() }, CHUNK_EFFORT);
        while room > 0 && !self.plan.context.stop.is_requested() {
            let next_file = |this: &mut Self| this.files.next().map(|file| this.open(file));
            let Some(mut open) = self.open.take().or_else(|| next_file(self)) else { break };
            let (part, goes_on) = self.read_part(&mut open, &mut room);
            chunk.parts.push(part);
            chunk.files += u64::from(!goes_on);
            self.open = goes_on.then_some(open);
        }
        chunk.bytes = self.taken.swap(0, Ordering::Relaxed);
        (!chunk.parts.is_empty()).then_some(chunk)
    }
}

#[test]
fn a_files_folder_is_the_parent_of_its_path() {
    crate::base::testing::for_cases(1, 2000, |rng| {
        let source = String::from_iter((0..rng.between(1, 8)).map(|_| rng.pick(&['a', '/', '.'])));
        let parent = Path::new(&source).parent().and_then(Path::to_str);
        let plain = parent.map(|folder| if folder.is_empty() { "." } else { folder });
        assert_eq!(folder_of(&source).as_deref(), plain, "{source}");
    });
}
