//! A file or standard input as UTF-8 text.

use crate::input::clean_file::clean_entries;
use crate::input::levels::{last_extension, unpacked};
use crate::input::{Context, Entry, decoded};
use flate2::bufread::GzDecoder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

const SMALL_FILE: usize = 2048;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// Unpacks by extension and decodes by byte order mark. `taken` counts the bytes read from disk.
pub fn open(path: &Path, taken: Arc<AtomicU64>) -> io::Result<Box<dyn Read + Send>> {
    let file: Box<dyn Read + Send> =
        if path == Path::new(STDIN) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let counted = Counted(file, taken);
    Ok(match &*last_extension(path) {
        "gz" => decoded(Gzip(Some(GzDecoder::new(BufReader::new(counted))))),
        "zst" => decoded(zstd::Decoder::new(counted)?),
        _ => decoded(counted),
    })
}

/// What [`open_small`] makes of a file.
pub enum Opened {
    /// It is clean, and has been read whole.
    Entries(Vec<Entry>),
    Text(Box<dyn Read + Send>),
}

/// As [`open`], for a plain file that is not packed. One that is small and clean needs no reader.
///
/// Such a file is read with one call. POSIX lets a read of a plain file come back short only at its
/// end, or for a signal, and a clean text must also end exactly where its own count or `0 0` says.
pub fn open_small(path: &Path, taken: &Arc<AtomicU64>, context: &Context) -> io::Result<Opened> {
    let (mut file, mut start) = (File::open(path)?, [0; SMALL_FILE]);
    let length = file.read(&mut start)?;
    Ok(match (length < SMALL_FILE).then(|| clean_entries(&start[..length], context)).flatten() {
        Some(entries) => {
            taken.fetch_add(length as u64, Ordering::Relaxed);
            Opened::Entries(entries)
        }
        None => {
            let bytes = io::Cursor::new(start[..length].to_vec()).chain(file);
            Opened::Text(decoded(Counted(Box::new(bytes), taken.clone())))
        }
    })
}

/// The file, if [`open`] would give its bytes just as they are: it neither unpacks nor decodes them.
pub fn open_verbatim(path: &Path) -> Option<File> {
    let (mut file, mut start) = (File::open(path).ok()?, [0; 3]);
    file.read_exact(&mut start).ok()?;
    (unpacked(path).0 == path && encoding_rs::Encoding::for_bom(&start).is_none()).then_some(file)
}

/// Members one after another. Zero bytes between and after them are padding, as they are to `gzip`.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            match member.get_mut().fill_buf()?.first() {
                Some(0) => member.get_mut().consume(1),
                Some(_) => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                None => self.0 = None,
            }
        }
        Ok(0)
    }
}

/// The bytes as they are, counted in `taken`.
pub fn counted(file: File, taken: Arc<AtomicU64>) -> Box<dyn Read + Send> {
    Box::new(Counted(Box::new(file), taken))
}

struct Counted(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// Opens a file as [`open`] does, but counts no bytes.
pub fn open_text(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    open(path, Arc::default())
}

/// A whole small file.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(io::read_to_string(open_text(path)?)?.replace("\r\n", "\n").trim_start().to_owned())
}
