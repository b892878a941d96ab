//! Finds and shrinks an input on which another program is wrong, crashes or is slow.

mod boards;
mod coverage;
pub mod existing;
mod hunt;
mod output;
mod processes;
mod program;
mod scope;
mod shrink;
mod simpler;
mod slowest;
pub mod suite;
mod trial;
mod variants;

pub use boards::CaseMaker;
pub use hunt::{Hunt, Limits, hunt};
pub use output::Comparison;
pub use processes::Guardian;
pub use program::{End, WALL};
pub use scope::Scope;
pub use trial::{Failure, Fault, Subject, answers};
