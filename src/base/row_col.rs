//! How a cell is named, in both games.

/// A row and a column, each counted from 0.
pub type RowCol = (usize, usize);

/// A point on a link's path. The ring outside the board has -1, or the board's size.
pub type PathPoint = (isize, isize);
