//! The engine with files and threads: boards in, and out come rows in order, a summary, and if wanted a results folder.
//!
//! ```
//! use boardsift::run::{Engine, Job, Source};
//! use boardsift::{Puzzle, Verdict};
//!
//! let boards = ["AB/BA", "AA/BB"].map(|text| Ok(Puzzle::LianLianKan(text.parse()?, Default::default())));
//! let mut verdicts = Vec::new();
//! let summary = Engine::new()
//!     .on_row(|row| verdicts.extend(row.solved.as_ref().map(|(_, verdict)| *verdict)))
//!     .run(Job::new(Source::boards(boards)))?;
//! assert_eq!((summary.boards(), verdicts), (2, vec![Verdict::No, Verdict::Yes]));
//! # Ok::<(), boardsift::Error>(())
//! ```
//!
//! It works on the current rayon pool, so `pool.install` chooses the threads; no result depends on
//! their number. It never prints, and keeps no state outside the [`Engine`].

mod check;
mod compare;
mod corpus;
mod deal;
mod destination;
mod files;
mod job;
mod judge;
mod recorder;
mod report;
mod rereading;
mod retry;
mod verdict_rows;

pub use crate::pipeline::{
    Engine, Message, MessageKind, Progress, Row, Share, Summary, Unit, Value,
};
pub use crate::reading::{Form, Reading};
pub use crate::report::breakdown::Breakdown;
pub use crate::report::comparison::Comparison;
pub use crate::request::{LevelOptions, Shard};
pub use crate::store::folder::IfExists;
pub use crate::task::{Column, Task};
pub use check::CheckCounts;
pub use deal::Dealing;
#[doc(hidden)]
pub use destination::Destination;
pub use files::Files;
pub use job::{Job, Source};
#[doc(hidden)]
pub use {
    crate::report::board_format::BoardFormat,
    corpus::{Corpus, CorpusOutput},
};
