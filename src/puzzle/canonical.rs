//! One text for all the boards that are the same but for the names of their kinds and a symmetry.

use super::symmetry::Symmetry;
use crate::Puzzle;
use crate::base::row_col::RowCol;
use crate::lianliankan::board::{KINDS, Mark, is_card, kind_of};
use crate::lianliankan::{Board, Gravity};
use crate::matrix::board::SIDE;

/// Whether the moved board, under the same movement, plays as the moved game does.
fn keeps(symmetry: Symmetry, gravity: Gravity, size: RowCol) -> bool {
    gravity == Gravity::None
        || slides(gravity, size, |cell| symmetry.moves(cell, size))
            == slides(gravity, symmetry.swap(size), |cell| cell)
}

/// For each phase, the lines along which cards slide, each as its cells in order. Lines that share no
/// cell can slide in either order, so each is listed under the earliest round that it can be in.
fn slides(
    gravity: Gravity,
    (rows, cols): RowCol,
    place: impl Fn(RowCol) -> RowCol,
) -> Vec<Vec<(usize, Vec<RowCol>)>> {
    let phases = gravity.phases(rows, cols).into_iter().map(|slides| {
        let (mut rounds, mut lines) = (vec![0; rows * cols], Vec::new());
        for line in slides
            .iter()
            .flat_map(|slide| slide.lines())
            .map(Vec::from_iter)
            .filter(|line| line.len() > 1)
        {
            let round =
                1 + line.iter().map(|(row, col)| rounds[row * cols + col]).max().unwrap_or(0);
            line.iter().for_each(|(row, col)| rounds[row * cols + col] = round);
            lines.push((round, line.into_iter().map(&place).collect()));
        }
        lines.sort();
        lines
    });
    phases.collect()
}

/// With the kinds named in the order in which they appear.
fn renamed(mut cells: Vec<u8>) -> Vec<u8> {
    let (mut names, mut spare) = ([None; KINDS.len()], KINDS.iter().copied());
    for cell in cells.iter_mut().filter(|cell| is_card(**cell)) {
        let name = &mut names[kind_of(*cell)];
        *name = name.or_else(|| spare.next());
        *cell = name.unwrap_or(*cell);
    }
    cells
}

impl Puzzle {
    /// The `canonical` column. It is the same for two boards under the same rules exactly when renaming
    /// kinds, and mirroring or turning in a way that keeps those rules, makes one the other.
    ///
    /// ```
    /// use boardsift::Puzzle;
    ///
    /// let canonical = |board: &str, rules: &str| Ok(Puzzle::LianLianKan(board.parse()?, rules.parse()?).canonical());
    /// assert_eq!(canonical("AB/AB", "")?, canonical("XX/YY", "")?);
    /// assert_ne!(canonical("AB/AB", "gravity-down")?, canonical("XX/YY", "gravity-down")?);
    /// # Ok::<(), boardsift::Error>(())
    /// ```
    pub fn canonical(&self) -> String {
        match self {
            Self::Matrix(board) => {
                let cells = board.cells();
                let least = Symmetry::all()
                    .map(|symmetry| symmetry.applied_to(&cells, (SIDE, SIDE)))
                    .min()
                    .unwrap_or_default();
                Vec::from_iter(least.chunks(SIDE).map(String::from_utf8_lossy)).join("/")
            }
            Self::LianLianKan(board, rules) => {
                let size = (board.rows(), board.cols());
                let image = |symmetry: Symmetry| {
                    let marks =
                        board.has_obstacles().then(|| symmetry.applied_to(&board.marks(), size));
                    (symmetry.swap(size), renamed(symmetry.applied_to(board.cells(), size)), marks)
                };
                let images = Symmetry::all()
                    .filter(|&symmetry| keeps(symmetry, rules.gravity, size))
                    .map(image);
                let ((_, cols), cells, marks): (_, _, Option<Vec<Mark>>) =
                    images.min().expect("doing nothing keeps any rules");
                let least = Board::from_symbols(cols, cells.clone())
                    .with_marks(cells, marks.unwrap_or_default());
                format!("{least} {}", least.obstacles_text()).trim_end().to_owned()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::testing::{Seen, for_cases};
    use crate::lianliankan::testing::{any_iced_board, any_rules};
    use crate::lianliankan::{Rules, reference};

    #[test]
    fn each_movement_has_its_own_symmetries() {
        let cases = [
            ("none", (3, 4), 8),
            ("down", (4, 4), 2),
            ("up+left", (4, 4), 1),
            ("split-x", (4, 6), 4),
            ("split-x", (4, 5), 2),
            ("down+gather-x", (5, 4), 2),
            ("down/up", (4, 4), 2),
        ];
        for (gravity, size, count) in cases {
            assert_eq!(
                Symmetry::all()
                    .filter(|&symmetry| keeps(symmetry, gravity.parse().unwrap(), size))
                    .count(),
                count,
                "{gravity}"
            );
        }
    }

    #[test]
    fn ice_and_sliding_stones_are_part_of_the_text() {
        let plain: Board = "AA#/BB#".parse().unwrap();
        let frozen = plain.clone().with_frozen([(0, 0)]).unwrap();
        let sliding = plain.clone().with_sliding_stones([(0, 2)]).unwrap();
        let [plain, frozen, sliding] = [plain, frozen, sliding]
            .map(|board| Puzzle::LianLianKan(board, "gravity-left".parse().unwrap()).canonical());
        assert!(plain != frozen && plain != sliding && frozen != sliding);
    }

    #[test]
    fn images_with_one_canonical_text_play_alike() {
        let (same, different) = (Seen::default(), Seen::default());
        for_cases(1, 600, |rng| {
            let (board, rules): (_, Rules) = (any_iced_board(4, 10, rng), any_rules(rng));
            let (size, symmetry) =
                ((board.rows(), board.cols()), rng.pick(&Vec::from_iter(Symmetry::all())));
            let other_kind =
                |cell: u8| if is_card(cell) { KINDS[61 - kind_of(cell)] } else { cell };
            let cells = Vec::from_iter(
                symmetry.applied_to(board.cells(), size).into_iter().map(other_kind),
            );
            let image = Board::from_symbols(symmetry.swap(size).1, cells.clone())
                .with_marks(cells, symmetry.applied_to(&board.marks(), size));
            let [own, its] =
                [&board, &image].map(|shown| Puzzle::LianLianKan(shown.clone(), rules).canonical());
            assert!(own == its || !keeps(symmetry, rules.gravity, size), "{board:?} {rules}");
            if own == its {
                assert_eq!(
                    reference::is_clearable(&board, rules),
                    reference::is_clearable(&image, rules),
                    "{board:?} {rules}"
                );
            }
            if own == its { &same } else { &different }.add();
        });
        same.at_least(300);
        different.at_least(100);
    }
}
