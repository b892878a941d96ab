//! The library's one error type.

/// Why a board or a set of generator options was refused. The wording may change.
///
/// ```
/// let error = "AB/C".parse::<boardsift::lianliankan::Board>().unwrap_err();
/// assert_eq!(error.row(), Some(1));
/// assert_eq!(error.to_string(), "found a row of width 1, expected 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    row: Option<usize>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), row: None }
    }

    pub(crate) fn in_row(row: usize, message: impl Into<String>) -> Self {
        Self { message: message.into(), row: Some(row) }
    }

    pub(crate) fn row_width(row: usize, found: usize, expected: usize) -> Self {
        Self::in_row(row, format!("found a row of width {found}, expected {expected}"))
    }

    /// The row of the board at fault, counted from 0, if the fault lies in one row.
    pub fn row(&self) -> Option<usize> {
        self.row
    }
}
