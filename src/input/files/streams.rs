//! Divides a listing into streams that can be read side by side, and among shards.

use super::chunks::{Chunks, EVERY_ENTRY, ReadPlan};
use super::listing::{File, Listing};
use rayon::prelude::*;
use std::ops::Range;

/// The entries of each stream, from a pass over all the files, so that a run can start at any entry.
pub struct Census(Vec<u64>);

impl Census {
    /// Reads everything, on the current rayon pool.
    pub fn take(listing: &Listing, plan: &ReadPlan) -> Self {
        let count = |files: &[File]| {
            let parts =
                Chunks::new(files, plan, EVERY_ENTRY).flat_map(|chunk| chunk.loaded().parts);
            parts.map(|part| part.entries.len() as u64).sum()
        };
        Self(listing.files.par_chunks(listing.files_per_stream()).map(count).collect())
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Listing {
    /// Enough streams for many threads, but not one for each tiny file.
    fn files_per_stream(&self) -> usize {
        (self.files.len() / 256).clamp(1, 128)
    }

    /// The streams of every entry, or of those in a `wanted` range, counted from 0.
    pub fn streams<'a>(
        &'a self,
        plan: &'a ReadPlan,
        wanted: Option<(&Census, Range<u64>)>,
    ) -> impl Iterator<Item = Chunks<'a>> + Send + use<'a> {
        let mut before = 0;
        let ranges: Option<Vec<Range<u64>>> = wanted.map(|(census, wanted)| {
            let own_part = |&entries: &u64| {
                let [start, end] =
                    [wanted.start, wanted.end].map(|cut| cut.saturating_sub(before).min(entries));
                before += entries;
                start..end
            };
            census.0.iter().map(own_part).collect()
        });
        self.files.chunks(self.files_per_stream()).enumerate().map(move |(index, files)| {
            let range = ranges.as_ref().map_or(EVERY_ENTRY, |ranges| ranges[index].clone());
            Chunks::new(if range.is_empty() { &[] } else { files }, plan, range)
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
