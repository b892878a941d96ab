//! Makes one results folder out of several: the shards of a run, or different runs.

use super::inputs::Inputs;
use super::manifest::Manifest;
use super::pooled_levels::PooledLevels;
use super::saved::{INPUTS, Saved, holds_run};
use super::writer::{FolderLock, IfExists};
use crate::base::error::{OrIo, Result, bail, ensure};
use crate::request::Shard;
use crate::results::provenance::Provenance;
use crate::results::stats::digest::Digest;
use crate::results::stats::gates::Gates;
use crate::results::stats::tally::Tally;
use crate::{Game, Stop};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

/// A folder and what it says of itself. Tallies are read one at a time, later.
type Member = (PathBuf, Manifest);

/// The results folders that `dirs` name: each one itself, or else the ones directly in it.
pub fn find(dirs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for dir in dirs {
        let entries = dir
            .read_dir()
            .or_io(|| format!("cannot open {}; name a results folder", dir.display()))?;
        let mut inner: Vec<PathBuf> =
            entries.flatten().map(|entry| entry.path()).filter(|path| holds_run(path)).collect();
        inner.retain(|path| {
            path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        inner.sort();
        if holds_run(dir) || inner.is_empty() {
            found.push(dir.clone())
        } else {
            found.extend(inner)
        }
    }
    Ok(found)
}

/// Writes the joined folder, after checking that its parts belong together. Returns its tally, and
/// how it was made.
pub fn join(
    dirs: &[PathBuf],
    (out, if_exists): (&Path, IfExists),
    stop: &Stop,
    mut note: impl FnMut(String),
) -> Result<(Tally, Provenance)> {
    let mut members = Vec::new();
    let (mut has_rows, mut pooled) = (true, PooledLevels::default());
    for dir in dirs {
        let saved = Saved::read(dir)?;
        saved.ensure_finished()?;
        if saved.state.bytes > 0 && !saved.rows_path().exists()
            || saved.state.bytes == 0 && !saved.manifest.request.task.no_verdicts
        {
            let path = saved.rows_path();
            note(format!("{} is missing, so only the statistics are joined", path.display()));
            has_rows = false;
        } else {
            saved.rows()?;
        }
        pooled.check(&saved)?;
        members.push((saved.dir, saved.manifest));
    }
    let compress = members.iter().any(|(_, run)| run.request.compress);
    let (order, mut manifest, inputs) = arrange(members)?;
    manifest.request.compress = compress;

    let mut claim = FolderLock::new(out, if_exists)?;
    claim.can_resume = false;
    let (mut folder, _) = claim.open(Manifest { finished: false, ..manifest })?;
    inputs.iter().try_for_each(|inputs| folder.write_file(INPUTS, &inputs.to_csv()))?;
    if has_rows {
        folder.start_rows()?;
    }
    let mut tally = Tally::default();
    for dir in order {
        stop.check()?;
        let mut saved = Saved::read(&dir)?;
        if has_rows {
            let mut rows = BufReader::with_capacity(1 << 18, saved.rows()?);
            while let some @ [_, ..] =
                rows.fill_buf().or_io(|| format!("cannot read the rows of {}", dir.display()))?
            {
                let length =
                    stop.check().and_then(|()| folder.append(some, &[])).map(|()| some.len())?;
                rows.consume(length);
            }
        }
        pooled.renumber(&mut saved);
        tally.merge(&saved.state.tally);
    }
    folder.manifest.version_caveat().into_iter().for_each(note);
    let provenance = folder.manifest.provenance();
    folder.close(&tally, true)?;
    Ok((tally, provenance))
}

/// The folders in the order of their rows, the manifest of the whole, and the files that it read.
fn arrange(members: Vec<Member>) -> Result<(Vec<PathBuf>, Manifest, Option<Inputs>)> {
    let (shards, others): (Vec<Member>, Vec<Member>) =
        members.into_iter().partition(|(_, run)| run.request.shard.is_some());
    let (mut order, mut wholes) = (Vec::new(), Vec::new());
    // A survey of both games shards each of them; a run over files names no game.
    for game in Game::ALL.map(Some).into_iter().chain([None]) {
        let mut set: Vec<&Member> =
            shards.iter().filter(|(_, run)| run.request.game() == game).collect();
        set.sort_by_key(|(_, run)| run.request.shard.map(|shard| shard.index));
        if let Some((dir, _)) = set.first() {
            wholes.push((dir.clone(), whole_of(&set)?));
            order.extend(set.iter().map(|(dir, _)| dir.clone()));
        }
    }
    order.extend(others.iter().map(|(dir, _)| dir.clone()));
    wholes.extend(others);

    let (mut runs, mut inputs): (Vec<Member>, Option<Inputs>) = Default::default();
    for (dir, whole) in &wholes {
        for run in whole.runs() {
            let run = (dir.clone(), run.clone());
            runs.iter().try_for_each(|earlier| ensure_joinable(earlier, &run))?;
            runs.push(run);
        }
        if let Some(file) =
            Inputs::read(dir)?.and_then(|own| inputs.get_or_insert_default().pool(own))
            && !whole.has_levels()
        {
            bail!(
                Mismatch,
                "cannot join {}: another run read {file} too, so the same boards would count twice; leave one out",
                dir.display()
            );
        }
    }
    let mut runs: Vec<Manifest> = runs.into_iter().map(|(_, run)| run).collect();
    let mut manifest =
        if runs.len() == 1 { runs.remove(0).upgraded() } else { Manifest::of_join(runs) };
    wholes.iter().for_each(|(_, whole)| manifest.record_solver_versions(whole));
    Ok((order, manifest, inputs))
}

/// Fails unless the shard `run` is of the same run as the shard `first`.
fn ensure_same_run((first_dir, first): &Member, (dir, run): &Member) -> Result<()> {
    // Each retried shard had a first run of its own.
    let mut expected = first.clone();
    (expected.request.shard, expected.retry_of) = (run.request.shard, run.retry_of.clone());
    expected.ensure_same_work(run)?;
    ensure!(
        first.has_solver_of(run) || !first.has_chosen_boards(),
        Mismatch,
        "the solvers of two versions chose their boards; run all the shards with one version"
    );
    let digest = |run: &Manifest| run.request.input().map(|input| input.digest.clone());
    if first.format_version == run.format_version {
        ensure!(digest(first) == digest(run), Mismatch, "it has other input");
    } else if let (Some(ours), Some(theirs)) = (Inputs::read(dir)?, Inputs::read(first_dir)?)
        && let Some(difference) = ours.difference_from(&theirs)
    {
        bail!(Mismatch, "{difference}");
    }
    Ok(())
}

/// The manifest of the plain run that these shards, sorted by index, make up.
fn whole_of(shards: &[&Member]) -> Result<Manifest> {
    let (first_dir, first) = shards[0];
    let index = |run: &Manifest| run.request.shard.map_or(0, |shard| shard.index);
    let of = first.request.shard.map_or(0, |shard| shard.of);
    for member @ (dir, run) in shards {
        let its_count = run.request.shard.map_or(0, |shard| shard.of);
        let (dir, first_dir) = (dir.display(), first_dir.display());
        ensure!(
            its_count == of,
            Mismatch,
            "{dir} is one of {its_count} shards, but {first_dir} is one of {of}; give the shards of one run"
        );
        ensure_same_run(shards[0], member).map_err(|error| {
            error.within(format!("{dir} is not a shard of the same run as {first_dir}"))
        })?;
    }
    if let Some([(a, run), (b, _)]) =
        shards.windows(2).find(|pair| index(&pair[0].1) == index(&pair[1].1))
    {
        let (index, a, b) = (index(run), a.display(), b.display());
        bail!(Mismatch, "shard {index}/{of} is given twice, as {a} and {b}; leave one out");
    }
    let is_given =
        |wanted: &u64| shards.binary_search_by_key(wanted, |(_, run)| index(run)).is_ok();
    let missing = (1..=of).filter(|wanted| !is_given(wanted)).map(|index| Shard { index, of });
    let named = Vec::from_iter(missing.take(10).map(|shard| shard.to_string())).join(", ");
    let count = of - shards.len() as u64;
    ensure!(
        count == 0,
        Mismatch,
        "{count} of {of} shards missing ({named}); run and name them too"
    );
    let mut whole = first.clone();
    (whole.request.shard, whole.retry_of) = (None, None);
    shards.iter().for_each(|(_, run)| whole.record_solver_versions(run));
    let mut digest = Digest::default();
    shards.iter().for_each(|(_, run)| digest.merge(Digest::from_text(run.boards.as_deref())));
    whole.boards = digest.text();
    // Format 1 kept another sort of digest, and only for shards.
    if let (Some(input), 1) = (whole.request.source.input_mut(), first.format_version) {
        input.digest = None;
    }
    Ok(whole)
}

fn ensure_joinable((first_dir, first): &Member, (second_dir, second): &Member) -> Result<()> {
    let (ours, theirs, alone) = (&first.request, &second.request, "report each by itself");
    let has_matrix = [ours.game(), theirs.game()].contains(&Some(Game::Matrix));
    let gates = [ours, theirs].map(|request| request.level_options().map(Gates::of));
    let overrides = [ours, theirs].map(|request| request.input().and_then(|input| input.overrides));
    let problem = if ours.experiment() != theirs.experiment() {
        format!("their conditions differ; {alone}")
    } else if first.repeats_boards_of(second) {
        "they can hold the same boards, which would count twice; leave one out, or give it another `seed`".to_owned()
    } else if (ours.rules != theirs.rules || overrides[0] != overrides[1]) && !has_matrix {
        format!("their rules differ; {alone}")
    } else if gates[0] != gates[1] {
        format!("their `levels` or their gates differ; {alone}")
    } else if let Some(name) = ours.task.option_against_pooling(&theirs.task) {
        format!("their `{name}` differs; {alone}")
    } else {
        return Ok(());
    };
    bail!(Mismatch, "cannot join {} and {}: {problem}", first_dir.display(), second_dir.display())
}
