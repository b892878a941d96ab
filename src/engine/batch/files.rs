//! Files and folders as a source of boards.

use crate::base::error::{OrIo, Result, bail};
use crate::base::text::counted;
use crate::engine::feed::{Chunk, ChunkLoader, Feed, FeedStart, Place, Stream, Streams};
use crate::engine::{Engine, Message, Progress, Unit};
use crate::input::files::{Census, File, FileChunk, Listing, ReadPlan, read_text};
use crate::input::levels::depends_on_surroundings;
use crate::input::{Audit, Content, Part};
use crate::request::{Input, Request, Settings, digest_of};
use crate::results::folder::inputs::Inputs;
use crate::results::folder::saved::{RESULTS, Saved, has_chosen_rows};
use crate::results::stats::selection::Selection;
use crate::{Puzzle, Stop};
use rayon::prelude::*;

/// With more files than this, progress is counted in files, which spares asking each for its size.
const MANY_FILES: usize = 1000;
/// How many of the skipped extensions are named.
const TYPES_SHOWN: usize = 12;

/// Puts the filter itself in the place of a `map` of `@FILE`.
pub fn load_filter(settings: &mut Settings) -> Result<()> {
    let Some(given) = settings.texts("map").pop() else { return Ok(()) };
    let given = given.to_string_lossy().into_owned();
    let filter = match given.strip_prefix('@') {
        Some(path) => {
            read_text(path.as_ref()).or_io(|| format!("cannot read the filter in {path}"))?
        }
        None => given,
    };
    settings.set("map", filter.trim_start()).map(drop)
}

/// Every board of the files, with its level's name. What is no board gets a message instead.
pub fn read_boards(engine: &mut Engine, request: &Request) -> Result<Vec<(Puzzle, String)>> {
    let mut boards = Vec::new();
    let parts = list(engine, request, &engine.stop)?.parts()?;
    let audit = Audit::of(&parts);
    for part in parts {
        Message::notes(&part).for_each(|note| (engine.on_message)(&note));
        for entry in part.entries {
            if let Err(invalid) = entry.puzzle() {
                (engine.on_message)(&Message::invalid(&part.source, &invalid));
            } else if let (name, Content::Board(puzzle)) = (entry.name(), entry.content) {
                boards.push((puzzle, name));
            }
        }
    }
    engine.report_findings(audit.findings());
    Ok(boards)
}

/// The request's files. A generator has none.
pub fn list(engine: &Engine, request: &Request, stop: &Stop) -> Result<ListedFiles> {
    let Input { paths, reading, check, texts, .. } = request.input().cloned().unwrap_or_default();
    let listing = Listing::new(&paths, &texts, reading.map.is_some(), RESULTS, &engine.is_output)?;
    // Only a path that was named can be either, since a walk takes plain files alone, and no results.
    let is_chosen = paths.iter().any(|path| has_chosen_rows(path));
    let has_stream = paths.into_iter().any(|path| File::at(path).is_stream());
    let context = request.context(stop);
    let plan = ReadPlan { context, check, effort: 1, is_prompt: false, uses_blocks: true };
    Ok(ListedFiles { listing, plan, has_stream, is_chosen })
}

/// The files that some paths stand for.
pub struct ListedFiles {
    pub listing: Listing,
    pub plan: ReadPlan,
    /// Whether one of them can be read only once.
    pub has_stream: bool,
    /// Whether one of them is known to hold boards that were chosen by their verdicts.
    is_chosen: bool,
}

impl ListedFiles {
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
        self.plan.context.reading.map.as_ref().filter(|filter| depends_on_surroundings(filter))?;
        let streams: Vec<_> = self.listing.streams(&self.plan, None).collect();
        let digests = streams.into_par_iter().map(|chunks| {
            let entries =
                chunks.flat_map(|chunk| chunk.loaded().parts).flat_map(|part| part.entries);
            entries.fold(String::new(), |so_far, entry| {
                digest_of((so_far + &entry.spelt_out()).as_bytes())
            })
        });
        Some(digest_of(digests.collect::<String>().as_bytes()))
    }

    /// Takes a digest of each file, and checks that a run to go on with has read the same.
    pub fn stamp(&mut self, resumed: Option<Saved>) -> Result<Inputs> {
        let mut inputs = Inputs::of(&self.listing.files, self.plan.check);
        if let Some(Saved { dir, manifest, .. }) = resumed
            && let Some((input, stored)) = manifest.request.input().zip(Inputs::read(&dir)?)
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
    pub fn skipped_files(&self) -> Option<String> {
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

impl Feed for ListedFiles {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        (self.plan.effort, self.plan.uses_blocks) = (start.effort, start.effort == 1);
        let Self { listing, plan, is_chosen, .. } = &*self;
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
                let (audit, selection) = (Audit::of(&parts), is_chosen.then(Selection::default));
                Ok(Chunk { place, progress, audit, selection, parts, ..Chunk::default() })
            })
        };
        let streams = listing.streams(plan, census.as_ref().zip(rest.map(|(entries, _)| entries)));
        let streams = streams.enumerate().map(move |(stream, chunks)| {
            Box::new(chunks.map(move |chunk| loader(stream, chunk))) as Stream
        });
        Ok((Box::new(streams), progress))
    }
}
