//! Cards that are frozen, stones that slide and holes, and their words in the `rules` column.

use super::{Board, EMPTY, Holes, STONE, is_card};
use crate::Error;
use crate::base::error::{Result, ensure};
use crate::base::row_col::RowCol;
use crate::base::text::quoted;
use crate::lianliankan::Rules;

/// What is special about a cell, or about its card or stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    Plain,
    Frozen,
    Sliding,
    /// The cell is empty for good. The sort is never [`Holes::Fill`].
    Hole(Holes),
}

/// A mark, with its row and column.
pub type Obstacle = (Mark, RowCol);

const WORDS: [(Mark, &str); 4] = [
    (Mark::Frozen, "frozen@"),
    (Mark::Sliding, "sliding@"),
    (Mark::Hole(Holes::Stop), "holes-stop@"),
    (Mark::Hole(Holes::Skip), "holes-skip@"),
];

impl Board {
    /// Freezes the cards at these rows and columns, from 0, too.
    ///
    /// A frozen card cannot be picked, and is a stone for links and for sliding. It thaws when a card
    /// is removed from one of the four cells beside it, and slides with the others in that same move.
    ///
    /// ```
    /// use boardsift::lianliankan::{Board, Move, Play, Rules};
    ///
    /// let board = "AABB".parse::<Board>()?.with_frozen([(0, 2)])?;
    /// let mut play = Play::new(board, Rules::default());
    /// assert_eq!(play.moves().len(), 1);
    /// play.play(Move::new((0, 0), (0, 1)))?;
    /// assert_eq!(play.board().frozen(), []);
    /// # Ok::<(), boardsift::Error>(())
    /// ```
    pub fn with_frozen(self, cells: impl IntoIterator<Item = RowCol>) -> Result<Self> {
        self.with_mark(Mark::Frozen, cells)
    }

    /// Makes the stones at these rows and columns slide as cards do.
    pub fn with_sliding_stones(self, cells: impl IntoIterator<Item = RowCol>) -> Result<Self> {
        self.with_mark(Mark::Sliding, cells)
    }

    /// The rows and columns of the frozen cards, in reading order.
    pub fn frozen(&self) -> Vec<RowCol> {
        self.marked(Mark::Frozen)
    }

    /// The rows and columns of the stones that slide.
    pub fn sliding_stones(&self) -> Vec<RowCol> {
        self.marked(Mark::Sliding)
    }

    pub(super) fn with_mark(
        self,
        mark: Mark,
        cells: impl IntoIterator<Item = RowCol>,
    ) -> Result<Self> {
        let mut marks = None;
        for (row, col) in cells {
            let name = format!("r{}c{}", row.saturating_add(1), col.saturating_add(1));
            ensure!(row < self.rows() && col < self.cols, Board, "{name} is off the board");
            let cell = row * self.cols + col;
            match mark {
                Mark::Frozen => {
                    ensure!(is_card(self.cells[cell]), Board, "{name} has no card to freeze")
                }
                Mark::Hole(_) => {
                    ensure!(
                        self.cells[cell] == EMPTY,
                        Board,
                        "{name} is not empty, so it is no hole"
                    )
                }
                _ => ensure!(self.cells[cell] == STONE, Board, "{name} has no stone to slide"),
            }
            marks.get_or_insert_with(|| self.marks())[cell] = mark;
        }
        Ok(marks.map(|marks| self.with_marks(self.cells.clone(), marks)).unwrap_or(self))
    }

