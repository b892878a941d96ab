//! Levels: objects that give a deal or a shape, with a name and rules of their own.

mod advice;
#[cfg(feature = "filters")]
mod documents;
#[cfg_attr(not(feature = "filters"), path = "without_filters.rs")]
pub mod filter;
mod found;
pub mod ids;
pub mod json;
#[cfg(feature = "filters")]
mod key_paths;
pub mod level;
mod parsed;
mod rows;
mod syntax;
#[cfg(feature = "filters")]
mod unity;
mod write;
mod xml_advice;
#[cfg(feature = "filters")]
mod yaml;

pub use advice::{SCRIPT_HINT, is_declaration};
pub use filter::check_filter;
pub use found::Found;
pub use syntax::{EXTENSIONS, Syntax, last_extension, unpacked};
pub use write::{OwnIds, deal_as_level, json_deal};
#[cfg(feature = "filters")]
pub use {filter::depends_on_surroundings, key_paths::key_paths};

/// The most text of levels that is held at once, and the most that is parsed as one document.
pub const MOST_BYTES: usize = 256 << 20;
const DOCUMENT_BYTES: usize = 16 << 20;
