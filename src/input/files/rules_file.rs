//! `boardsift.rules`: the rules of the Lian Lian Kan boards in the files of one folder.

use super::decode::{open_text, read_text};
use super::listing::is_read_in_folder;
use crate::Puzzle;
use crate::base::error::{Error, OrIo, Result, bail};
use crate::input::{Context, NamedRules, RULES_FILE, Reader, Syntax};
use crate::lianliankan::Rules;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The rules that the file in `dir` names. Without one, it names none.
pub fn read(dir: &Path) -> Result<NamedRules> {
    let path = dir.join(RULES_FILE);
    match read_text(&path) {
        Ok(text) => NamedRules::of_rules_file(&text)
            .map_err(|error| error.within(format_args!("{}:1", path.display()))),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(NamedRules::default())
        }
        Err(error) => Err(error).or_io(|| format!("cannot read {}", path.display())),
    }
}

/// What holds for the text of this one file.
pub fn context_for(file: &Path, context: &Context) -> Result<Context> {
    let dir = file.parent().filter(|_| file != Path::new(super::STDIN));
    Ok(context.in_folder(dir.map(read).transpose()?.unwrap_or_default()))
}

/// A rules file that is to be written, changed or removed.
pub struct RulesChange {
    dir: PathBuf,
    rules: Rules,
}

impl RulesChange {
    /// The change after which the boards in `dir` have these rules, if any is needed. It fails if that
    /// would give other rules to the boards of a file that is not among the `replaced`.
    pub fn to(
        rules: Rules,
        dir: &Path,
        is_replaced: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let (old, new) = (read(dir)?, NamedRules::of(rules));
        if old.filled_in() == rules {
            return Ok(None);
        }
        let boards_under = |path: &Path, rules: NamedRules| {
            let context = Context::default().in_folder(rules);
            let entries = open_text(path).map(|text| Reader::new(text, Syntax::of(path), &context));
            entries
                .into_iter()
                .flatten()
                .map(|entry| entry.into_puzzle().ok().as_ref().map(Puzzle::rules))
        };
        for entry in dir.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let stays = !is_replaced(&name) && is_read_in_folder(&path) && path.is_file();
            if stays && boards_under(&path, old).ne(boards_under(&path, new)) {
                bail!(
                    Occupied,
                    "{} has boards under other rules, and a folder has only one set; choose another `out`",
                    path.display()
                );
            }
        }
        Ok(Some(Self { dir: dir.to_owned(), rules }))
    }

    /// The name of the file that it would replace, if that is there.
    pub fn replaced(&self) -> Option<String> {
        self.dir.join(RULES_FILE).exists().then(|| RULES_FILE.to_owned())
    }

    /// The default rules need no file.
    pub fn apply(self) -> Result<(), Error> {
        let path = self.dir.join(RULES_FILE);
        let changed = match self.rules == Rules::default() {
            true => fs::remove_file(&path),
            false => fs::write(&path, format!("{}\n", self.rules)),
        };
        changed.or_io(|| format!("cannot write {}", path.display()))
    }
}
