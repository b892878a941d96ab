//! All that the Python and JavaScript packages call beside the documented library. It changes with
//! them, so it is no part of the promise.
//!
//! A binding turns its caller's options into [`Settings`](crate::pipeline::Settings), reads boards
//! with a [`BoardReader`], and gives each job to one function here.

mod boards;
mod dealing;
#[cfg(feature = "batch")]
mod jobs;
mod notation;
mod options;
mod packs;
mod reader;

pub use crate::engine::deal::NamedDeal;
pub use crate::engine::texts::run_opened;
pub use crate::input::decoded;
#[cfg(feature = "filters")]
pub use crate::input::levels::key_paths;
pub use crate::matrix::steps::MatrixPlay;
pub use crate::request::MOST_CONDITIONS;
pub use boards::{
    check_claim, explanation_details, from_columns, outcome_of, reason, replayed, spell_solution,
};
pub use dealing::deal_values;
#[cfg(feature = "batch")]
pub use jobs::*;
pub use notation::Notation;
pub use options::{option_names, provide_text, spelt, task};
pub use packs::{
    LevelSurvey, ListedLevel, command_of, join_levels, levels_csv, list_levels, survey_level,
};
pub use reader::{BoardReader, ReadBoard};
