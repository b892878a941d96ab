//! `inputs.csv`: the files that a run read, so that resuming can tell whether they have changed.

use super::folder::Folder;
use super::rows::field;
use super::saved::{FILES, INPUTS};
use crate::corpus::File;
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// Refuses a results folder that would overwrite one of the inputs.
pub fn ensure_outside(files: &[File], dir: &Path) -> Result<()> {
    let targets: Vec<_> =
        FILES.iter().filter_map(|name| dir.join(name).canonicalize().ok()).collect();
    let is_target =
        |file: &&File| file.path.canonicalize().is_ok_and(|path| targets.contains(&path));
    match files.iter().filter(|_| !targets.is_empty()).find(is_target) {
        Some(file) => bail!(
            "{} is an input, and the results would overwrite it; choose another --out",
            file.path.display()
        ),
        None => Ok(()),
    }
}

/// Writes the list. When resuming, checks the list that is there instead.
pub fn record(files: &[File], folder: &Folder, resuming: bool) -> Result<()> {
    let rows = files.par_chunks(256).map(|files| files.iter().flat_map(row).collect::<Vec<u8>>());
    let list = [vec![b"source,bytes,modified\n".to_vec()], rows.collect()].concat().concat();
    let Some(earlier) = std::fs::read(folder.path(INPUTS)).ok().filter(|_| resuming) else {
        return folder.write_file(INPUTS, &list);
    };
    let lines =
        |list: &[u8]| String::from_utf8_lossy(list).lines().map(str::to_owned).collect::<Vec<_>>();
    let (then, now) = (lines(&earlier), lines(&list));
    let at = then.iter().zip(&now).take_while(|(a, b)| a == b).count();
    let name = |line: &String| line.rsplitn(3, ',').last().unwrap_or_default().to_owned();
    let is_in =
        |lines: &[String], line: &String| lines.iter().any(|other| name(other) == name(line));
    let difference = match (then.get(at), now.get(at)) {
        (Some(old), _) if !is_in(&now, old) => format!("{} is gone", name(old)),
        (_, Some(new)) if !is_in(&then, new) => format!("{} is new", name(new)),
        (old, new) => format!("{} has changed", old.or(new).map(name).unwrap_or_default()),
    };
    ensure!(
        then == now,
        "cannot resume: {difference} since the run began; start again with --force"
    );
    Ok(())
}

/// A file that cannot be read has no size or time, and will get an `invalid` row.
fn row(file: &File) -> Vec<u8> {
    let stamp = file
        .path
        .metadata()
        .ok()
        .and_then(|it| Some((it.len(), it.modified().ok()?.duration_since(UNIX_EPOCH).ok()?)));
    let mut row = field(&file.path.to_string_lossy());
    let _ = match stamp {
        Some((bytes, time)) => {
            writeln!(row, ",{bytes},{}.{:09}", time.as_secs(), time.subsec_nanos())
        }
        None => writeln!(row, ",,"),
    };
    row
}
