//! Full boards that have moves and no blocked set, and yet are lost. Only a search shows that, so they
//! catch a solution whose pruning is a little too bold, or not quite complete.

use super::Setup;
use super::uniform::Uniform;
use crate::Verdict;
use crate::base::rng::SeededRng;
use crate::generators::family::first_of;
use crate::generators::{Dealer, Options, Span};
use crate::lianliankan::board::CONTEST_KINDS;
use crate::lianliankan::{Board, Cause};

/// Such boards grow rare quickly as they grow large, so only so many of the smallest sizes are tried.
const SIZES: usize = 8;
/// A smaller board is hardly ever one.
const FEWEST_CELLS: usize = 12;
/// The deals of one size that are tried before another size is drawn, and the number of such draws.
const DEALS: usize = 2000;
const DRAWS: usize = 10;

pub fn make(setup: &Setup, rng: &mut SeededRng) -> Option<Board> {
    let is_deep = |board: &Board| {
        setup.verdict(board) == Verdict::No
            && Cause::of_lost(board, setup.options.rules) == Cause::Exhausted
    };
    let dealers = &setup.smallest;
    first_of(if dealers.is_empty() { 0 } else { DRAWS }, &setup.stop, || {
        let dealer = &dealers[rng.below(dealers.len()).min(rng.below(dealers.len()))];
        first_of(DEALS, &setup.stop, || Some(dealer.deal(rng)).filter(is_deep))
    })
}

/// A dealer of the fullest boards for each of the smallest `sizes`, from the smallest up. Two rows
/// leave little room for tangles, so those come last.
pub fn dealers(options: &Options, sizes: &[(usize, usize)]) -> Vec<Uniform> {
    let most_cards = options.cards.map_or(usize::MAX, |cards| cards.high);
    let mut sizes = sizes.to_vec();
    sizes.sort_by_key(|&(rows, cols)| {
        let cells = rows * cols;
        (cells < FEWEST_CELLS, cells > most_cards, rows.min(cols) < 3, cells % 2, cells)
    });
    let is_full = |&(rows, cols): &(usize, usize)| rows * cols <= most_cards;
    if sizes.first().is_some_and(is_full) {
        sizes.retain(is_full);
    }
    let dealer = |&(rows, cols): &(usize, usize)| {
        let room = options.mask.as_ref().map_or(rows * cols, |_| usize::MAX);
        let fullest = |cards: Span| Span::from(cards.high.min(room) / 2 * 2);
        Uniform::new(&Options {
            rows: Some(rows.into()),
            cols: Some(cols.into()),
            cards: options.cards.map(fullest),
            kinds: options.kinds.or(Some(CONTEST_KINDS.into())),
            copies: options.copies.or(Some(2)),
            dealer: options.dealer.or(options.copies.is_none().then_some(Dealer::Covering)),
            ..options.clone()
        })
    };
    sizes.iter().take(SIZES).flat_map(dealer).collect()
}
