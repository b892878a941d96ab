//! The engine without files or threads: a request and texts in; typed rows, a summary and a page out.
//! It builds for WebAssembly, and gives the same results as the program.
//!
//! ```
//! use boardsift::pipeline::{Command, Engine, Settings, Value};
//!
//! let mut settings = Settings::new(Command::Survey);
//! settings.set("levels", "pack.csv")?.set("count", "50")?.set("seed", "1")?;
//! let pack = "name,rows,cols,kinds\nBeach,2,4,2\n";
//! let summary = Engine::new().run_texts(&settings.request()?, &[("pack.csv", pack)])?;
//! assert_eq!(summary.levels()[0][2], Value::Text("Beach".into()));
//! assert!(summary.page().contains("Beach"));
//! # Ok::<(), boardsift::Error>(())
//! ```

pub(crate) mod by_level;
pub(crate) mod deal;
pub(crate) mod engine;
pub(crate) mod feed;
pub(crate) mod in_own_ids;
mod message;
pub(crate) mod pack;
mod summary;
mod survey;
mod texts;
mod twins;
pub(crate) mod unique;
pub(crate) mod worker;

pub use crate::report::rows::Row;
pub use crate::report::value::Value;
pub use crate::request::{Command, Request, Settings};
pub use crate::stats::interval::Share;
pub use engine::Engine;
pub use feed::{Progress, Unit};
pub use message::{Message, MessageKind};
pub use summary::Summary;
