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

pub use crate::engine::{Engine, Message, MessageKind, Progress, Unit};
pub use crate::request::{Command, Request, Settings};
pub use crate::results::stats::interval::Share;
pub use crate::results::summary::Summary;
pub use crate::results::tables::rows::Row;
pub use crate::results::tables::value::Value;
