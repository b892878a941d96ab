//! The rows of a results folder, or of anyone's CSV file of boards and verdicts, one at a time.

use crate::base::error::{Error, OrIo, Result};
use crate::engine::Message;
use crate::input::files::{open_text, rules_file};
use crate::input::{Context, Entry, Form, Note, NoteKind, Reader, Syntax};
use crate::results::folder::saved::Saved;
use std::io::{Cursor, Read};
use std::path::Path;

pub struct VerdictRows {
    /// The file that they are in.
    pub source: String,
    /// Its folder, if that was named.
    pub saved: Option<Saved>,
    reader: Reader,
    /// The fields of the last row, unless the reader still has them.
    copied_fields: Option<Vec<String>>,
}

impl VerdictRows {
    pub fn open(path: &Path, columns: &[&str], context: &Context) -> Result<Self> {
        let saved = path.is_dir().then(|| Saved::read(path)).transpose()?;
        let (file, text): (_, Box<dyn Read + Send>) = match &saved {
            Some(saved) => {
                saved.ensure_rows()?;
                let header = Cursor::new(saved.manifest.request.task.header_line());
                (saved.rows_path(), Box::new(header.chain(saved.rows()?)))
            }
            None => (
                path.to_owned(),
                open_text(path)
                    .or_io(|| format!("cannot open {}; check the path", path.display()))?,
            ),
        };
        let mut context =
            if saved.is_some() { context.clone() } else { rules_file::context_for(path, context)? };
        context.reading.format = Some(Form::Verdicts);
        context.keep = columns.iter().map(|&name| name.to_owned()).collect();
        (context.purpose.reads_verdicts, context.purpose.reads_results) = (true, saved.is_some());
        context.purpose.borrows_kept_fields = true;
        let source = crate::input::files::File::at(file).name().into_owned();
        let reader = Reader::new(text, Syntax::of(path), &context);
        Ok(Self { source, saved, reader, copied_fields: None })
    }

    /// The last row's field in one of the columns that were asked for. Empty where it has none.
    #[inline]
    pub fn field(&self, place: usize) -> &str {
        match &self.copied_fields {
            Some(fields) => fields.get(place).map_or("", String::as_str),
            None => self.reader.kept_field(place),
        }
    }

    /// The notes that were made since the last call. The columns that were asked for need not be there.
    pub fn take_notes(&mut self) -> Vec<Note> {
        let mut notes = self.reader.take_notes();
        notes.retain(|note| note.kind != NoteKind::NothingToKeep);
        notes
    }
}

/// An error is a fault of the whole file.
impl Iterator for VerdictRows {
    type Item = Result<Entry>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut entry = self.reader.next()?;
        self.copied_fields = entry.keys.take().map(|keys| keys.kept);
        Some(match (&self.copied_fields, entry.puzzle()) {
            (None, Err(fault)) => Err(Error::board(Message::invalid(&self.source, &fault).text)),
            _ => Ok(entry),
        })
    }
}
