//! The one place that tells which reasoning holds for a board.
//!
//! Solvers, causes and explanations all match on [`Mechanics`], and none looks at the rules for
//! itself. So a new rule stops this file from compiling until it has been given a case here, and a
//! new case does the same to each of them.

use super::sliding::layout::Layout;
use super::{Board, Gravity, Rules};

/// What a removal can do to the rest of a board.
pub enum Mechanics {
    /// Nothing: no card moves, a link once open stays open, and any two linked cards may be taken.
    /// Every cut in `packed` and `still` rests on that. The game is the same under these rules,
    /// which have no movement.
    Still(Rules),
    /// It thaws cards, which stay thawed. So a move that is legal once stays legal, which is all that
    /// the cuts in `still` need, but `packed` knows no ice.
    Thawing(Rules),
    /// Cards slide, so a removal can break a link.
    Sliding(Box<Layout>),
}

impl Mechanics {
    #[inline]
    pub fn of(board: &Board, rules: Rules) -> Self {
        // Neither pattern may have a wildcard. Where links may run makes no difference here.
        let Rules { outside, gravity } = rules;
        let without_movement = || match Rules::new(outside, Gravity::None) {
            rules if board.has_ice() => Self::Thawing(rules),
            rules => Self::Still(rules),
        };
        match gravity {
            Gravity::None => without_movement(),
            Gravity::Down | Gravity::Up | Gravity::Left | Gravity::Right | Gravity::Other(_) => {
                match Layout::new(board, rules) {
                    layout if layout.has_movement() => Self::Sliding(Box::new(layout)),
                    _ => without_movement(),
                }
            }
        }
    }
}
