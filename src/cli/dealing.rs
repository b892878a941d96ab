//! The options of the commands that generate boards.

use super::args::{self, RuleArgs};
use super::flags::Flags;
use crate::corpus::{self, Reading};
use crate::generators::{Options, families, presets};
use crate::lianliankan::board::EMPTY;
use crate::lianliankan::{Board, Rules};
use crate::run::{Files, LevelOptions, Message};
use crate::{Game, Puzzle};
use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(next_help_heading = "Boards")]
pub struct DealArgs {
    /// Board i depends on this, the options and i alone [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// A real game's size, cards and rules; other flags override it
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(presets()), help_heading = Game::LianLianKan.title())]
    preset: Option<String>,
    #[command(flatten)]
    options: Flags<Options>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Deal a game's own levels, from these files and folders
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = "Levels")]
    pub levels: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Levels")]
    reading: Flags<Reading, true>,
}

impl DealArgs {
    /// The files at `paths`, which take the place of the options that make boards.
    pub fn pack(
        self,
        game: Option<Game>,
        paths: Vec<PathBuf>,
    ) -> Result<(Files, LevelOptions, Options)> {
        ensure!(game != Some(Game::Matrix), "levels belong to lianliankan, not to matrix");
        ensure!(
            self.preset.is_none(),
            "levels have their own sizes; leave out --preset, and pass its --outside or --gravity"
        );
        let mut levels = LevelOptions::default();
        for (option, text) in self
            .options
            .0
            .iter()
            .filter(|(option, _)| !["verdict", "unambiguous"].contains(&option.name))
        {
            ensure!(
                levels.set(option.name, text)?,
                "levels have their own shapes; leave out --{}",
                option.name
            );
        }
        Ok((args::files(self.reading, &self.rules, paths)?, levels, self.options.get()?))
    }

    pub fn options(&mut self, budget: u64) -> Result<Options> {
        if let Some((option, _)) = self.reading.0.first() {
            bail!("--{} says how to read levels; pass --levels too", option.name);
        }
        let mut base =
            self.preset.as_deref().map_or_else(|| Ok(Options::default()), Options::preset)?;
        if self.options.text("mask").is_some() {
            self.options.resolve("mask", |path| Ok(read_mask(Path::new(path))?.to_string()))?;
            (base.rows, base.cols) = (None, None);
        }
        Ok(self.options.over(Options { rules: self.rules.over(base.rules)?, budget, ..base })?)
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
        text.extend(families(game).map(|(name, purpose)| format!("  {name:9} {purpose}\n")));
        text += "\n";
    }
    text + "Examples:\n" + examples
}
