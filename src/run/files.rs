//! Files and folders as a source of boards.

use super::{Engine, LevelOptions, Message, Progress, Reading, Unit};
use crate::corpus::{Census, File, FileChunk, Listing, ReadPlan, read_text};
use crate::error::{OrIo, Result, bail};
use crate::lianliankan::Rules;
use crate::pipeline::feed::{Chunk, ChunkLoader, Feed, Place, Start, Stream, Streams};
use crate::reading::levels::depends_on_surroundings;
use crate::reading::{Audit, Content, Part};
use crate::request::{Input, Request, Settings, digest_of};
use crate::store::inputs::Inputs;
use crate::store::saved::{RESULTS, Saved};
use crate::text::counted;
use crate::{Puzzle, Stop};
use rayon::prelude::*;
use std::path::PathBuf;

/// With more files than this, progress is counted in files, which spares asking each for its size.
const MANY_FILES: usize = 1000;
/// How many of the skipped extensions are named.
const TYPES_SHOWN: usize = 12;

/// Files and folders, and how to read them.
#[non_exhaustive]
pub struct Files {
    /// Files, folders, or `-` for standard input.
    pub paths: Vec<PathBuf>,
    /// How they are written.
    pub reading: Reading,
    /// The rules of the boards that have none of their own.
    pub rules: Rules,
    /// Compare each verdict with the `.ans` or `.out` file beside its input.
    pub check: bool,
    /// What only the drivers can ask for.
    rest: Input,
}

impl Files {
    /// These paths, read in the usual way.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self {
            paths,
            reading: Reading::default(),
            rules: Rules::default(),
            check: false,
            rest: Input::default(),
        }
    }

    pub(crate) fn into_request(self) -> Request {
        let Self { paths, reading, rules, check, rest } = self;
        let input = Some(Input { paths, reading, check, ..rest });
        Request { input, rules, ..Request::default() }
    }

    pub(super) fn into_levels(self, options: LevelOptions, count: u64, seed: u64) -> Request {
        let (levels, count, seed) = (Some(options), Some(count), Some(seed));
        Request { levels, count, seed, ..self.into_request() }
    }
}

impl Settings {
    /// These paths, to be read as the settings say.
    #[doc(hidden)]
    pub fn files(&self, paths: Vec<PathBuf>) -> Result<Files> {
        let Request { input, rules, .. } = self.of_files(paths)?.checked()?;
        let rest = input.unwrap_or_default();
        Ok(Files {
            paths: rest.paths.clone(),
            reading: rest.reading.clone(),
            rules,
            check: false,
            rest,
        })
    }

    /// Puts the filter itself in the place of a `map` of `@FILE`.
    #[doc(hidden)]
    pub fn load_filter(&mut self) -> Result<()> {
        let Some(given) = self.text("map") else { return Ok(()) };
        let filter = match given.strip_prefix('@') {
            Some(path) => {
                read_text(path.as_ref()).or_io(|| format!("cannot read the filter in {path}"))?
            }
            None => given,
        };
        self.set("map", filter.trim_start()).map(drop)
    }
}

impl Engine<'_> {
    /// Every board of the files, with its level's name. What is no board gets a message instead.
    pub fn read(&mut self, files: Files) -> Result<Vec<(Puzzle, String)>> {
        let mut boards = Vec::new();
        let parts = self.list(&files.into_request().checked()?, &self.stop)?.parts()?;
        let audit = Audit::of(&parts);
        for part in parts {
            Message::notes(&part).for_each(|note| (self.on_message)(&note));
            for entry in part.entries {
                if let Err(invalid) = entry.puzzle() {
                    (self.on_message)(&Message::invalid(&part.source, &invalid));
                } else if let (name, Content::Board(puzzle)) = (entry.name(), entry.content) {
                    boards.push((puzzle, name));
                }
            }
        }
        self.report_findings(audit.findings());
        Ok(boards)
    }

    /// The request's files. A generator has none.
    pub(super) fn list(&self, request: &Request, stop: &Stop) -> Result<Listed> {
        let Input { paths, reading, check, texts, .. } = request.input.clone().unwrap_or_default();
        let listing =
            Listing::new(&paths, &texts, reading.map.is_some(), RESULTS, &self.is_output)?;
        // Only a path that was named can be a stream, since a walk takes plain files alone.
        let has_stream = paths.into_iter().any(|path| File::at(path).is_stream());
        let context = request.context(stop);
        let plan = ReadPlan { context, check, effort: 1, is_prompt: false, uses_blocks: true };
        Ok(Listed { listing, plan, has_stream })
    }
}

