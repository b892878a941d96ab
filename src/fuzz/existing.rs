//! The tests that a problem has already.

use super::trial::{Case, Test};
use crate::base::text::quoted;
use crate::input::files::{self, Answers, Listing, ResultsDetector};
use crate::input::{Context, Entry, Reader, Syntax};
use crate::lianliankan::DEFAULT_BUDGET;
use crate::{Game, Verdict};
use anyhow::{Context as _, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A test, with its file's bytes, since a solution must get what the judge would give it.
pub struct Existing {
    pub path: PathBuf,
    pub input: Vec<u8>,
    pub test: Test,
}

/// Every `.in` file under `dir`, and any other file of boards that has answers beside it.
pub fn read(dir: &Path, game: Game, context: &Context) -> Result<Vec<Existing>> {
    let no_results = ResultsDetector { is_folder: |_| false, is_file: |_| false };
    let listing = Listing::new(&[dir.to_owned()], &BTreeMap::new(), false, no_results, &|_| false)?;
    let is_test = |path: &Path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            || files::answers_beside(path).is_some()
    };
    let mut tests = Vec::new();
    for file in listing.files.iter().filter(|file| is_test(&file.path)) {
        let (path, name) = (file.path.clone(), file.name().into_owned());
        let cannot_read = || format!("cannot read {name}");
        let input = std::fs::read(&path).with_context(cannot_read)?;
        let text = files::open_text(&path).with_context(cannot_read)?;
        let (own, given) =
            (files::rules_file::context_for(&path, context)?, context.rule_flags.filled_in());
        let rules = own.folder_rules.or(own.rule_flags).filled_in();
        ensure!(
            rules == given || game != Game::LianLianKan,
            "{name} has the rules \"{rules}\" of its folder; give the same to `outside` and `gravity`"
        );
        let cases = Reader::new(text, Syntax::Text, &own).map(|entry| solve(&entry, game, &name));
        let cases = cases.collect::<Result<Vec<_>>>()?;
        check_answers(&path, &cases)?;
        tests.push(Existing { path, input, test: Test { purpose: name, cases } });
    }
    ensure!(!tests.is_empty(), "{} holds no .in file; check --tests", dir.display());
    Ok(tests)
}

fn solve(entry: &Entry, game: Game, file: &str) -> Result<Case> {
    let (puzzle, line) = match entry.puzzle() {
        Ok(puzzle) => (puzzle, entry.line),
        Err(invalid) => bail!("{file}:{}: {}", invalid.line, invalid.message),
    };
    ensure!(
        puzzle.game() == game,
        "{file}:{line}: this is a board of {}, not of {game}",
        puzzle.game()
    );
    Case::within(DEFAULT_BUDGET, puzzle.clone()).with_context(|| {
        format!(
            "{file}:{line}: this board is too hard to decide, so no solution can be graded on it"
        )
    })
}

/// Solutions are graded on proved verdicts. If the judge's answers differ, so would its grades.
fn check_answers(input: &Path, cases: &[Case]) -> Result<()> {
    let Ok(answers) = Answers::beside(input) else { return Ok(()) };
    let path = answers.path.clone();
    let answers = Vec::from_iter(answers.filter(|line| !line.is_empty()));
    let path = path.display();
    ensure!(
        answers.len() == cases.len(),
        "{path}: the number of answers is {}, and that of boards {}",
        answers.len(),
        cases.len()
    );
    for (number, (case, answer)) in (1..).zip(cases.iter().zip(&answers)) {
        let theirs = Verdict::named(answer);
        if theirs != Some(case.verdict) {
            let is_border = case
                .under_other_border(DEFAULT_BUDGET)
                .is_some_and(|other| Some(other.verdict) == theirs);
            let advice = match (is_border, case.puzzle.rules().outside) {
                (true, false) => "if links may run outside, pass --outside",
                (true, true) => "if links stay inside, leave out --outside",
                (false, _) => "`boardsift explain` shows why",
            };
            bail!(
                "{path}: answer {number} is {}, but the right one is {}; {advice}",
                quoted(answer),
                quoted(case.verdict.judge_line())
            );
        }
    }
    Ok(())
}
