//! What a run leaves behind: its counts, its CSV files, its page and its folder.

pub mod corpus;
#[cfg(feature = "batch")]
pub mod folder;
pub mod measures;
pub mod page;
pub mod provenance;
#[cfg(feature = "batch")]
pub mod replacing;
pub mod stats;
pub mod summary;
pub mod tables;
