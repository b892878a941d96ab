//! Runs a request on one thread, with texts in the place of its files.

use super::feed::{Chunk, Feed, Generated, Start, Streams, one_stream};
use super::survey::Surveyed;
use super::{Engine, Progress, Request, Summary};
use crate::Stop;
use crate::error::{OrIo, Result, bail, ensure};
use crate::reading::{Audit, Context, NamedRules, Part, RULES_FILE, Reader, Syntax, decoded};
use crate::stats::tally::Tally;
use crate::task::Column;
use std::io::{Cursor, Read};
use std::path::PathBuf;

/// Gives the text of the file with some name, as UTF-8.
pub type Open<'a> = &'a dyn Fn(&str) -> Option<Box<dyn Read + Send>>;

impl Engine<'_> {
    /// Does what the request asks, on this thread. `texts` has the name and the contents of each
    /// file that the request names. The extension of a name counts as it does for a file.
    pub fn run_texts(&mut self, request: &Request, texts: &[(&str, &str)]) -> Result<Summary> {
        let text = |name: &str| texts.iter().find(|text| text.0 == name).map(|it| it.1.to_owned());
        self.run_opened(request, &|name| Some(decoded(Cursor::new(text(name)?))))
    }

    /// The same, with each file had by calling `open`.
    #[doc(hidden)]
    pub fn run_opened(&mut self, request: &Request, open: Open) -> Result<Summary> {
        let request = request.clone().checked()?;
        self.run_parts(&request, read(&request, open, &request.context(&self.stop))?)
    }

    /// `parts` are the request's input.
    pub(super) fn run_parts(&mut self, request: &Request, parts: Vec<Part>) -> Result<Summary> {
        let stop = self.stop.clone();
        let mut feed = self.feed(request, &stop, || Ok(parts))?;
        let start = Start { shard: request.shard, done: 0, effort: request.task.effort() };
        let ((streams, mut progress), mut tally) = (feed.streams(start)?, Tally::default());
        self.write(request.task.header_line().as_bytes())?;
        (self.on_progress)(&progress);
        let highest_hash = (!request.is_random()).then(|| u64::MAX.into());
        let (worker, mut finished) =
            (self.worker(&request.task, highest_hash.as_ref(), &stop), true);
        for load in streams.flatten() {
            let result = load().map(|chunk| worker.solve(chunk));
            // A stop cuts searches short, so what it came upon does not count.
            finished = !stop.is_requested();
            if !finished {
                break;
            }
            self.record(&result?, &mut tally, &mut progress)?;
        }
        let (method, solved_now) = (request.method(), tally.boards());
        Ok(self.conclude(Summary { tally, finished, method, dir: None, solved_now }))
    }

    /// The boards of a request, whose input is had by calling `read`.
    pub(crate) fn feed(
        &mut self,
        request: &Request,
        stop: &Stop,
        read: impl FnOnce() -> Result<Vec<Part>>,
    ) -> Result<Box<dyn Feed>> {
        if !request.is_random() {
            ensure!(request.shard.is_none(), Options, "`shard` needs files or a generator");
            return Ok(Box::new(read()?));
        }
        let (seed, count) = request.seed_and_count()?;
        Ok(match request.generator()? {
            Some(mut generator) => {
                generator.stop_on(stop.clone());
                Box::new(Generated { generator, count })
            }
            None => {
                let has_solutions = request
                    .task
                    .columns
                    .iter()
                    .any(|it| matches!(it, Column::Solution | Column::Proof));
                let parts = read()?;
                Box::new(Surveyed {
                    audit: Audit::of(&parts),
                    pack: self.make_pack(parts, request)?,
                    count,
                    seed,
                    has_solutions,
                })
            }
        })
    }
}

/// One part for each of the request's files.
pub fn read(request: &Request, open: Open, context: &Context) -> Result<Vec<Part>> {
    let Some(input) = &request.input else { return Ok(Vec::new()) };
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
    fn streams(&mut self, start: Start) -> Result<(Streams<'_>, Progress)> {
        let (_, progress) = start.rest_of(self.iter().map(|part| part.entries.len() as u64).sum());
        let chunk = |part: Part| {
            let audit = Audit::of(std::slice::from_ref(&part));
            Chunk { audit, ..Chunk::of(0..part.entries.len() as u64, part) }
        };
        let loader = move |part: Part| move || Ok(chunk(part));
        Ok((one_stream(self.drain(..).map(loader)), progress))
    }
}