    pub(super) fn marked(&self, mark: Mark) -> Vec<RowCol> {
        let marks = self.marks.iter().flat_map(|marks| marks.iter().enumerate());
        marks
            .filter(|(_, marked)| **marked == mark)
            .map(|(cell, _)| (cell / self.cols, cell % self.cols))
            .collect()
    }

    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.marks.is_some()
    }

    #[inline]
    pub(crate) fn has_ice(&self) -> bool {
        self.marks.as_ref().is_some_and(|marks| marks.contains(&Mark::Frozen))
    }

    #[inline]
    pub(crate) fn mark(&self, cell: usize) -> Mark {
        self.marks.as_ref().map_or(Mark::Plain, |marks| marks[cell])
    }

    pub(crate) fn marks(&self) -> Vec<Mark> {
        (0..self.cells.len()).map(|cell| self.mark(cell)).collect()
    }

    /// A board of its shape and names, with other contents and their marks.
    pub(crate) fn with_marks(&self, cells: Vec<u8>, marks: Vec<Mark>) -> Self {
        let has_any = marks.iter().any(|&mark| mark != Mark::Plain);
        Self { marks: has_any.then(|| marks.into()), ..self.with_cells(cells) }
    }

    /// Whether the cell has a card that may be picked or shuffled.
    pub(crate) fn is_loose(&self, cell: usize) -> bool {
        is_card(self.cells[cell]) && self.mark(cell) != Mark::Frozen
    }

    /// The up to four cells beside one.
    pub(crate) fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (col, cols) = (cell % self.cols, self.cols);
        let below = Some(cell + cols).filter(|&below| below < self.cells.len());
        let sides = [(col > 0).then(|| cell - 1), (col + 1 < cols).then_some(cell + 1)];
        [cell.checked_sub(cols), below].into_iter().chain(sides).flatten()
    }

    /// Without the cards in these cells, and with the ice beside them thawed. Nothing slides.
    pub(crate) fn without_cards(&self, gone: impl IntoIterator<Item = usize>) -> Self {
        let (mut cells, mut marks) = (self.cells.clone(), self.marks());
        for cell in gone {
            (cells[cell], marks[cell]) = (EMPTY, Mark::Plain);
            for other in self.beside(cell).filter(|&other| self.mark(other) == Mark::Frozen) {
                marks[other] = Mark::Plain;
            }
        }
        self.with_marks(cells, marks)
    }

    /// As in `frozen@r1c1+r2c3 sliding@r3c1`. Empty if it has no obstacle.
    pub(crate) fn obstacles_text(&self) -> String {
        let word = |(mark, start): (Mark, &str)| {
            let cells =
                self.marked(mark).into_iter().map(|(row, col)| format!("r{}c{}", row + 1, col + 1));
            cells.reduce(|list, cell| list + "+" + &cell).map(|list| start.to_owned() + &list)
        };
        Vec::from_iter(WORDS.into_iter().filter_map(word)).join(" ")
    }

    /// The `rules` column of this board under those rules.
    pub(crate) fn rules_text(&self, rules: impl std::fmt::Display) -> String {
        format!("{rules} {}", self.obstacles_text()).trim().to_owned()
    }

    /// The board with the obstacles that [`split_obstacles`] found.
    pub(crate) fn with_obstacles(self, obstacles: &[Obstacle]) -> Result<Self> {
        let cells = |mark| {
            obstacles.iter().filter(move |obstacle| obstacle.0 == mark).map(|obstacle| obstacle.1)
        };
        WORDS.into_iter().try_fold(self, |board, (mark, _)| board.with_mark(mark, cells(mark)))
    }
}

/// The sort of the holes among these, if there are any.
pub fn sort_of_holes(marks: impl IntoIterator<Item = Mark>) -> Option<Holes> {
    marks.into_iter().find_map(|mark| if let Mark::Hole(sort) = mark { Some(sort) } else { None })
}

/// The rules in a `rules` column, and each obstacle with its row and column.
pub fn split_obstacles(text: &str) -> Result<(Rules, Vec<Obstacle>)> {
    let (mut rules, mut obstacles) = (Vec::new(), Vec::new());
    for word in text.split_whitespace() {
        let found = WORDS.iter().find_map(|&(mark, start)| Some((mark, word.strip_prefix(start)?)));
        let Some((mark, cells)) = found else {
            rules.push(word);
            continue;
        };
        for cell in cells.split('+') {
            let wrong =
                || Error::board(format!("found {}, expected a cell such as r1c2", quoted(cell)));
            obstacles.push((mark, crate::lianliankan::rules::parse_cell(cell).ok_or_else(wrong)?));
        }
    }
    let has = |sort| obstacles.iter().any(|&(mark, _)| mark == Mark::Hole(sort));
    let has_both = has(Holes::Stop) && has(Holes::Skip);
    ensure!(!has_both, Board, "found both holes-stop and holes-skip; a board has one sort of hole");
    Ok((rules.join(" ").parse()?, obstacles))
}
