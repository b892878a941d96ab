//! A folder of generated boards: numbered `.in` and `.ans` files, as a Kattis problem package has
//! them, or files of CSV or JSON.

use super::board_format::Frame;
use crate::Verdict;
use crate::base::error::{OrIo, Result};
use crate::input::files::rules_file::RulesChange;
use crate::lianliankan::Rules;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Takes boards in order. A file gets its name only when it is complete.
pub struct BoardFiles {
    dir: PathBuf,
    frame: Frame,
    count: u64,
    /// `None` puts them all in one file, which has no number.
    per_file: Option<u64>,
    added: u64,
    /// The files that are there already, and that these take the place of.
    replaced: Vec<String>,
    /// The numbered files that are there, and stay.
    pub others: u64,
    rules_change: Option<RulesChange>,
    /// An open file for each of the frame's extensions.
    open: Vec<BufWriter<File>>,
}

impl BoardFiles {
    /// Looks at the folder, and changes nothing. `rules` are present if the files cannot hold them.
    pub fn new(
        dir: &Path,
        frame: Frame,
        count: u64,
        per_file: Option<u64>,
        rules: Option<Rules>,
    ) -> Result<Self> {
        let (replaced, open) = (Vec::new(), Vec::new());
        let mut files = Self {
            dir: dir.to_owned(),
            frame,
            count,
            per_file,
            added: 0,
            replaced,
            others: 0,
            rules_change: None,
            open,
        };
        for entry in dir.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if files.will_write(&name) {
                files.replaced.push(name);
            } else if name.split_once('.').is_some_and(|(stem, extension)| {
                stem.parse::<u64>().is_ok() && frame.extensions().contains(&extension)
            }) {
                files.others += 1;
            }
        }
        let change = rules.map(|rules| RulesChange::to(rules, dir, |name| files.will_write(name)));
        files.rules_change = change.transpose()?.flatten();
        Ok(files)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The names of the files that it would replace.
    pub fn in_the_way(&self) -> Vec<String> {
        let rules_file = self.rules_change.as_ref().and_then(RulesChange::replaced);
        self.replaced.iter().cloned().chain(rules_file).collect()
    }

    /// Makes the folder, and sees that it can be written.
    pub fn start(&mut self) -> Result<()> {
        fs::create_dir_all(&self.dir).and_then(|()| self.open_next()).or_io(|| self.cannot_write())
    }

    /// Adds one board, given as its text. A format that has answers needs its verdict.
    pub fn add(&mut self, board: &[u8], verdict: Option<Verdict>) -> Result<()> {
        self.write(board, verdict).or_io(|| self.cannot_write())?;
        self.added += 1;
        if self.added.is_multiple_of(self.file_size()) || self.added == self.count {
            self.close()?;
            self.open_next().or_io(|| self.cannot_write())?;
        }
        Ok(())
    }

    fn write(&mut self, board: &[u8], verdict: Option<Verdict>) -> io::Result<()> {
        let is_first = self.added.is_multiple_of(self.file_size());
        let [boards, answers @ ..] = &mut self.open[..] else { return Ok(()) };
        boards.write_all(if is_first { "" } else { self.frame.between() }.as_bytes())?;
        boards.write_all(board)?;
        answers
            .iter_mut()
            .zip(verdict)
            .try_for_each(|(answers, verdict)| writeln!(answers, "{}", verdict.judge_line()))
    }

    /// Completes the last file, if fewer boards came than were planned.
    pub fn finish(&mut self) -> Result<()> {
        if self.added.is_multiple_of(self.file_size()) { Ok(()) } else { self.close() }
    }

    /// What has been written, in words.
    pub fn written(&self) -> String {
        let files = self.added.div_ceil(self.file_size());
        match (self.frame.extensions(), self.per_file) {
            ([extension], None) => self.name(1, extension),
            ([extension], _) => crate::base::text::counted(files, &format!(".{extension} file")),
            _ => format!("{} of .in and .ans files", crate::base::text::counted(files, "pair")),
        }
    }

    fn close(&mut self) -> Result<()> {
        let mut open = std::mem::take(&mut self.open);
        let Some(boards) = open.first_mut() else { return Ok(()) };
        let ended = boards.write_all(self.frame.tail().as_bytes());
        ended
            .and_then(|()| open.into_iter().try_for_each(|mut file| file.flush()))
            .or_io(|| self.cannot_write())?;
        if let Some(change) = self.rules_change.take() {
            // Boards of the old rules must not be left under the new ones, if this is interrupted.
            let removed =
                self.replaced.iter().try_for_each(|name| fs::remove_file(self.dir.join(name)));
            removed.or_io(|| self.cannot_write()).and_then(|()| change.apply())?;
        }
        let number = self.added.div_ceil(self.file_size());
        let rename = |extension: &&str| {
            fs::rename(self.draft(extension), self.dir.join(self.name(number, extension)))
        };
        self.frame.extensions().iter().try_for_each(rename).or_io(|| self.cannot_write())
    }

    /// Opens the next file, if there are boards to come.
    fn open_next(&mut self) -> io::Result<()> {
        if let boards @ 1.. = self.file_size().min(self.count - self.added) {
            let create = |extension: &&str| File::create(self.draft(extension)).map(BufWriter::new);
            self.open = self.frame.extensions().iter().map(create).collect::<io::Result<_>>()?;
            self.open[0].write_all(self.frame.head(boards).as_bytes())?;
        }
        Ok(())
    }

    fn file_size(&self) -> u64 {
        self.per_file.unwrap_or(self.count).max(1)
    }

    fn file_count(&self) -> u64 {
        self.count.div_ceil(self.file_size())
    }

    /// Numbers have leading zeros, so that the names sort.
    fn name(&self, number: u64, extension: &str) -> String {
        let digits = self.file_count().to_string().len().max(3);
        match self.per_file {
            Some(_) => format!("{number:0digits$}.{extension}"),
            None => format!("boards.{extension}"),
        }
    }

    fn will_write(&self, name: &str) -> bool {
        let number = name.split('.').next().and_then(|stem| stem.parse().ok()).unwrap_or(1);
        (1..=self.file_count()).contains(&number)
            && self.frame.extensions().iter().any(|extension| self.name(number, extension) == name)
    }

    fn draft(&self, extension: &str) -> PathBuf {
        self.dir.join(format!(".boardsift-{}-{extension}", std::process::id()))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write in {}; make room, or choose another `out`", self.dir.display())
    }
}

impl Drop for BoardFiles {
    fn drop(&mut self) {
        self.open.clear();
        for extension in self.frame.extensions() {
            let _ = fs::remove_file(self.draft(extension));
        }
    }
}
