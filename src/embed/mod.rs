//! What the Python and JavaScript packages call. It changes with them, so it is no part of the promise.

mod reader;

pub use reader::{BoardReader, ReadBoard};
