//! Files and folders as a source of boards.

use super::feed::{Boards, Feed, Order, Place, Start, Stream, Streams};
use super::{Engine, Message, Progress, Reading, Unit};
use crate::corpus::{Census, Chunk, File, Listing, Output, Part, Plan};
use crate::error::{Result, bail, ensure};
use crate::lianliankan::Rules;
use crate::store::folder::Claim;
use crate::store::inputs::Inputs;
use crate::store::manifest::{Input, Manifest};
use crate::store::saved::RESULTS;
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
    /// A file that is being written, and so must not be read.
    pub(crate) output: Option<Output>,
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
            output: None,
        }
    }
}

impl Engine<'_> {
    /// Every board of the files, with its level's name. What is no board gets a message instead.
    pub fn read(&mut self, files: Files) -> Result<Vec<(Puzzle, String)>> {
        let mut boards = Vec::new();
        for part in Listed::new(files, &self.stop)?.parts()? {
            Message::notes(&part).for_each(|note| (self.on_message)(&note));
            for entry in part.entries {
                match (entry.name(), entry.content) {
                    (name, Ok(puzzle)) => boards.push((puzzle, name)),
                    (_, Err(invalid)) => {
                        (self.on_message)(&Message::invalid(&part.source, &invalid))
                    }
                }
            }
        }
        Ok(boards)
    }
}

/// The files that some paths stand for.
pub struct Listed {
    paths: Vec<PathBuf>,
    pub listing: Listing,
    pub plan: Plan,
}

impl Listed {
    pub fn new(files: Files, stop: &Stop) -> Result<Self> {
        let Files { paths, reading, rules, check, output } = files;
        reading.check()?;
        let listing = Listing::new(&paths, reading.map.is_some(), RESULTS, output.as_ref())?;
        Ok(Self {
            paths,
            listing,
            plan: Plan {
                reading,
                rules,
                check,
                effort: 1,
                is_prompt: false,
                uses_blocks: true,
                stop: stop.clone(),
            },
        })
    }

    /// Reads them all into memory, on the current rayon pool.
    pub fn parts(&self) -> Result<Vec<Part>> {
        let streams: Vec<_> = self.listing.streams(&self.plan, None).collect();
        let parts = streams
            .into_par_iter()
            .flat_map_iter(|chunks| chunks.flat_map(|chunk| chunk.loaded().parts))
            .collect();
        self.plan.stop.check().map(|()| parts)
    }

    /// Only a path that was named can be a stream, since a walk takes plain files alone.
    fn has_stream(&self) -> bool {
        self.paths.iter().any(|path| File::at(path.clone()).is_stream())
    }

    /// Refuses what would have to read a stream twice, or look beside it.
    pub fn ensure_readable(&self, reads_twice: bool) -> Result<()> {
        ensure!(
            !((reads_twice || self.plan.check) && self.has_stream()),
            Options,
            "`check`, `resume` and `shard` need files, not a stream; save the input first"
        );
        Ok(())
    }

    /// Describes the files in `manifest`, after checking that a run to go on with read the same.
    pub fn describe(&mut self, manifest: &mut Manifest, claim: &Claim) -> Result<Inputs> {
        let mut inputs = Inputs::of(&self.listing.files, self.plan.check);
        if let Some(saved) = claim.saved.as_ref().filter(|saved| saved.manifest.input.is_some())
            && let Some(stored) = Inputs::read(&saved.dir)?
        {
            if let Some(difference) = inputs.difference_from(&stored)
                && saved.manifest.input.as_ref().is_some_and(|input| input.check == self.plan.check)
            {
                bail!(
                    Mismatch,
                    "cannot resume: {difference} since the run began; start again with `force`"
                );
            }
            inputs.lend_names(&stored, &mut self.listing.files);
        }
        manifest.rules = self.plan.rules;
        manifest.input = Some(Input {
            paths: self.paths.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
            reading: self.plan.reading.clone(),
            check: self.plan.check,
            digest: (!self.has_stream()).then(|| inputs.digest()),
        });
        Ok(inputs)
    }
}

impl Feed for Listed {
    fn streams(&mut self, start: Start) -> Result<(Streams<'_>, Progress)> {
        (self.plan.effort, self.plan.uses_blocks) = (start.effort, start.effort == 1);
        let Self { listing, plan, .. } = &*self;
        let census = (start.shard.is_some() || start.done > 0).then(|| Census::take(listing, plan));
        plan.stop.check()?;
        let rest = census.as_ref().map(|census| start.rest_of(census.total()));
        let progress = match &rest {
            Some((_, progress)) => *progress,
            None if listing.files.len() > MANY_FILES => {
                Progress { done: 0, total: Some(listing.files.len() as u64), unit: Unit::Files }
            }
            None => Progress { done: 0, total: listing.bytes(), unit: Unit::Bytes },
        };
        let order = move |stream: usize, chunk: Chunk| -> Order {
            Box::new(move || {
                let Chunk { parts, offset, bytes, files, .. } = chunk.loaded();
                let count: u64 = parts.iter().map(|part| part.entries.len() as u64).sum();
                let progress = match progress.unit {
                    Unit::Boards => count,
                    Unit::Files => files,
                    Unit::Bytes => bytes,
                };
                Ok(Boards {
                    place: Place { stream, entries: offset..offset + count },
                    progress,
                    parts,
                    copied: Vec::new(),
                })
            })
        };
        let streams = listing.streams(plan, census.as_ref().zip(rest.map(|(entries, _)| entries)));
        let streams = streams.enumerate().map(move |(stream, chunks)| {
            Box::new(chunks.map(move |chunk| order(stream, chunk))) as Stream
        });
        Ok((Box::new(streams), progress))
    }

    fn remark(&self) -> Option<String> {
        let types = self.listing.other_types.iter().take(TYPES_SHOWN);
        let types: Vec<_> = types.map(|name| format!(".{}", name.escape_debug())).collect();
        (self.listing.skipped > 0).then(|| {
            format!(
                "Skipped {}: hidden, results, links to folders, or of another type{}",
                counted(self.listing.skipped as u64, "file"),
                if types.is_empty() { String::new() } else { format!(" ({})", types.join(" ")) }
            )
        })
    }
}
