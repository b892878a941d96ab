//! The engine with files, threads and results folders.
//!
//! A survey or a solve is a [`RunPlan`](plan::RunPlan), which opens as a [`Run`](run::Run). Each other
//! command has a file of its own.

pub mod check;
pub mod compare;
pub mod corpus;
pub mod deal;
pub mod destination;
pub mod files;
pub mod jobs;
pub mod judge;
pub mod ordered;
pub mod plan;
pub mod report;
mod rereading;
pub mod retry;
mod run;
mod verdict_rows;

pub use check::CheckCounts;
