//! Numbered `.in` and `.ans` files, as a Kattis problem package has them.

use crate::{Game, Verdict};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 2] = ["in", "ans"];

/// Takes boards in order. A pair of files gets its name only when it is complete.
pub struct TestFiles {
    dir: PathBuf,
    game: Game,
    count: u64,
    per_file: u64,
    added: u64,
    open: Option<[BufWriter<File>; 2]>,
}

impl TestFiles {
    pub fn new(dir: &Path, game: Game, count: u64, per_file: u64, overwrite: bool) -> Result<Self> {
        let mut files = Self { dir: dir.to_owned(), game, count, per_file, added: 0, open: None };
        fs::create_dir_all(dir)
            .and_then(|()| files.start())
            .with_context(|| files.cannot_write())?;
        for path in dir.read_dir()?.flatten().map(|entry| entry.path()).filter(|_| !overwrite) {
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
            let is_ours = |number: u64| {
                number <= count.div_ceil(per_file)
                    && EXTENSIONS.iter().any(|it| files.path(number, it) == path)
            };
            ensure!(
                !number.is_some_and(is_ours),
                "{} is there already; pass --force to overwrite it, or another --out",
                path.display()
            );
        }
        Ok(files)
    }

    /// Adds one board, given in the judge's format.
    pub fn add(&mut self, board: &[u8], verdict: Verdict) -> Result<()> {
        self.write(board, verdict).with_context(|| self.cannot_write())
    }

    fn write(&mut self, board: &[u8], verdict: Verdict) -> io::Result<()> {
        let Some([input, answers]) = &mut self.open else { return Ok(()) };
        input.write_all(board)?;
        writeln!(answers, "{}", verdict.judge_line())?;
        self.added += 1;
        if self.added.is_multiple_of(self.per_file) || self.added == self.count {
            input.write_all(self.game.judge_frame(0).1.as_bytes())?;
            input.flush()?;
            answers.flush()?;
            self.open = None;
            for extension in EXTENSIONS {
                fs::rename(
                    self.draft(extension),
                    self.path(self.added.div_ceil(self.per_file), extension),
                )?;
            }
            self.start()?;
        }
        Ok(())
    }

    /// Opens the next pair, if there are boards to come.
    fn start(&mut self) -> io::Result<()> {
        if let boards @ 1.. = self.per_file.min(self.count - self.added) {
            let [input, answers] =
                EXTENSIONS.map(|extension| File::create(self.draft(extension)).map(BufWriter::new));
            let [input, _] = self.open.insert([input?, answers?]);
            input.write_all(self.game.judge_frame(boards).0.as_bytes())?;
        }
        Ok(())
    }

    /// Numbers have leading zeros, so that the names sort.
    fn path(&self, number: u64, extension: &str) -> PathBuf {
        let digits = self.count.div_ceil(self.per_file).to_string().len().max(3);
        self.dir.join(format!("{number:0digits$}.{extension}"))
    }

    fn draft(&self, extension: &str) -> PathBuf {
        self.dir.join(format!(".{}-{extension}", std::process::id()))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write in {}; make room, or choose another --out", self.dir.display())
    }
}

impl Drop for TestFiles {
    fn drop(&mut self) {
        self.open = None;
        for extension in EXTENSIONS {
            let _ = fs::remove_file(self.draft(extension));
        }
    }
}
