//! The searches that take turns on a board. Each can be left out, to measure what it is worth.

/// One way of looking for a verdict. Leaving one out can cost time or leave a board undecided, but
/// never changes a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Search {
    /// Greedy play on a contest board.
    PackedGreedy,
    /// The short search on a contest board.
    PackedPositions,
    /// Many games at once, without movement.
    BitSlicedPlayouts,
    /// The search over who pairs with whom, without movement.
    Pairing,
    /// Games that learn from their losses, under movement.
    Playouts,
    /// The playouts' own generator of moves for plain gravity.
    Stacks,
    /// Positions as rows of stacks, 32 at a time.
    Skyline,
    /// Beam search of a skyline.
    Beam,
    /// Breadth-first search of a skyline.
    SkylineSweep,
    /// Depth-first search of any other board with movement.
    DepthFirst,
    /// Breadth-first search of any other board with movement.
    GridSweep,
}
