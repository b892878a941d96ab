//! Faults in a level's outline, which no deal and no shuffle can mend: cells that stones wall in,
//! and ice that can never thaw.

use super::board::{Mark, STONE, is_card};
use super::movement::Slide;
use super::{Board, Holes, Rules};

/// The cells that words name, before they say how many more there are.
const NAMED_CELLS: usize = 8;

/// Cells are numbered in reading order.
#[derive(Debug, Default)]
pub struct Traps {
    /// The cards of each walled region, but for the one that has the most.
    pockets: Vec<Vec<usize>>,
    lasting_ice: Vec<usize>,
}

impl Traps {
    pub fn of(board: &Board, rules: Rules) -> Self {
        if board.stones() == 0 && !board.has_obstacles() {
            return Self::default();
        }
        let slides: Vec<Slide> = rules.gravity.phases(board.rows(), board.cols()).concat();
        let is_wall = |cell: usize| {
            board.cells()[cell] == STONE && (board.mark(cell) != Mark::Sliding || slides.is_empty())
        };
        Self {
            pockets: pockets(board, rules, &is_wall),
            lasting_ice: lasting_ice(board, &slides, &is_wall),
        }
    }

    /// Cards of this deal that can never all leave. Sound: neither a card nor a link ever crosses a
    /// wall, so a pocket must have each kind in pairs; and a card that stays frozen is never picked.
    pub fn doomed(&self, board: &Board) -> Vec<usize> {
        let mut cells = self.lasting_ice.clone();
        for pocket in &self.pockets {
            let count =
                |kind: u8| pocket.iter().filter(|&&cell| board.cells()[cell] == kind).count();
            cells.extend(pocket.iter().filter(|&&cell| count(board.cells()[cell]) % 2 == 1));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// A phrase for each.
    pub fn in_words(&self, board: &Board) -> Vec<String> {
        let names = |cells: &[usize]| {
            let name =
                |cell: &usize| format!("r{}c{}", cell / board.cols() + 1, cell % board.cols() + 1);
            let named = Vec::from_iter(cells.iter().take(NAMED_CELLS).map(name)).join(", ");
            match cells.len().saturating_sub(NAMED_CELLS) {
                0 => named,
                more => format!("{named} and {more} more"),
            }
        };
        let pocket = |cells: &Vec<usize>| match cells.len() {
            1 => format!("{} is walled in, so its card can never leave", names(cells)),
            _ => format!(
                "{} are walled in, so their cards can pair only with each other",
                names(cells)
            ),
        };
        let ice = (!self.lasting_ice.is_empty())
            .then(|| format!("the ice at {} can never thaw", names(&self.lasting_ice)));
        self.pockets.iter().map(pocket).chain(ice).collect()
    }
}

fn pockets(board: &Board, rules: Rules, is_wall: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let size = board.cells().len();
    let mut is_seen: Vec<bool> = (0..size).map(is_wall).collect();
    // The ring outside joins all the cells at the edge.
    let edge = (0..size).filter(|&cell| rules.outside && board.beside(cell).count() < 4).collect();
    let starts = [edge].into_iter().chain((0..size).map(|cell| vec![cell]));
    let flood = |mut open: Vec<usize>| {
        let mut cards = Vec::new();
        while let Some(cell) = open.pop() {
            if !std::mem::replace(&mut is_seen[cell], true) {
                cards.extend(is_card(board.cells()[cell]).then_some(cell));
                open.extend(board.beside(cell));
            }
        }
        cards.sort_unstable();
        cards
    };
    let mut regions: Vec<Vec<usize>> =
        starts.map(flood).filter(|cards| !cards.is_empty()).collect();
    regions.sort_by_key(|cards| std::cmp::Reverse(cards.len()));
    regions.into_iter().skip(1).collect()
}

/// Spreads the cells in which a loose card may ever be, as if nothing but walls, holes and ice were
/// in its way. Ice beside none of those stays.
fn lasting_ice(board: &Board, slides: &[Slide], is_wall: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let (size, cols) = (board.cells().len(), board.cols());
    let is_frozen = |cell: &usize| board.mark(*cell) == Mark::Frozen;
    let mut open: Vec<usize> =
        (0..size).filter(|&cell| board.has_obstacles() && board.is_loose(cell)).collect();
    let mut may_hold_card = vec![false; size];
    while let Some(cell) = open.pop() {
        let is_shut = is_wall(cell) || board.mark(cell) == Mark::Hole(Holes::Stop);
        if is_shut || std::mem::replace(&mut may_hold_card[cell], true) {
            continue;
        }
        // A card only passes over a hole, so it is never removed from there.
        if board.mark(cell) != Mark::Hole(Holes::Skip) {
            open.extend(board.beside(cell).filter(is_frozen));
        }
        for Slide { way, area } in slides {
            let (from, (down, right)) = ((cell / cols, cell % cols), way.offset());
            let to = (from.0.wrapping_add_signed(down), from.1.wrapping_add_signed(right));
            if [from, to].iter().all(|(row, col)| area[0].contains(row) && area[1].contains(col)) {
                open.extend(Some(to.0 * cols + to.1).filter(|next| !is_frozen(next)));
            }
        }
    }
    (0..size).filter(is_frozen).filter(|&cell| !may_hold_card[cell]).collect()
}

#[test]
fn pockets_and_lasting_ice_are_named() {
    let words =
        |board: Board, rules: &str| Traps::of(&board, rules.parse().unwrap()).in_words(&board);
    let walled: Board = "111111/11#111/1#1#11/11#111".parse().unwrap();
    assert_eq!(
        words(walled.clone(), "outside"),
        ["r3c3 is walled in, so its card can never leave"]
    );
    let opened = walled.with_sliding_stones([(2, 1)]).unwrap();
    assert_eq!([words(opened.clone(), "").len(), words(opened, "gravity-down").len()], [1, 0]);
    let iced = "A/*/A".parse::<Board>().unwrap().with_frozen([(2, 0)]).unwrap();
    assert_eq!(words(iced.clone(), "gravity-up"), ["the ice at r3c1 can never thaw"]);
    assert_eq!(words(iced.clone(), "gravity-down").len(), 0);
    for sort in [Holes::Stop, Holes::Skip] {
        assert_eq!(
            words(iced.clone().with_holes(sort, [(1, 0)]).unwrap(), "gravity-down").len(),
            1
        );
    }
}
