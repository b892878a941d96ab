//! The moves that led to the positions of a layer, whose ancestors' keys are gone.

use super::space::MoveId;
use crate::lianliankan::meter::{Meter, SearchAborted};

/// The last move before a position, and the [`Trail`]'s mark for the position before that move.
/// Of two origins, the one with the higher move is the higher number.
#[derive(Clone, Copy)]
pub struct Origin(pub u64);

impl Origin {
    #[inline(always)]
    pub fn new(last_move: MoveId, mark: u32) -> Self {
        Self(u64::from(last_move) << 32 | u64::from(mark))
    }

    #[inline(always)]
    pub fn of(record: &[u64]) -> Self {
        Self(record[record.len() - 1])
    }

    #[inline(always)]
    pub fn last_move(self) -> MoveId {
        (self.0 >> 32) as MoveId
    }

    #[inline(always)]
    pub fn mark(self) -> u32 {
        self.0 as u32
    }
}

/// The mark of the position that a search starts from.
pub const ROOT: u32 = 0;

/// A tree of moves. Each position that is entered in it gets a *mark*, a number from 1.
#[derive(Default)]
pub struct Trail(Vec<Origin>);

impl Trail {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn marks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn enter(&mut self, origin: Origin, meter: &mut Meter) -> Result<u32, SearchAborted> {
        meter.reserve(&mut self.0, 1)?;
        self.0.push(origin);
        Ok(self.0.len() as u32)
    }

    /// The moves from the root to the position that has this mark.
    pub fn line_to(&self, mut mark: u32) -> Vec<MoveId> {
        let mut line = Vec::new();
        while mark != ROOT {
            let origin = self.0[mark as usize - 1];
            line.push(origin.last_move());
            mark = origin.mark();
        }
        line.reverse();
        line
    }
}
