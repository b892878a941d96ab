//! The sizes, cards and rules of real games.

use super::Options;
use crate::Error;
use crate::lianliankan::Rules;

/// A full board dealt four cards of a kind at a time, with outside links.
struct Preset {
    name: &'static str,
    rows: usize,
    cols: usize,
    kinds: usize,
    gravity: &'static str,
}

const fn preset(name: &'static str, rows: usize, cols: usize, kinds: usize) -> Preset {
    Preset { name, rows, cols, kinds, gravity: "none" }
}

const fn onet(name: &'static str, gravity: &'static str) -> Preset {
    Preset { gravity, ..preset(name, 9, 16, 36) }
}

const PRESETS: [Preset; 15] = [
    preset("shisen-6x14", 6, 14, 21),
    preset("shisen-8x18", 8, 18, 36),
    preset("shisen-9x16", 9, 16, 36),
    preset("shisen-12x24", 12, 24, 42),
    preset("shisen-14x26", 14, 26, 42),
    preset("shisen-16x30", 16, 30, 42),
    Preset { gravity: "down", ..preset("kshisen", 8, 18, 36) },
    onet("onet", "none"),
    onet("onet-1", "none"),
    onet("onet-2", "up"),
    onet("onet-3", "down"),
    onet("onet-4", "left"),
    onet("onet-5", "right"),
    onet("onet-6", "split-x"),
    onet("onet-7", "gather-x"),
];

/// The names that [`Options::preset`] takes.
pub fn presets() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|preset| preset.name)
}

impl Options {
    /// The options of a real game, such as `shisen-8x18`, `onet` or `kshisen`.
    ///
    /// ```
    /// let options = boardsift::generators::Options::preset("onet")?;
    /// assert_eq!((options.rows, options.cols), (Some(9.into()), Some(16.into())));
    /// # Ok::<(), boardsift::Error>(())
    /// ```
    pub fn preset(name: &str) -> Result<Self, Error> {
        let preset = PRESETS.iter().find(|preset| preset.name == name).ok_or_else(|| {
            let names = PRESETS.map(|preset| preset.name).join(", ");
            Error::options(format!("there is no preset {name:?}; choose from {names}"))
                .about("preset")
        })?;
        Ok(Self {
            rows: Some(preset.rows.into()),
            cols: Some(preset.cols.into()),
            kinds: Some(preset.kinds.into()),
            copies: Some(4),
            rules: Rules::new(true, preset.gravity.parse()?),
            ..Self::default()
        })
    }
}
