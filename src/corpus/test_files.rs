//! Numbered `.in` and `.ans` files, as a Kattis problem package has them.

use crate::error::{OrIo, Result, ensure};
use crate::{Game, Verdict};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 2] = ["in", "ans"];

/// The numbered `.in` and `.ans` files in a folder.
pub fn numbered_files(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let is_number = |stem: &str| stem.len() >= 3 && stem.bytes().all(|byte| byte.is_ascii_digit());
    let is_numbered = |path: &PathBuf| {
        path.file_stem().and_then(|stem| stem.to_str()).is_some_and(is_number)
            && EXTENSIONS.iter().any(|&extension| path.extension() == Some(extension.as_ref()))
    };
    Ok(dir.read_dir()?.flatten().map(|entry| entry.path()).filter(is_numbered).collect())
}

/// Takes boards in order. A pair of files gets its name only when it is complete.
pub struct TestFiles {
    dir: PathBuf,
    game: Game,
    count: u64,
    per_file: u64,
    added: u64,
    /// The numbered files in the folder that these do not replace.
    pub others: u64,
    open: Option<[BufWriter<File>; 2]>,
}

impl TestFiles {
    pub fn new(dir: &Path, game: Game, count: u64, per_file: u64, overwrite: bool) -> Result<Self> {
        let mut files =
            Self { dir: dir.to_owned(), game, count, per_file, added: 0, others: 0, open: None };
        fs::create_dir_all(dir).and_then(|()| files.start()).or_io(|| files.cannot_write())?;
        let number = |path: &Path| {
            path.file_stem()?
                .to_str()?
                .parse()
                .ok()
                .filter(|&number| (1..=count.div_ceil(per_file)).contains(&number))
        };
        for path in numbered_files(dir).or_io(|| files.cannot_write())? {
            let is_ours = number(&path)
                .is_some_and(|number| files.path(number, "in").file_stem() == path.file_stem());
            ensure!(
                overwrite || !is_ours,
                Occupied,
                "{} is there already; pass `force` to overwrite it, or another `out`",
                path.display()
            );
            files.others += u64::from(!is_ours);
        }
        Ok(files)
    }

    /// Adds one board, given in the judge's format.
    pub fn add(&mut self, board: &[u8], verdict: Verdict) -> Result<()> {
        self.write(board, verdict).or_io(|| self.cannot_write())
    }

    fn write(&mut self, board: &[u8], verdict: Verdict) -> io::Result<()> {
        let Some([input, answers]) = &mut self.open else { return Ok(()) };
        input.write_all(board)?;
        writeln!(answers, "{}", verdict.judge_line())?;
        self.added += 1;
        if self.added.is_multiple_of(self.per_file) || self.added == self.count {
            self.close().and_then(|()| self.start())?;
        }
        Ok(())
    }

    /// Completes the last pair, if fewer boards came than were planned.
    pub fn finish(&mut self) -> Result<()> {
        let is_partial = !self.added.is_multiple_of(self.per_file);
        if is_partial { self.close().or_io(|| self.cannot_write()) } else { Ok(()) }
    }

    fn close(&mut self) -> io::Result<()> {
        let Some([mut input, mut answers]) = self.open.take() else { return Ok(()) };
        input.write_all(self.game.judge_frame(0).1.as_bytes())?;
        input.flush().and_then(|()| answers.flush())?;
        drop((input, answers));
        let number = self.added.div_ceil(self.per_file);
        EXTENSIONS.iter().try_for_each(|extension| {
            fs::rename(self.draft(extension), self.path(number, extension))
        })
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
        format!("cannot write in {}; make room, or choose another `out`", self.dir.display())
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
