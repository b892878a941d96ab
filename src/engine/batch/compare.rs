//! Goes through two runs of the same boards side by side.

use super::verdict_rows::VerdictRows;
use crate::base::error::{OrIo, Result, bail, ensure};
use crate::base::text::quoted;
use crate::engine::{Engine, Message};
use crate::input::files::is_same_path;
use crate::input::{Context, Entry};
use crate::results::folder::disk::{lock, rename, replace};
use crate::results::folder::saved::{PAGE, ensure_every_row, holds_run};
use crate::results::folder::writer::IfExists;
use crate::results::page::comparison::render;
use crate::results::replacing::ensure_may_replace;
use crate::results::stats::counts::slot;
use crate::results::stats::digest::hash_of;
use crate::results::stats::repeated_boards::{Copies, RepeatedBoards};
use crate::results::tables::comparison::Comparison;
use crate::results::tables::value::{Value, to_csv, to_line};
use crate::{Game, Puzzle, Verdict};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

const COUNTS: &str = "compare.csv";
const DIFFERENCES: &str = "differences.csv";
const CHANGED: &str = "changed.csv";
const COLUMNS: [&str; 3] = ["verdict", "source", "index"];

/// See [`Engine::compare`].
pub fn compare(
    engine: &mut Engine,
    before: &Path,
    after: &Path,
    out: Option<&Path>,
    if_exists: IfExists,
) -> Result<Comparison> {
    let Some(dir) = out else { return walk(engine, [before, after], |_| Ok(())) };
    let shown = dir.display();
    ensure!(!holds_run(dir), Occupied, "{shown} holds a run; choose another `out`");
    let _lock = lock(dir)?;
    let mut replaced = vec![COUNTS, DIFFERENCES, CHANGED, PAGE];
    replaced.retain(|name| dir.join(name).symlink_metadata().is_ok());
    for file in replaced.iter().map(|name| dir.join(name)) {
        let is_input = is_same_path(&file, before) || is_same_path(&file, after);
        ensure!(!is_input, Options, "{} is an input; choose another `out`", file.display());
    }
    ensure_may_replace(dir, &replaced, if_exists == IfExists::Replace, "")?;
    let (draft, cannot_write) =
        (dir.join(".boardsift-changed"), || format!("cannot write in {shown}"));
    let file = File::create(&draft);
    let mut changed = BufWriter::new(file.or_io(cannot_write)?);
    changed.write_all(&to_csv(Comparison::CHANGED_HEADER, [])).or_io(cannot_write)?;
    let walked =
        walk(engine, [before, after], |row| changed.write_all(&to_line(&row)).or_io(cannot_write));
    let written = changed.flush();
    drop(changed);
    let comparison = walked.inspect_err(|_| drop(fs::remove_file(&draft)))?;
    written
        .and_then(|()| rename(&draft, &dir.join(CHANGED)))
        .and_then(|()| replace(dir, COUNTS, &to_csv(Comparison::HEADER, comparison.counts())))
        .and_then(|()| {
            replace(
                dir,
                DIFFERENCES,
                &to_csv(Comparison::DIFFERENCES_HEADER, comparison.differences()),
            )
        })
        .and_then(|()| replace(dir, PAGE, render(&comparison).as_bytes()))
        .or_io(cannot_write)
        .map(|()| comparison)
}

