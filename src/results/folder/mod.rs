//! The results folder: what it is the result of, writing it safely, reading it back, and joining.

pub mod disk;
pub mod figures;
mod format_1;
mod identity;
pub mod inputs;
pub mod join;
pub mod manifest;
mod open;
mod pooled_levels;
pub mod rows_file;
pub mod saved;
pub mod writer;
