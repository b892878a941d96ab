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

pub use crate::engine::batch::CheckCounts;
pub use crate::engine::batch::jobs::{Dealing, Files, Job, Source};
pub use crate::input::{Form, Reading};
pub use crate::pipeline::{
    Engine, Message, MessageKind, Progress, Row, Share, Summary, Unit, Value,
};
pub use crate::request::task::{Column, Task};
pub use crate::request::{LevelOptions, Shard};
pub use crate::results::folder::writer::IfExists;
pub use crate::results::tables::breakdown::Breakdown;
pub use crate::results::tables::comparison::Comparison;
