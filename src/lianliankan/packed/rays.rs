//! Links as fills over a bitboard.

use super::STRIDE;

/// Every cell that a ray from `from` enters in either direction along one axis: the empty cells
/// that it crosses, and the cell that stops it.
#[inline(always)]
fn rays<const STEP: usize>(from: u128, empty: u128) -> u128 {
    let (mut up, mut up_open) = (from, empty);
    let (mut down, mut down_open) = (from, empty);
    for doubling in 0..4 {
        let shift = STEP << doubling;
        up |= up_open & up << shift;
        up_open &= up_open << shift;
        down |= down_open & down >> shift;
        down_open &= down_open >> shift;
    }
    up << STEP | down >> STEP
}

/// The cells that a link joins to some *other* cell of `from`, stopping early once `enough`
/// says so. Every segment has a length and turns from the last, so no link ends where it began.
#[inline(always)]
fn reach_until(from: u128, empty: u128, enough: impl Fn(u128) -> bool) -> u128 {
    let (mut along, mut across) = (rays::<1>(from, empty), rays::<STRIDE>(from, empty));
    let mut reached = along | across;
    for _turn in 0..2 {
        if enough(reached) || (along | across) & empty == 0 {
            break;
        }
        (along, across) = (rays::<1>(across & empty, empty), rays::<STRIDE>(along & empty, empty));
        reached |= along | across;
    }
    reached
}

/// The cells of `targets` that a link joins to some other cell of `from`.
#[inline]
pub fn linked(from: u128, targets: u128, empty: u128) -> u128 {
    targets & reach_until(from, empty, |reached| targets & !reached == 0)
}

/// Like [`linked`], but only those with the fewest turns.
#[inline]
pub fn nearest(from: u128, targets: u128, empty: u128) -> u128 {
    targets & reach_until(from, empty, |reached| targets & reached != 0)
}

/// The cells next to a cell of `set`.
#[inline]
pub fn beside(set: u128) -> u128 {
    set << 1 | set >> 1 | set << STRIDE | set >> STRIDE
}
