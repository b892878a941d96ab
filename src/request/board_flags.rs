//! The options that say which random boards are made, by their names and texts.

use crate::base::error::{Result, ensure};
use crate::generators::Options;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Those of [`Options`] and of its rules that were given, with any `preset` and `inside`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoardFlags(pub BTreeMap<String, String>);

impl BoardFlags {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The preset's options, or the default ones, changed by the other flags.
    pub fn options(&self) -> Result<Options> {
        let preset = self.0.get("preset").map(|name| Options::preset(name));
        let mut options = preset.transpose()?.unwrap_or_default();
        if self.has("mask") {
            (options.rows, options.cols) = (None, None);
        }
        for (name, text) in &self.0 {
            match name.as_str() {
                "preset" => {}
                "inside" => options.rules.outside &= text != "true",
                _ => {
                    let is_known = options.set(name, text)? || options.rules.set(name, text)?;
                    ensure!(is_known, Damaged, "there is no option {name:?}");
                }
            }
        }
        Ok(options)
    }
}
