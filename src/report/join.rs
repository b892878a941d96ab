//! Makes one results folder out of several: the shards of a run, or different runs.

use super::folder::{Earlier, Folder};
use super::manifest::{Manifest, Shard};
use super::saved::{Saved, holds_run};
use super::tally::Tally;
use crate::text::say;
use crate::{Game, stop};
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

/// A folder and what it says of itself. Tallies are read one at a time, later.
type Member = (PathBuf, Manifest);

/// The results folders that `dirs` name: each one itself, or else the ones directly in it.
pub fn find(dirs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for dir in dirs {
        let entries = dir
            .read_dir()
            .with_context(|| format!("cannot open {}; name a results folder", dir.display()))?;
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

/// Writes the joined folder, after checking that its parts belong together.
pub fn join(dirs: &[PathBuf], out: &Path, earlier: Earlier) -> Result<Tally> {
    let mut members = Vec::new();
    let mut has_rows = true;
    for dir in dirs {
        let saved = Saved::read(dir)?;
        saved.ensure_finished()?;
        if saved.state.bytes > 0 && !saved.rows_path().exists()
            || saved.state.bytes == 0 && saved.manifest.task.verdicts
        {
            say(format!(
                "note: {} is missing, so only the statistics are joined",
                saved.rows_path().display()
            ));
            has_rows = false;
        } else {
            saved.rows()?;
        }
        members.push((saved.dir, saved.manifest));
    }
    let (order, manifest) = arrange(members)?;

    let (mut folder, _) = Folder::open(out, &manifest, earlier)?;
    if has_rows {
        folder.start_rows()?;
    }
    let mut tally = Tally::default();
    for dir in order {
        ensure!(!stop::requested(), "interrupted; run it again with --force");
        let saved = Saved::read(&dir)?;
        if has_rows {
            io::copy(&mut BufReader::with_capacity(1 << 18, saved.rows()?), &mut folder)
                .with_context(|| {
                    format!("cannot copy the rows of {} to {}", dir.display(), out.display())
                })?;
        }
        tally.merge(&saved.state.tally);
    }
    folder.close(&tally, true)?;
    Ok(tally)
}

/// The folders in the order of their rows, and the manifest of the whole.
fn arrange(members: Vec<Member>) -> Result<(Vec<PathBuf>, Manifest)> {
    let (shards, wholes): (Vec<Member>, Vec<Member>) =
        members.into_iter().partition(|(_, run)| run.shard.is_some());
    let (mut order, mut runs) = (Vec::new(), Vec::new());
    // A survey of both games shards each of them; `solve` names no game.
    for game in Game::ALL.map(|game| Some(game.name())).into_iter().chain([None]) {
        let mut set: Vec<&Member> =
            shards.iter().filter(|(_, run)| run.setting("game") == game).collect();
        set.sort_by_key(|(_, run)| run.shard.map(|shard| shard.index));
        if let Some((dir, _)) = set.first() {
            runs.push((dir.clone(), whole_of(&set)?));
            order.extend(set.iter().map(|(dir, _)| dir.clone()));
        }
    }
    for (dir, manifest) in wholes {
        runs.extend(manifest.runs().iter().map(|run| (dir.clone(), run.clone())));
        order.push(dir);
    }
    for (index, run) in runs.iter().enumerate() {
        runs[..index].iter().try_for_each(|earlier| ensure_joinable(earlier, run))?;
    }
    let mut runs: Vec<Manifest> = runs.into_iter().map(|(_, run)| run).collect();
    Ok((order, if runs.len() == 1 { runs.remove(0) } else { Manifest::of_join(runs) }))
}

/// The manifest of the plain run that these shards, sorted by index, make up.
fn whole_of(shards: &[&Member]) -> Result<Manifest> {
    let (first_dir, first) = shards[0];
    let index = |run: &Manifest| run.shard.map_or(0, |shard| shard.index);
    let of = first.shard.map_or(0, |shard| shard.of);
    for (dir, run) in shards {
        let its_count = run.shard.map_or(0, |shard| shard.of);
        let (dir, first_dir) = (dir.display(), first_dir.display());
        ensure!(
            its_count == of,
            "{dir} is one of {its_count} shards, but {first_dir} is one of {of}; give the shards of one run"
        );
        let same = Manifest { shard: run.shard, ..first.clone() }.ensure_same_work(run);
        same.with_context(|| format!("{dir} is not a shard of the same run as {first_dir}"))?;
    }
    if let Some([(a, run), (b, _)]) =
        shards.windows(2).find(|pair| index(&pair[0].1) == index(&pair[1].1))
    {
        bail!(
            "shard {}/{of} is given twice, as {} and {}; leave one out",
            index(run),
            a.display(),
            b.display()
        );
    }
    let is_given =
        |wanted: &u64| shards.binary_search_by_key(wanted, |(_, run)| index(run)).is_ok();
    let missing: Vec<String> = (1..=of)
        .filter(|wanted| !is_given(wanted))
        .take(10)
        .map(|index| Shard { index, of }.to_string())
        .collect();
    ensure!(
        missing.is_empty(),
        "{} of {of} shards missing ({}); run and name them too",
        of - shards.len() as u64,
        missing.join(", ")
    );
    let mut whole = Manifest { shard: None, ..first.clone() };
    whole.input.iter_mut().for_each(|input| input.digest = None);
    Ok(whole.with_command())
}

fn ensure_joinable((first_dir, first): &Member, (second_dir, second): &Member) -> Result<()> {
    let both = format!("cannot join {} and {}", first_dir.display(), second_dir.display());
    let same_boards = (first.seed, &first.generator, &first.input, first.rules)
        == (second.seed, &second.generator, &second.input, second.rules);
    ensure!(
        !same_boards,
        "{both}: they hold the same boards, which would count twice; leave one out"
    );
    let is_matrix = |run: &Manifest| run.setting("game") == Some(Game::Matrix.name());
    ensure!(
        first.rules == second.rules || is_matrix(first) || is_matrix(second),
        "{both}: their rules differ; report each by itself"
    );
    ensure!(
        first.task.columns == second.task.columns,
        "{both}: their --with columns differ; report each by itself"
    );
    ensure!(
        first.task.verdicts == second.task.verdicts,
        "{both}: only one has --no-verdicts; report each by itself"
    );
    Ok(())
}
