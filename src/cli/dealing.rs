//! The options of the commands that generate boards, and how those boards are cut into chunks.

use super::args::{self, RuleArgs};
use crate::corpus::{self, Reading};
use crate::game::CHUNK_EFFORT;
use crate::generators::presets::PRESETS;
use crate::generators::{Options, Span, families};
use crate::lianliankan::board::EMPTY;
use crate::lianliankan::{Board, Rules};
use crate::report::messages::Message;
use crate::{Game, Puzzle, Verdict};
use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser};
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Boards")]
pub struct DealArgs {
    /// Board i depends on this, the options and i alone [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How boards are made; see the list below
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// Keep only boards that are proved to have this verdict
    #[arg(long, value_parser = args::verdict())]
    verdict: Option<Verdict>,
    /// A number or a range, drawn for each board; at least 32 [default: 32-40; in a maze, 32]
    #[arg(long, value_name = "RANGE", help_heading = "Matrix boards")]
    walls: Option<Span>,
    /// Likewise [default: 1-4]
    #[arg(long, value_name = "RANGE", help_heading = "Matrix boards")]
    phones: Option<Span>,
    #[command(flatten)]
    cards: CardArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Lian Lian Kan boards")]
struct CardArgs {
    /// A real game's size, cards and rules; other flags override it
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PRESETS.map(|preset| PossibleValue::new(preset.name))))]
    preset: Option<String>,
    /// A number or a range, drawn for each board; up to 32 [default: 2-10]
    #[arg(long, value_name = "RANGE")]
    rows: Option<Span>,
    /// Likewise [default: 2-10]
    #[arg(long, value_name = "RANGE")]
    cols: Option<Span>,
    /// Likewise; up to 62 [default: 1-4; with --copies or --mask, 4]
    #[arg(long, value_name = "RANGE")]
    kinds: Option<Span>,
    /// Likewise; always even [default: any fill; with --copies or --mask, a full board]
    #[arg(long, value_name = "RANGE")]
    cards: Option<Span>,
    /// Deal N cards at a time, going round the kinds; a small board uses only the first few
    #[arg(long, value_name = "N")]
    copies: Option<usize>,
    /// A shape to deal into: # is a stone; letters or digits, if it has any, mark the cells to fill
    #[arg(long, value_name = "FILE")]
    mask: Option<PathBuf>,
}

impl DealArgs {
    pub fn options(&self, budget: u64) -> Result<Options> {
        let cards = &self.cards;
        let preset =
            cards.preset.as_deref().map_or_else(|| Ok(Options::default()), Options::preset)?;
        let mask = cards.mask.as_deref().map(read_mask).transpose()?;
        Ok(Options {
            family: self.family.clone(),
            verdict: self.verdict,
            walls: self.walls,
            phones: self.phones,
            rows: cards.rows.or(preset.rows.filter(|_| mask.is_none())),
            cols: cards.cols.or(preset.cols.filter(|_| mask.is_none())),
            kinds: cards.kinds.or(preset.kinds),
            cards: cards.cards,
            copies: cards.copies.or(preset.copies),
            mask,
            rules: self.rules.over(preset.rules),
            budget,
        })
    }
}

fn read_mask(path: &Path) -> Result<Board> {
    let reading = Reading { game: Some(Game::LianLianKan), ..Reading::default() };
    match corpus::read_one(path, 1, reading, Rules::default())?.entry.content {
        Ok(Puzzle::LianLianKan(board, _)) => Ok(with_zeros_as_holes(board)),
        Err(invalid) => bail!("{}", Message::invalid(&path.to_string_lossy(), &invalid).text),
        Ok(_) => bail!("{} is no Lian Lian Kan board", path.display()),
    }
}

/// In a grid `0` is a kind, but nobody who draws a shape in zeros and ones means that.
fn with_zeros_as_holes(mask: Board) -> Board {
    if mask.kinds() != 2 || !mask.cells().contains(&b'1') {
        return mask;
    }
    let hole = |&cell: &u8| if cell == b'0' { EMPTY } else { cell };
    mask.with_cells(mask.cells().iter().map(hole).collect())
}

/// The list of families, then `examples`, for the end of `--help`.
pub fn help(examples: &str) -> String {
    let mut text = String::new();
    for game in Game::ALL {
        text += &format!("{} families:\n", game.title());
        text.extend(
            families(game).iter().map(|family| format!("  {:9} {}\n", family.name, family.purpose)),
        );
        text += "\n";
    }
    text + "Examples:\n" + examples
}

/// Cuts boards, counted from 0, into chunks of indices, which count from 1.
pub fn chunks(boards: Range<u64>, effort: usize) -> impl Iterator<Item = Range<u64>> + Send {
    let (end, size) = (boards.end, (CHUNK_EFFORT / effort).max(1));
    boards
        .step_by(size)
        .map(move |start| start + 1..end.min(start.saturating_add(size as u64)).saturating_add(1))
}
