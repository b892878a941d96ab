//! Whether two generators of one seed can give the same board at the same index.
//!
//! Each draws its sizes from its ranges, and then the board, from the same stream of numbers. So
//! they can wherever all their ranges meet. Asking for a verdict only passes over some candidates.

use super::{Dealer, Generator, Options, Span};
use crate::lianliankan::Board;

impl Generator {
    pub(crate) fn may_share_boards_with(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|generator| comparable(generator.resolved_options()));
        let meets = |span: fn(&Options) -> Option<Span>| {
            span(&ours).zip(span(&theirs)).is_none_or(|(a, b)| a.low <= b.high && b.low <= a.high)
        };
        // Dealt by copies, a board with few cards leaves the later kinds unused.
        let fewest_cards =
            [&ours, &theirs].map(|options| options.cards.map_or(0, |cards| cards.low));
        let kinds_used = ours
            .copies
            .filter(|_| ours.dealer != Some(Dealer::Random))
            .map(|copies| fewest_cards[0].max(fewest_cards[1]).div_ceil(copies));
        let has_spare_kinds = |options: &Options| {
            options.kinds.zip(kinds_used).is_some_and(|(kinds, used)| kinds.high >= used)
        };
        (self.game(), self.seed()) == (other.game(), other.seed())
            && (&ours.family, ours.copies.unwrap_or(2), &ours.mask)
                == (&theirs.family, theirs.copies.unwrap_or(2), &theirs.mask)
            && ours.dealer_in_use() == theirs.dealer_in_use()
            && ours.verdict.zip(theirs.verdict).is_none_or(|(a, b)| a == b)
            && meets(|options| options.walls)
            && meets(|options| options.phones)
            && meets(|options| options.rows)
            && meets(|options| options.cols)
            && meets(|options| options.cards)
            && (meets(|options| options.kinds)
                || has_spare_kinds(&ours) && has_spare_kinds(&theirs))
    }
}

/// With the cards of a full board spelt out, and without a mask that leaves out no cell.
fn comparable(options: Options) -> Options {
    let by_size = options
        .rows
        .zip(options.cols)
        .map(|(rows, cols)| [rows.low * cols.low, rows.high * cols.high]);
    let room = options.mask.as_ref().map(|mask| [mask.cards(); 2]).or(by_size);
    let is_full = options.copies.is_some() || options.mask.is_some();
    let full = room.filter(|_| is_full).map(|[least, most]| Span::from(least / 2 * 2..=most));
    let mask = options.mask.as_ref().filter(|mask| mask.cards() < mask.rows() * mask.cols());
    // Holes change no deal.
    let mask = mask.map(|mask| Board::from_symbols(mask.cols(), mask.cells().to_vec()));
    Options { cards: options.cards.or(full), mask, ..options }
}
