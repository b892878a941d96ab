//! Playing without looking ahead. Success proves `yes`; failure proves nothing.

use super::rays::{beside, nearest};
use super::{Packed, Record, STRIDE, lowest, singles};

/// Alternate cells. The stride is odd, so this is a chessboard's colouring.
const BLACK: u128 = u128::MAX / 3;

/// A cell's row and column, and all the rows above it and the columns before it.
#[derive(Clone, Copy)]
struct Lines {
    row: u128,
    col: u128,
    above: u128,
    before: u128,
}

static LINES: [Lines; 128] = {
    let first_col = ((1 << (STRIDE * STRIDE)) - 1) / ((1 << STRIDE) - 1);
    let mut lines = [Lines { row: 0, col: 0, above: 0, before: 0 }; 128];
    let mut cell = 0;
    while cell < STRIDE * STRIDE {
        let (start, col) = (cell - cell % STRIDE, cell % STRIDE);
        lines[cell] = Lines {
            row: ((1 << STRIDE) - 1) << start,
            col: first_col << col,
            above: (1 << start) - 1,
            before: first_col * ((1 << col) - 1),
        };
        cell += 1;
    }
    lines
};

impl Packed {
    /// Whether removing whatever links first clears the board.
    /// Different values of `style` pair the cards differently.
    #[inline(always)]
    pub fn clears_greedily(mut self, style: u32, record: &mut Record) -> bool {
        let mark = record.mark();
        for kind in 0..self.kinds.len() {
            self.remove_neighbours(kind, style, record);
        }
        for kind in 0..self.kinds.len() {
            self.remove_near_pairs(kind, record);
        }
        let mut before = !self.empty;
        while self.cards() != 0 && self.empty != before {
            before = self.empty;
            for kind in 0..self.kinds.len() {
                self.remove_round_corners(kind, record);
            }
        }
        before = !self.empty;
        while self.cards() != 0 && self.empty != before {
            before = self.empty;
            for kind in 0..self.kinds.len() {
                self.remove_linked(kind, record);
            }
        }
        if self.cards() != 0 {
            record.rewind(mark);
        }
        self.cards() == 0
    }

    /// Removes all of one kind if greedy play on that kind alone can, and otherwise nothing.
    pub(super) fn clear_kind(&mut self, kind: usize, record: &mut Record) -> bool {
        let mut next = *self;
        let cleared = record.keep_if(|record| {
            next.remove_neighbours(kind, 0, record);
            while next.remove_linked(kind, record) {}
            next.kinds[kind] == 0
        });
        if cleared {
            *self = next;
        }
        cleared
    }

    /// Removes each card of `firsts` with the card `offset` cells on, where both are of `kind`.
    /// No cell of `firsts` may be `offset` after another.
    #[inline(always)]
    fn remove_at(&mut self, kind: usize, firsts: u128, offset: usize, record: &mut Record) {
        let firsts = firsts & self.kinds[kind] & self.kinds[kind] >> offset;
        record.push(firsts, firsts << offset);
        self.remove(kind, firsts | firsts << offset);
    }

    #[inline(always)]
    fn remove_neighbours(&mut self, kind: usize, style: u32, record: &mut Record) {
        let colour = if style & 1 == 0 { BLACK } else { !BLACK };
        if style & 2 != 0 {
            self.remove_at(kind, colour, STRIDE, record);
            self.remove_at(kind, !colour, STRIDE, record);
        }
        self.remove_at(kind, colour, 1, record);
        self.remove_at(kind, !colour, 1, record);
        self.remove_at(kind, colour, STRIDE, record);
        self.remove_at(kind, !colour, STRIDE, record);
    }

    /// Removes, all at once, pairs that a link of two or three steps joins.
    #[inline(always)]
    fn remove_near_pairs(&mut self, kind: usize, record: &mut Record) {
        const S: usize = STRIDE;
        let e = self.empty;
        let (right, left, down) = (e >> 1, e << 1, e >> S);
        let (down_right, down_left) = (e >> (S + 1), e >> (S - 1));
        // Each offset comes with the cells from which the way there is empty.
        let mut remove = |offset: usize, way: u128| {
            let firsts = way & self.kinds[kind] & self.kinds[kind] >> offset;
            self.remove_at(kind, firsts & !(firsts << offset), offset, record);
        };
        remove(S + 1, right | down);
        remove(S - 1, left | down);
        remove(2, right);
        remove(2 * S, down);
        remove(S + 2, down_right & (right | down));
        remove(2 * S + 1, down_right & (right | down));
        remove(2 * S - 1, down_left & (left | down));
    }

    /// Tries each card of `kind` with the next, by the two ways that have at most one turn.
    #[inline(always)]
    fn remove_round_corners(&mut self, kind: usize, record: &mut Record) {
        let mut rest = self.kinds[kind];
        while rest & rest.wrapping_sub(1) != 0 {
            let later = rest & (rest - 1);
            let (a, b) = (
                &LINES[rest.trailing_zeros() as usize % 128],
                &LINES[later.trailing_zeros() as usize % 128],
            );
            let pair = a.row & a.col | b.row & b.col;
            let rectangle = (a.above ^ b.above | b.row) & (a.before ^ b.before | a.col | b.col);
            let blocked = rectangle & !(self.empty | pair);
            let is_open = (blocked & (a.row | b.col) == 0) | (blocked & (a.col | b.row) == 0);
            let taken = pair & 0_u128.wrapping_sub(is_open.into());
            record.push(taken & !later, taken & later);
            self.remove(kind, taken);
            rest = later & !taken;
        }
    }

    /// Gives each card of `kind` one chance to leave, and tells whether any did.
    #[inline(always)]
    fn remove_linked(&mut self, kind: usize, record: &mut Record) -> bool {
        let before = self.kinds[kind];
        for card in singles(before) {
            // A card before this one that could link to it has had its chance.
            let later = self.kinds[kind] & !(card | (card - 1));
            if self.kinds[kind] & card & beside(self.empty | later) != 0 && later != 0 {
                let partner = lowest(nearest(card, later, self.empty));
                if partner != 0 {
                    record.push(card, partner);
                    self.remove(kind, card | partner);
                }
            }
        }
        self.kinds[kind] != before
    }
}
