//! The results folder: what it is the result of, writing it safely, reading it back, and joining.

pub mod folder;
mod format_1;
pub mod identity;
pub mod inputs;
pub mod join;
pub mod manifest;
mod method;
pub mod pack;
pub mod saved;
pub mod shard;
