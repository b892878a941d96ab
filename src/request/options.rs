//! The options that say how many boards a run takes, from where, and how it stores them.

use super::variation::Variation;
use super::{Difficulty, Shard};
use crate::base::error::Result;
use crate::base::parameters::{Paths, Setting, parameters};
use crate::generators::presets;
use std::path::PathBuf;

parameters! {
    /// [`Settings`](super::Settings) turns these into a request's source and its storage.
    pub struct RunOptions {
        /// The number of boards: of each condition with `vary`, and of each shape with `levels` (default: survey takes
        /// 100000 boards or 1000 deals, and generate 10 boards or 1 deal).
        count: Option<u64> = None => "count" "N",
        /// Instead of `count`: enough boards for the overall 95% intervals to have at most this
        /// half-width, such as 0.001.
        precision: Option<f64> = None => "precision" "SHARE",
        /// Board i depends on this, the options and i alone (default: a fresh one, which is printed).
        seed: Option<u64> = None => "seed" "S",
        /// A real game's size, cards and rules; other flags override it.
        preset: Option<Preset> = None => "preset" "NAME" LianLianKan,
        /// Survey each of these values in turn, as kinds=10-50:2 or gravity=none,down; up to three
        /// times, for every combination. The name is rows, cols, kinds, cards, copies, dealer, outside,
        /// gravity, preset, family, walls or phones.
        varied: Vec<Variation> = Vec::new() => "vary" "NAME=VALUES",
        /// Aim at this share of games in which a player gets stuck; 0.1-0.9 rises from the first
        /// board to the last.
        difficulty: Option<Difficulty> = None => "difficulty" "SHARE" LianLianKan,
        /// Give no two boards that differ only by the names of their kinds and a symmetry of the rules.
        is_unique: bool = false => "unique" "",
        /// Deal a game's own levels, from these files and folders.
        levels: Paths = Paths::default() => "levels" "PATH",
        /// Deal each position's own cards again over its own cells.
        reshuffle: Vec<PathBuf> = Vec::new() => "reshuffle" "PATH",
        /// With `format=json`, write each cell with the id that its level has for it.
        keeps_values: bool = false => "keep-values" "",
        /// Keep links inside, as the published POJ solution does. That is the default, so it is for
        /// overruling a preset, or with `override` a board's own rule.
        inside: bool = false => "inside" "" LianLianKan,
        /// Let the rules that are given here win over the files' own.
        overrides: bool = false => "override" "",
        /// Compare with the .ans or .out file beside each file.
        check: bool = false => "check" "",
        /// Write verdicts.csv.zst in place of verdicts.csv.
        compress: bool = false => "compress" "",
        /// Do only part I of N; boardsift report joins the parts.
        shard: Option<Shard> = None => "shard" "I/N",
    }
}

/// The name of a preset. [`Options::preset`](crate::generators::Options::preset) refuses an unknown one.
#[derive(PartialEq)]
pub struct Preset(pub String);

impl Setting for Preset {
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }

    fn show(&self) -> String {
        self.0.clone()
    }

    fn choices() -> Vec<(&'static str, &'static str)> {
        presets().map(|name| (name, "")).collect()
    }
}