/// The files that some paths stand for.
pub struct Listed {
    pub listing: Listing,
    pub plan: ReadPlan,
    /// Whether one of them can be read only once.
    pub has_stream: bool,
}

impl Listed {
    /// Reads them all into memory, on the current rayon pool.
    pub fn parts(&self) -> Result<Vec<Part>> {
        let streams: Vec<_> = self.listing.streams(&self.plan, None).collect();
        let parts = streams
            .into_par_iter()
            .flat_map_iter(|chunks| chunks.flat_map(|chunk| chunk.loaded().parts))
            .collect();
        self.plan.context.stop.check().map(|()| parts)
    }

    /// A digest of the levels that the filter gives, unless the files and its text settle those.
    pub fn digest_of_filtered(&self) -> Option<String> {
        self.plan.context.reading.map.as_ref().filter(|it| depends_on_surroundings(it))?;
        let streams: Vec<_> = self.listing.streams(&self.plan, None).collect();
        let digests = streams.into_par_iter().map(|chunks| {
            let entries = chunks.flat_map(|chunk| chunk.loaded().parts).flat_map(|it| it.entries);
            entries
                .fold(String::new(), |so_far, it| digest_of((so_far + &it.spelt_out()).as_bytes()))
        });
        Some(digest_of(digests.collect::<String>().as_bytes()))
    }

    /// Takes a digest of each file, and checks that a run to go on with has read the same.
    pub fn stamp(&mut self, resumed: Option<Saved>) -> Result<Inputs> {
        let mut inputs = Inputs::of(&self.listing.files, self.plan.check);
        if let Some(Saved { dir, manifest, .. }) = resumed
            && let Some((input, stored)) = manifest.request.input.zip(Inputs::read(&dir)?)
        {
            if let Some(difference) = inputs.difference_from(&stored)
                && input.check == self.plan.check
            {
                bail!(
                    Mismatch,
                    "cannot resume: {difference} since the run began; start again with `force`"
                );
            }
            inputs.reuse_stored_paths(&stored, &mut self.listing.files);
        }
        Ok(inputs)
    }

    /// What to say about the files that were passed over.
    pub fn remark(&self) -> Option<String> {
        let types = self.listing.other_types.iter().take(TYPES_SHOWN);
        let types: Vec<_> = types.map(|name| format!(".{}", name.escape_debug())).collect();
        (self.listing.skipped > 0).then(|| {
            let files = counted(self.listing.skipped as u64, "file");
            let types =
                if types.is_empty() { String::new() } else { format!(" ({})", types.join(" ")) };
            format!("Skipped {files}: hidden, results, links to folders, or of another type{types}")
        })
    }
}

impl Feed for Listed {
    fn streams(&mut self, start: Start) -> Result<(Streams<'_>, Progress)> {
        (self.plan.effort, self.plan.uses_blocks) = (start.effort, start.effort == 1);
        let Self { listing, plan, .. } = &*self;
        let census = (start.shard.is_some() || start.done > 0).then(|| Census::take(listing, plan));
        plan.context.stop.check()?;
        let rest = census.as_ref().map(|census| start.rest_of(census.total()));
        let progress = match &rest {
            Some((_, progress)) => *progress,
            None if listing.files.len() > MANY_FILES => {
                Progress { done: 0, total: Some(listing.files.len() as u64), unit: Unit::Files }
            }
            None => Progress { done: 0, total: listing.bytes(), unit: Unit::Bytes },
        };
        let loader = move |stream: usize, chunk: FileChunk| -> ChunkLoader {
            Box::new(move || {
                let FileChunk { parts, offset, bytes, files, .. } = chunk.loaded();
                let count: u64 = parts.iter().map(|part| part.entries.len() as u64).sum();
                let progress = match progress.unit {
                    Unit::Boards => count,
                    Unit::Files => files,
                    Unit::Bytes => bytes,
                };
                let place = Place { stream, entries: offset..offset + count };
                Ok(Chunk { place, progress, audit: Audit::of(&parts), parts, ..Chunk::default() })
            })
        };
        let streams = listing.streams(plan, census.as_ref().zip(rest.map(|(entries, _)| entries)));
        let streams = streams.enumerate().map(move |(stream, chunks)| {
            Box::new(chunks.map(move |chunk| loader(stream, chunk))) as Stream
        });
        Ok((Box::new(streams), progress))
    }
}
