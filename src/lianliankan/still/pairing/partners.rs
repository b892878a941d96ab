//! One variable for each two cards of a kind: "these are partners".

use super::clauses::Clauses;
use crate::lianliankan::still::deal::Deal;

/// A square table of variables for each kind.
pub struct Partners {
    /// Adding a partner's number to a card's entry here gives their place in `variables`.
    rows: Vec<usize>,
    variables: Vec<u32>,
}

impl Partners {
    /// The variables, and the clauses that give each card exactly one partner.
    pub fn new(deal: &Deal) -> (Self, Clauses) {
        let (mut rows, mut variables, mut groups) = (Vec::new(), Vec::new(), Vec::new());
        let mut count = 0;
        for kind in &deal.kinds {
            let size = kind.len();
            // With two or four cards, one pair settles the rest. Such pairs share a variable,
            // and one card's group says all there is to say.
            let few = size <= 4;
            let number = |a: usize, b: usize| {
                let (low, high) = (a.min(b), a.max(b));
                let offset = if few {
                    (a ^ b).saturating_sub(1)
                } else {
                    high * high.saturating_sub(1) / 2 + low
                };
                (count + offset) as u32
            };
            for a in 0..size {
                rows.push(variables.len() - kind.start);
                variables.extend((0..size).map(|b| number(a, b)));
                if a == 0 || !few {
                    groups.push((0..size).filter(|&b| b != a).map(|b| number(a, b)).collect());
                }
            }
            count += if few { size - 1 } else { size * (size - 1) / 2 };
        }
        (Self { rows, variables }, Clauses::new(count, groups))
    }

    /// The variable of two different cards of one kind.
    #[inline]
    pub fn variable(&self, card: usize, partner: usize) -> u32 {
        self.variables[self.rows[card] + partner]
    }
}
