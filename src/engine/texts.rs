//! Runs a request on one thread, with texts in the place of its files.

use super::feed::{Chunk, Feed, FeedStart, Streams, one_stream};
use super::source::feed_for;
use super::{Engine, Progress};
use crate::base::error::{OrIo, Result, bail, ensure};
use crate::input::{Audit, Context, NamedRules, Part, RULES_FILE, Reader, Syntax};
use crate::request::Request;
use crate::results::provenance::Provenance;
use crate::results::stats::tally::Tally;
use crate::results::summary::Summary;
use std::io::Read;
use std::path::PathBuf;

/// Gives the text of the file with some name, as UTF-8.
pub type OpenText<'a> = &'a dyn Fn(&str) -> Option<Box<dyn Read + Send>>;

/// Does what the request asks on this thread, and gets each of its files by calling `open`.
pub fn run_opened(engine: &mut Engine, request: &Request, open: OpenText) -> Result<Summary> {
    let request = request.clone().checked()?;
    run_parts(engine, &request, read(&request, open, &request.context(&engine.stop))?)
}

/// `parts` are the request's input.
pub fn run_parts(engine: &mut Engine, request: &Request, parts: Vec<Part>) -> Result<Summary> {
    let stop = engine.stop.clone();
    let mut feed = feed_for(engine, request, &stop, || Ok(parts))?;
    let start = FeedStart { shard: request.shard, done: 0, effort: request.task.effort() };
    let ((streams, mut progress), mut tally) = (feed.streams(start)?, Tally::default());
    engine.write(request.task.header_line().as_bytes())?;
    (engine.on_progress)(&progress);
    let highest_hash = (!request.is_random()).then(|| u64::MAX.into());
    let (worker, mut finished) = (engine.worker(&request.task, highest_hash.as_ref(), &stop), true);
    for load in streams.flatten() {
        let result = load().map(|chunk| worker.solve(chunk));
        // A stop cuts searches short, so what it came upon does not count.
        finished = !stop.is_requested();
        if !finished {
            break;
        }
        engine.record(&result?, &mut tally, &mut progress)?;
    }
    let (provenance, solved_now) = (Provenance::of(request), tally.boards());
    Ok(engine.conclude(Summary { tally, finished, provenance, dir: None, solved_now }))
}

/// One part for each of the request's files.
pub fn read(request: &Request, open: OpenText, context: &Context) -> Result<Vec<Part>> {
    let Some(input) = request.input() else { return Ok(Vec::new()) };
    ensure!(!input.check, Options, "`check` needs files");
    let part = |path: &PathBuf| {
        let source = path.to_string_lossy().into_owned();
        let Some(text) = open(&source) else { bail!(Options, "there is no text for {source}") };
        let rules_file = path.with_file_name(RULES_FILE).to_string_lossy().into_owned();
        let rules = open(&rules_file).map(|text| {
            let text = std::io::read_to_string(text).or_io(|| "cannot read it")?;
            NamedRules::of_rules_file(&text)
        });
        let rules = rules.transpose().map_err(|error| error.within(&rules_file))?;
        let mut reader =
            Reader::new(text, Syntax::of(path), &context.in_folder(rules.unwrap_or_default()));
        let (entries, notes) = (reader.by_ref().collect(), reader.take_notes());
        context.stop.check()?;
        Ok(Part { source, first: 1, entries, notes, ..Part::default() })
    };
    input.paths.iter().filter(|path| !path.ends_with(RULES_FILE)).map(part).collect()
}

/// Parts that have been read are a chunk each.
impl Feed for Vec<Part> {
    fn streams(&mut self, start: FeedStart) -> Result<(Streams<'_>, Progress)> {
        let (_, progress) = start.rest_of(self.iter().map(|part| part.entries.len() as u64).sum());
        let chunk = |part: Part| {
            let audit = Audit::of(std::slice::from_ref(&part));
            Chunk { audit, ..Chunk::of(0..part.entries.len() as u64, part) }
        };
        let loader = move |part: Part| move || Ok(chunk(part));
        Ok((one_stream(self.drain(..).map(loader)), progress))
    }
}
