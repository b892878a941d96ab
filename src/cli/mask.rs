//! Reads the file that `--mask` names.

use crate::engine::Message;
use crate::input::{Context, files};
use crate::lianliankan::Board;
use crate::lianliankan::board::EMPTY;
use crate::{Game, Puzzle};
use anyhow::{Result, bail};
use std::path::Path;

pub fn read_mask(path: &Path) -> Result<Board> {
    let mut context = Context::default();
    context.reading.game = Some(Game::LianLianKan);
    match files::read_one(path, 1, &context)?.entry.puzzle() {
        Ok(puzzle) if puzzle.has_obstacles() => {
            bail!(
                "a mask cannot list ice, sliding stones or holes; pass {} as --levels",
                path.display()
            )
        }
        Ok(Puzzle::LianLianKan(board, _)) => Ok(with_zeros_empty(board.clone())),
        Err(invalid) => bail!("{}", Message::invalid(&path.to_string_lossy(), &invalid).text),
        Ok(_) => bail!("{} is no Lian Lian Kan board", path.display()),
    }
}

/// In a grid `0` is a kind, but nobody who draws a shape in zeros and ones means that.
fn with_zeros_empty(mask: Board) -> Board {
    if mask.kinds() != 2 || !mask.cells().contains(&b'1') {
        return mask;
    }
    let symbol = |&cell: &u8| if cell == b'0' { EMPTY } else { cell };
    mask.with_cells(mask.cells().iter().map(symbol).collect())
}
