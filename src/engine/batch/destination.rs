//! Where a driver's results go, and the plans that its settings make.

use super::plan::RunPlan;
use crate::base::error::{Result, bail, ensure};
use crate::request::{Request, Settings};
use crate::results::folder::saved::Saved;
use crate::results::folder::writer::IfExists;
use std::path::PathBuf;

/// The options that name a results folder, and say what becomes of one that is there.
#[derive(Clone, Default)]
pub struct Destination {
    /// The results folder.
    pub out: Option<PathBuf>,
    /// Without `out`, a survey gets a folder in this one, named for its game and seed.
    pub usual_parent: Option<PathBuf>,
    /// Replace results that are there.
    pub force: bool,
    /// Go on with them.
    pub resume: bool,
}

impl Destination {
    /// What `force` and `resume` come to.
    pub fn if_exists(&self) -> Result<IfExists> {
        ensure!(!self.force || !self.resume, Options, "give `force` or `resume`, not both");
        Ok(match (self.force, self.resume) {
            (true, _) => IfExists::Replace,
            (_, true) => IfExists::Resume,
            _ => IfExists::Refuse,
        })
    }

    /// A plan for each of the settings' requests. Without a seed they share that of the run to
    /// resume, or a fresh one.
    pub(crate) fn plans(&self, settings: &Settings) -> Result<Vec<RunPlan<'static>>> {
        let (mut requests, if_exists) = (settings.requests()?, self.if_exists()?);
        let has_subfolders = !settings.has("game") && requests[0].recipe().is_some();
        if let Some(first) =
            requests.first().filter(|request| request.is_random() && request.seed().is_none())
        {
            let seed = self.choose_seed(first, has_subfolders)?;
            requests.iter_mut().for_each(|request| request.set_seed(Some(seed)));
        }
        let plan = |request| {
            let out = self.folder(&request, has_subfolders);
            RunPlan::new(request, out, if_exists)
        };
        Ok(requests.into_iter().map(plan).collect())
    }

    fn choose_seed(&self, request: &Request, has_subfolders: bool) -> Result<u64> {
        if self.resume && self.out.is_none() {
            bail!(Options, "`resume` needs the `seed` or the `out` of the run to go on with");
        }
        if let Some(dir) = self.folder(request, has_subfolders).filter(|_| self.resume)
            && let Some(seed) = Saved::latest(&dir)?.and_then(|saved| saved.manifest.request.seed())
        {
            return Ok(seed);
        }
        ensure!(request.shard.is_none(), Options, "`shard` needs a `seed`, the same for all");
        Ok(crate::base::rng::fresh_seed())
    }

    fn folder(&self, request: &Request, has_subfolders: bool) -> Option<PathBuf> {
        let name = request.game().map_or("levels", |game| game.name());
        let shard = request.shard.map(|shard| format!("-shard-{}-of-{}", shard.index, shard.of));
        let usual = |seed| format!("{name}-{seed}{}", shard.unwrap_or_default());
        match &self.out {
            Some(dir) if has_subfolders => Some(dir.join(name)),
            Some(dir) => Some(dir.clone()),
            None => Some(self.usual_parent.as_ref()?.join(usual(request.seed()?))),
        }
    }
}
