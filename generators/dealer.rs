//! The ways in which games choose the kinds of a deal. What a seed gives here must never change.

use crate::base::rng::SeededRng;
use serde::{Deserialize, Serialize};

/// How the kinds are drawn, a few copies at a time. A shuffle follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[derive(strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Dealer {
    /// Round the kinds in turn
    Even,
    /// A uniformly random kind each time, so a kind may be missing
    Random,
    /// Each kind once, as far as they fit, and then as random
    Covering,
}

crate::base::parameters::settings_by_name!(Dealer);

impl Dealer {
    /// The kind, out of `kinds`, of the copies that it deals in this turn, from 0.
    #[inline]
    pub(super) fn kind(self, turn: usize, kinds: usize, rng: &mut SeededRng) -> usize {
        match self {
            Self::Even => turn % kinds,
            Self::Covering if turn < kinds => turn,
            Self::Covering | Self::Random => rng.below(kinds),
        }
    }
}
