//! The library's one error type.

use super::wording::{Mention, Wording};
use std::io;

/// What went wrong. Match on [`Error::kind`]; the wording may change.
///
/// Its text names an option in backticks, as `` `rows` `` or `` `format=grid` ``. A program with
/// words of its own for them uses [`Error::spelt`].
///
/// ```
/// let error = "AB/C".parse::<boardsift::lianliankan::Board>().unwrap_err();
/// assert_eq!((error.kind(), error.row()), (boardsift::ErrorKind::Board, Some(1)));
/// assert_eq!(error.to_string(), "found a row of width 1, expected 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Wording,
    row: Option<usize>,
    io_kind: Option<io::ErrorKind>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text or the cells are no board, or one past the limits.
    Board,
    /// An option or a rule is unknown, out of range, or contradicts another.
    Options,
    /// The move is not legal in this position.
    IllegalMove,
    /// A fair search found no board as it was asked for.
    NotFound,
    /// A [`Stop`](crate::Stop) was requested before there was a result.
    Stopped,
    /// A file could not be read or written.
    Io,
    /// The results folder holds results already, or another run is writing it.
    Occupied,
    /// Stored runs do not belong together, or with the run in hand.
    Mismatch,
    /// A results folder is incomplete, altered, or from a newer release.
    Damaged,
    /// A search that had to be finished was refused memory.
    Memory,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of one's own, such as for a board that could not be made.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: Wording::new(&message.into()), row: None, io_kind: None }
    }

    pub(crate) fn board(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Board, message)
    }

    pub(crate) fn options(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    pub(crate) fn in_row(row: usize, message: impl Into<String>) -> Self {
        Self { row: Some(row), ..Self::board(message) }
    }

    pub(crate) fn row_width(row: usize, found: usize, expected: usize) -> Self {
        Self::in_row(row, format!("found a row of width {found}, expected {expected}"))
    }

    /// Puts some words on where it arose before its message.
    pub(crate) fn within(self, context: impl std::fmt::Display) -> Self {
        Self { message: self.message.after(format!("{context}: ")), ..self }
    }

    /// Puts the option that it is about before its message.
    pub(crate) fn about(self, option: &str) -> Self {
        Self { message: self.message.about(option), ..self }
    }

    /// The option that it is about, or else the first one that it suggests, by the name of its flag.
    pub fn option(&self) -> Option<&str> {
        self.message.first_option()
    }

    /// Its text, with each option that it names as `spell` writes it.
    ///
    /// ```
    /// let error = boardsift::generators::Options::default().set("copies", "x").unwrap_err();
    /// assert_eq!(error.option(), Some("copies"));
    /// assert!(error.spelt(|option| format!("--{}", option.name)).starts_with("--copies: "));
    /// ```
    pub fn spelt(&self, spell: impl Fn(&Mention) -> String) -> String {
        self.message.spelt(spell)
    }

    /// The sort of error that it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The row of the board at fault, counted from 0, if the fault lies in one row.
    pub fn row(&self) -> Option<usize> {
        self.row
    }

    /// For an [`ErrorKind::Io`], what the system said, such as that a file was not found.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

/// Returns an error of this kind and message.
macro_rules! bail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)+)))
    };
}

/// Returns an error of this kind and message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            $crate::base::error::bail!($($error)+);
        }
    };
}

pub(crate) use {bail, ensure};

/// Turns another crate's failure to read or write into an [`ErrorKind::Io`].
pub(crate) trait OrIo<T> {
    fn or_io<S: std::fmt::Display>(self, attempt: impl FnOnce() -> S) -> Result<T>;
}

impl<T, E: Into<io::Error>> OrIo<T> for Result<T, E> {
    fn or_io<S: std::fmt::Display>(self, attempt: impl FnOnce() -> S) -> Result<T> {
        self.map_err(Into::into).map_err(|cause| Error {
            io_kind: Some(cause.kind()),
            ..Error::new(ErrorKind::Io, format!("{}: {cause}", attempt()))
        })
    }
}
