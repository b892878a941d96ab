//! From solved boards to rows, statistics, the results folder and its page.

mod axis;
pub mod folder;
pub mod inputs;
pub mod interval;
pub mod join;
pub mod manifest;
pub mod measure;
pub mod messages;
mod page;
pub mod piece;
pub mod recorder;
pub mod retry;
mod rows;
pub mod saved;
mod summary;
pub mod tally;
pub mod terminal;
