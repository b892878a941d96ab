//! The commands that work on files and threads, each from its settings.

pub use crate::engine::batch::corpus::CorpusOutput;
pub use crate::engine::batch::destination::Destination;
pub use crate::engine::batch::files::load_filter;
pub use crate::input::files::looks_like_file_name;

use crate::Puzzle;
use crate::base::error::{Result, ensure};
use crate::base::rng::fresh_seed;
use crate::engine::Engine;
use crate::engine::batch::{CheckCounts, check, corpus, deal, files, report};
use crate::engine::deal::NamedDeal;
use crate::request::Settings;
use crate::results::folder::writer::IfExists;
use crate::results::summary::Summary;
use crate::results::tables::breakdown::Breakdown;
use crate::results::tables::value::Value;
use std::path::{Path, PathBuf};

/// Does `survey` or `solve`. Returns the seed too, if boards were drawn.
pub fn run(
    engine: &mut Engine,
    settings: &Settings,
    destination: &Destination,
) -> Result<(Summary, Option<u64>)> {
    let mut plans = destination.plans(settings)?;
    ensure!(plans.len() == 1, Options, "name a `game`, or `levels`");
    let plan = plans.remove(0);
    let seed = plan.request.seed();
    Ok((plan.run(engine)?, seed))
}

/// Does `generate`, and returns the seed and the boards. They are written
/// only if `output` names a folder.
pub fn generate(
    engine: &mut Engine,
    settings: &Settings,
    output: &CorpusOutput,
) -> Result<(u64, Vec<NamedDeal>)> {
    if output.out.is_none() {
        let mut request = settings.request()?;
        let seed = request.seed().unwrap_or_else(fresh_seed);
        request.set_seed(Some(seed));
        return Ok((seed, deal::deal_boards(engine, &request)?));
    }
    let (corpora, mut boards) = (corpus::plan_corpora(engine, settings, output)?, Vec::new());
    let seed = corpora[0].seed();
    let mut keep = |deal: &NamedDeal| boards.push(deal.clone());
    for planned in corpora {
        corpus::write_corpus(engine, planned, Some(&mut keep))?;
    }
    Ok((seed, boards))
}

/// As [`Engine::read`].
pub fn read(engine: &mut Engine, settings: &Settings) -> Result<Vec<(Puzzle, String)>> {
    files::read_boards(engine, &settings.request()?)
}

/// As [`Engine::check`].
pub fn check(
    engine: &mut Engine,
    settings: &Settings,
    budget: u64,
    on_row: impl FnMut(&[Value]) + Send,
) -> Result<CheckCounts> {
    check::check_rows(engine, &settings.request()?, budget, on_row)
}

/// Does `report`. There is a breakdown if there are columns to count `by`.
pub fn report(
    engine: &mut Engine,
    paths: &[PathBuf],
    out: Option<&Path>,
    if_exists: IfExists,
    by: Option<&[String]>,
) -> Result<(Summary, Option<Breakdown>)> {
    let summary = report::report(engine, paths, out, if_exists, by.unwrap_or_default())?;
    let count = |(dir, columns)| report::count_by(dir, columns, if_exists, &engine.stop);
    let breakdown = summary.dir().zip(by).map(count).transpose()?;
    Ok((summary, breakdown))
}
