//! Results as typed rows, and as CSV.

pub mod breakdown;
pub mod comparison;
pub mod conditions;
pub mod levels;
pub mod rows;
pub mod summary;
pub mod value;
