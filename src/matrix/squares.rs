//! Sets of squares, one bit each.
//!
//! ```text
//!  0  1 ..  7     A shift by 1 moves along a row and must not wrap round its end;
//!  8  9 .. 15     a shift by 8 moves along a column.
//!     ..
//! 56 57 .. 63
//! ```

/// Every square but those of the leftmost column.
pub const NOT_LEFT: u64 = !0x0101_0101_0101_0101;
/// Every square but those of the rightmost column.
pub const NOT_RIGHT: u64 = !0x8080_8080_8080_8080;

/// `set` moved right, left, down and up.
#[inline]
pub fn shifted(set: u64) -> [u64; 4] {
    [set << 1 & NOT_LEFT, set >> 1 & NOT_RIGHT, set << 8, set >> 8]
}

/// The squares at most one step from `set`, walls or not.
#[inline]
pub fn spread(set: u64) -> u64 {
    let [right, left, down, up] = shifted(set);
    set | right | left | down | up
}

/// The squares with at least two neighbours in `set`.
#[inline]
pub fn beside_two(set: u64) -> u64 {
    let [right, left, down, up] = shifted(set);
    (right & left) | (down & up) | ((right | left) & (down | up))
}

/// The squares of `open` that can be walked to from `start`.
#[inline]
pub fn flood(mut start: u64, open: u64) -> u64 {
    loop {
        // Two steps a round halve the number of hard-to-predict branches.
        let half = spread(start) & open;
        start = spread(half) & open;
        if start == half {
            return start;
        }
    }
}
