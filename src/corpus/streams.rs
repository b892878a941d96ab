//! Divides a listing into streams that can be read side by side, and among shards.

use super::chunks::{Chunks, Plan};
use super::listing::{File, Listing};
use rayon::prelude::*;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::ops::Range;

const EVERY_ENTRY: Range<u64> = 0..u64::MAX;

/// What a pass over all the files found, so that shards can take equal numbers of boards.
pub struct Shares {
    /// The entries of each stream, and a digest of them.
    streams: Vec<(u64, u64)>,
}

impl Shares {
    /// Reads everything, on the current rayon pool.
    pub fn count(listing: &Listing, plan: Plan) -> Self {
        let count = |files: &[File]| {
            let (mut entries, mut digest) = (0, FxHasher::default());
            for part in Chunks::new(files, plan, EVERY_ENTRY).flat_map(|chunk| chunk.parts) {
                entries += part.entries.len() as u64;
                part.source.hash(&mut digest);
                part.entries
                    .iter()
                    .for_each(|entry| (entry.line, entry.content.as_ref().ok()).hash(&mut digest));
            }
            (entries, digest.finish())
        };
        Self { streams: listing.files.par_chunks(listing.files_per_stream()).map(count).collect() }
    }

    pub fn total(&self) -> u64 {
        self.streams.iter().map(|(entries, _)| entries).sum()
    }

    /// Differs, in all likelihood, if any board does.
    pub fn digest(&self) -> String {
        let mut digest = FxHasher::default();
        self.streams.hash(&mut digest);
        format!("{:016x}", digest.finish())
    }
}

impl Listing {
    /// Enough streams for many threads, but not one for each tiny file.
    fn files_per_stream(&self) -> usize {
        (self.files.len() / 256).clamp(1, 128)
    }

    /// The streams of every entry, or of those in a `wanted` range, counted from 0.
    pub fn streams(
        &self,
        plan: Plan,
        wanted: Option<(&Shares, Range<u64>)>,
    ) -> impl Iterator<Item = Chunks<'_>> + Send {
        let mut before = 0;
        let ranges: Option<Vec<Range<u64>>> = wanted.map(|(shares, wanted)| {
            let own_part = |&(entries, _): &(u64, u64)| {
                let [start, end] =
                    [wanted.start, wanted.end].map(|cut| cut.saturating_sub(before).min(entries));
                before += entries;
                start..end
            };
            shares.streams.iter().map(own_part).collect()
        });
        self.files.chunks(self.files_per_stream()).enumerate().filter_map(move |(index, files)| {
            let range = ranges.as_ref().map_or(EVERY_ENTRY, |ranges| ranges[index].clone());
            (!range.is_empty()).then(|| Chunks::new(files, plan, range))
        })
    }

    /// The size of all the files, unless one is a stream.
    pub fn bytes(&self) -> Option<u64> {
        let size = |file: &File| match file.path.metadata() {
            _ if file.path.as_os_str() == super::STDIN => None,
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => Some(0),
        };
        self.files.iter().map(size).sum()
    }
}
