//! A request with the place for its results, and getting it ready to run.

use super::files::list;
use super::rereading::ensure_read_alike;
use super::run::Run;
use crate::base::error::{Result, bail};
use crate::engine::Engine;
use crate::engine::feed::{Feed, GivenBoards};
use crate::engine::source::feed_for;
use crate::lianliankan::Holes;
use crate::request::Request;
use crate::results::folder::inputs::ensure_outside;
use crate::results::folder::manifest::Manifest;
use crate::results::folder::saved::Saved;
use crate::results::folder::writer::{FolderLock, IfExists};
use crate::results::summary::Summary;
use std::path::{Path, PathBuf};

pub struct RunPlan<'a> {
    pub request: Request,
    /// The caller's own boards, which no request can describe.
    pub given: Option<GivenBoards<'a>>,
    /// The results folder.
    pub out: Option<PathBuf>,
    pub if_exists: IfExists,
}

impl<'a> RunPlan<'a> {
    pub fn new(request: Request, out: Option<PathBuf>, if_exists: IfExists) -> Self {
        Self { request, given: None, out, if_exists }
    }

    pub fn run(self, engine: &mut Engine) -> Result<Summary> {
        self.open(engine)?.finish(engine)
    }

    /// Checks it and takes its folder, but solves nothing.
    pub fn open(self, engine: &mut Engine) -> Result<Run<'a>> {
        let Self { request, given, out, if_exists } = self;
        let (mut request, stop) = (request.checked()?, engine.stop.child());
        let resumes = if_exists == IfExists::Resume;
        if let Some(dir) = out.as_ref().filter(|_| resumes) {
            inherit_filled_gaps(&mut request, dir)?;
        }
        let Request { shard, compress, .. } = request;
        let mut files = list(engine, &request, &stop)?;
        let skips_boards = resumes || shard.is_some();
        if resumes && out.is_none() {
            bail!(Options, "`resume` needs the `out` of the run to go on with");
        } else if compress && out.is_none() {
            bail!(Options, "`compress` is for a results folder; pass `out`");
        } else if skips_boards && given.is_some() {
            bail!(Options, "`resume` and `shard` need files or a generator");
        } else if files.has_stream && (skips_boards || files.plan.check) {
            let advice = "save the input first";
            bail!(Options, "`check`, `resume` and `shard` need files, not a stream; {advice}");
        }
        if let Some(dir) = &out {
            ensure_outside(&files.listing.files, dir, &Manifest::new(request.clone()))?;
        }
        let mut inputs = None;
        if let (Some(dir), Some(input)) = (&out, request.source.input_mut()) {
            let stamps = files.stamp(if resumes { Saved::latest(dir)? } else { None })?;
            input.digest = (!files.has_stream).then(|| stamps.digest());
            input.filtered = (!files.has_stream).then(|| files.digest_of_filtered()).flatten();
            inputs = Some(stamps);
        }
        let skipped = files.skipped_files();
        let mut feed: Box<dyn Feed> = match given {
            Some(given) => Box::new(given),
            None if request.is_random() => feed_for(engine, &request, &stop, || files.parts())?,
            None => Box::new(files),
        };
        // A folder is made only now, once there is something to put in it.
        let lock = out.map(|dir| FolderLock::new(&dir, if_exists)).transpose()?;
        let manifest = Manifest::new(request);
        if let Some(saved) = lock.as_ref().and_then(|lock| lock.saved.as_ref())
            && !saved.manifest.finished
            && manifest.ensure_same_work(&saved.manifest).is_ok()
        {
            ensure_read_alike(saved, &mut *feed).map_err(|error| error.within("cannot resume"))?;
        }
        Ok(Run { skipped, ..Run::new(feed, manifest, lock, inputs, stop)? })
    }
}

/// A run of a release that had no holes has `fill`, though its command does not say so.
fn inherit_filled_gaps(request: &mut Request, dir: &Path) -> Result<()> {
    if let Some(holes @ None) = request.holes_mut()
        && let Some(mut saved) = Saved::latest(dir)?
        && let Some(stored) = saved.manifest.request.holes_mut()
    {
        *holes = stored.filter(|&sort| sort == Holes::Fill);
    }
    Ok(())
}
