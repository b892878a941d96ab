//! A request in; rows, messages and a summary out.
//!
//! A [`Feed`](feed::Feed) gives chunks of boards, a [`Worker`](worker::Worker) solves each, and the
//! [`Engine`] hands the results to its caller. [`texts`] does that on one thread, and `batch` with
//! files, threads and a results folder.

#[cfg(feature = "batch")]
pub mod batch;
mod caller;
mod condition_feed;
pub mod deal;
pub mod feed;
mod front;
mod level_feed;
mod measure;
mod message;
pub mod pack;
mod source;
pub mod texts;
mod twins;
pub mod unique;
pub mod worker;

pub use caller::Engine;
pub use feed::{Progress, Unit};
pub use message::{Message, MessageKind};
