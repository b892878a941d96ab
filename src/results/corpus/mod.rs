//! Generated boards as text, and as the files of a folder.

#[cfg(feature = "batch")]
pub mod board_files;
pub mod board_format;
