//! Counts of verdicts, and the intervals of their shares.

pub mod axis;
pub mod conditions;
pub mod counts;
pub mod digest;
pub mod gates;
pub mod interval;
pub mod levels;
pub mod paired;
pub mod repeated_boards;
pub mod repeats;
pub mod selection;
pub mod tally;