/// Gives `on_change` the row of `changed.csv` for each board whose verdict differs.
fn walk(
    engine: &mut Engine,
    paths: [&Path; 2],
    mut on_change: impl FnMut(Vec<Value>) -> Result<()>,
) -> Result<Comparison> {
    let context = Context::new(Default::default(), Default::default(), engine.stop.clone());
    paths.iter().try_for_each(|path| ensure_every_row(path))?;
    let [first, second] = paths.map(|path| VerdictRows::open(path, &COLUMNS, &context));
    let (mut first, mut second) = (first?, second?);
    let runs = || first.saved.iter().chain(&second.saved);
    runs().try_for_each(|saved| saved.ensure_finished())?;
    let effects = runs().map(|saved| {
        let tally = &saved.state.tally;
        // At worst, every condition of an experiment has the same boards.
        let conditions = tally.conditions.len() as f64;
        tally
            .repeats(Copies::UnderAnyRules)
            .design_effect(Game::LianLianKan, tally.boards(), |_| true)
            .max(conditions)
    });
    let (names, design_effect) =
        (paths.map(|path| path.display().to_string()), effects.fold(1.0, f64::max));
    let mut comparison =
        Comparison { names: names.clone(), changes: Default::default(), design_effect };
    let refusal =
        format!("{} and {} do not have the same boards in the same order", names[0], names[1]);
    let mut samples = [RepeatedBoards::default(), RepeatedBoards::default()];
    for number in 1_u64.. {
        engine.stop.check()?;
        let (old, new) = match (first.next().transpose()?, second.next().transpose()?) {
            (Some(old), Some(new)) => (old, new),
            (None, None) => break,
            (old, _) => bail!(
                Mismatch,
                "{refusal}: {} ends before row {number}",
                names[usize::from(old.is_some())]
            ),
        };
        let (before, after) = (judged(&old, &first)?, judged(&new, &second)?);
        // The rules may differ, so boards that are not equal are compared as they print.
        let is_same = match (before, after) {
            (Some((a, _)), Some((b, _))) => a == b || a.to_string() == b.to_string(),
            _ => before.is_none() && after.is_none(),
        };
        ensure!(is_same, Mismatch, "{refusal}: they differ in row {number}");
        for (sample, entry) in samples.iter_mut().zip([&old, &new]) {
            if let Ok(puzzle @ Puzzle::LianLianKan(board, _)) = entry.puzzle() {
                sample.add(hash_of(puzzle, ""), board);
            }
        }
        let Some(((board, before), (_, after))) = before.zip(after) else { continue };
        comparison.changes.entry(before.game()).or_default()[slot(before)][slot(after)] += 1;
        if before != after {
            let source =
                Some(first.field(1)).filter(|source| !source.is_empty()).unwrap_or(&first.source);
            let index = Value::Count(first.field(2).parse().unwrap_or(number));
            on_change(vec![
                Value::text(source.to_owned()),
                index,
                Value::text(board.to_string()),
                Value::text(before.name()),
                Value::text(after.name()),
            ])?;
        }
    }
    let deals = comparison
        .changes
        .get(&Game::LianLianKan)
        .map_or(0, |changes| changes.as_flattened().iter().sum());
    for (rows, sample) in [&mut first, &mut second].into_iter().zip(samples) {
        // A folder of random boards knows exactly which of them are repeated.
        if !rows
            .saved
            .as_ref()
            .is_some_and(|saved| saved.manifest.runs().iter().all(|run| run.request.is_random()))
        {
            comparison.design_effect =
                comparison.design_effect.max(sample.design_effect(deals, Copies::UnderAnyRules));
        }
        for note in rows.take_notes() {
            (engine.on_message)(&Message::note(&rows.source, &note));
        }
    }
    Ok(comparison)
}

/// The last row's board and verdict, unless it says that it is invalid.
fn judged<'e>(entry: &'e Entry, rows: &VerdictRows) -> Result<Option<(&'e Puzzle, Verdict)>> {
    let (word, line, source) = (rows.field(0), entry.line, &rows.source);
    let puzzle = match entry.puzzle() {
        _ if word.eq_ignore_ascii_case("invalid") => return Ok(None),
        Ok(puzzle) => puzzle,
        Err(invalid) => bail!(Board, "{source}:{line}: {}", invalid.message),
    };
    match Verdict::named(word).filter(|verdict| verdict.game() == puzzle.game()) {
        Some(verdict) => Ok(Some((puzzle, verdict))),
        None => bail!(
            Board,
            "{source}:{line}: found {}, expected a verdict of {}",
            quoted(word),
            puzzle.game().title()
        ),
    }
}
