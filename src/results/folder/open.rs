//! Reads a results folder of any format, and checks that its files belong together.

use super::format_1;
use super::manifest::Manifest;
use super::saved::{OLD_STAGING, RUN, Resume, STAGING, Saved, State, TALLY, holds_run};
use crate::base::error::{Error, ErrorKind, OrIo, Result, ensure};
use std::path::Path;
use std::{fs, io};

impl Saved {
    pub fn read(dir: &Path) -> Result<Self> {
        Self::load(dir).map_err(|error| error.within(dir.display()))
    }

    fn load(dir: &Path) -> Result<Self> {
        let text = fs::read(dir.join(RUN))
            .or_io(|| "cannot read its run.json; name a folder that holds results")?;
        let manifest =
            Manifest::parse(&text).map_err(|error| error.within("cannot use its run.json"))?;
        let state = match fs::read(dir.join(TALLY)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !manifest.finished => State {
                run: manifest.identity.clone(),
                resume: Some(Resume::default()),
                ..State::default()
            },
            text => {
                let state = serde_json::from_slice(&text.or_io(|| "cannot read its tally.json")?);
                let damaged = |error| format!("its tally.json is damaged: {error}");
                state.map_err(|error| Error::new(ErrorKind::Damaged, damaged(error)))?
            }
        };
        let mut saved = Self { dir: dir.to_owned(), manifest, state };
        let Self { manifest, state, .. } = &saved;
        let is_own = (!manifest.finished || state.resume.is_none())
            && match manifest.format_version {
                1 => format_1::migrate(&mut saved)?,
                // A run that goes on from format 1 has the older tally until its first checkpoint.
                _ if state.run.is_empty()
                    && !manifest.finished
                    && !manifest.other_versions.is_empty() =>
                {
                    format_1::migrate(&mut saved)?
                }
                _ => {
                    state.run == manifest.identity
                        && (!manifest.finished || manifest.boards == state.tally.digest.text())
                }
            };
        ensure!(
            is_own,
            Damaged,
            "its tally.json belongs to another run; put its own back, or run it again"
        );
        // Before format 4, a tally did not say so.
        if saved.manifest.format_version < 4 && saved.manifest.chooses_verdicts() {
            saved.state.tally.selection.get_or_insert_default();
        }
        Ok(saved)
    }

    /// The run that resuming would go on with.
    pub fn latest(dir: &Path) -> Result<Option<Self>> {
        [dir.join(STAGING), dir.join(OLD_STAGING), dir.to_owned()]
            .iter()
            .find(|place| holds_run(place) || *place == dir && dir.join(RUN).exists())
            .map(|dir| Self::read(dir))
            .transpose()
    }
}
