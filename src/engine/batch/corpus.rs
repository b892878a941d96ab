//! Writes generated boards to a folder or to the output, in a format that keeps their rules.

use super::deal::{deal_out, read_and_plan};
use crate::base::error::{Result, ensure};
use crate::base::text::counted;
use crate::engine::Engine;
use crate::engine::deal::{DealPlan, Dealt, NamedDeal};
use crate::input::levels::json_deal;
use crate::lianliankan::{Move, Rules};
use crate::request::{Request, Settings};
use crate::results::corpus::board_files::BoardFiles;
use crate::results::corpus::board_format::{BoardFormat, Frame};
use crate::results::replacing::ensure_may_replace;
use crate::{Game, Puzzle, Stop, Verdict};
use std::path::PathBuf;

/// Where generated boards go, and how they are written.
#[derive(Clone, Default)]
pub struct CorpusOutput {
    /// `None` picks the judge's where that loses nothing, and otherwise CSV.
    pub format: Option<BoardFormat>,
    /// The folder to write. Without one, the boards go to the engine's output.
    pub out: Option<PathBuf>,
    /// The boards in each file.
    pub per_file: Option<u64>,
    /// Whether to replace files that are there.
    pub force: bool,
}

pub type OnBoard<'a> = dyn FnMut(&NamedDeal) + Send + 'a;

/// The boards of one game, ready to be made and written.
pub struct Corpus {
    request: Request,
    plan: DealPlan,
    frame: Frame,
    files: Option<BoardFiles>,
}

impl Corpus {
    /// The seed of its boards.
    pub fn seed(&self) -> u64 {
        self.request.seed().unwrap_or_default()
    }
}

/// A corpus for each game that the settings ask for. Every folder is checked before any is changed.
pub fn plan_corpora(
    engine: &mut Engine,
    settings: &Settings,
    output: &CorpusOutput,
) -> Result<Vec<Corpus>> {
    let mut requests = settings.requests()?;
    let game_of = |request: &Request| request.game().unwrap_or(Game::LianLianKan);
    if output.format == Some(BoardFormat::Json) {
        requests.retain(|request| game_of(request) == Game::LianLianKan);
        ensure!(!requests.is_empty(), Options, "`format=json` is for lianliankan");
    }
    ensure!(
        output.out.is_some() || requests.len() == 1,
        Options,
        "name a game, or pass `out` for a folder of each"
    );
    ensure!(output.per_file != Some(0), Options, "`per-file` must be at least 1");
    let keeps_values = requests[0].dealing.is_some_and(|dealing| dealing.keeps_values);
    ensure!(
        !keeps_values || output.format == Some(BoardFormat::Json),
        Options,
        "only `format=json` can keep a level's values; pass that too"
    );
    let (seed, mut corpora) =
        (requests[0].seed().unwrap_or_else(crate::base::rng::fresh_seed), Vec::new());
    for mut request in requests {
        request.set_seed(Some(seed));
        let game = game_of(&request);
        let dir = output
            .out
            .as_ref()
            .map(|out| if settings.has("game") { out.clone() } else { out.join(game.name()) });
        let plan = read_and_plan(engine, &request)?;
        corpora.push(plan_corpus(
            engine,
            request,
            plan,
            game,
            &CorpusOutput { out: dir, ..output.clone() },
        )?);
    }
    corpora
        .iter_mut()
        .filter_map(|corpus| corpus.files.as_mut())
        .try_for_each(BoardFiles::start)?;
    Ok(corpora)
}

fn plan_corpus(
    engine: &mut Engine,
    request: Request,
    plan: DealPlan,
    game: Game,
    output: &CorpusOutput,
) -> Result<Corpus> {
    let rules = plan.common_rules();
    let suits_judge =
        if output.out.is_some() { rules.is_some() } else { rules == Some(Rules::default()) };
    let has_solutions = request.dealing.is_some_and(|dealing| dealing.writes_solutions);
    let usual = if suits_judge && !has_solutions { BoardFormat::Judge } else { BoardFormat::Csv };
    let format = output.format.unwrap_or(usual);
    let frame = Frame { format, game, has_names: request.input().is_some(), has_solutions };
    let is_judge = format == BoardFormat::Judge;
    ensure!(
        !is_judge || !has_solutions,
        Options,
        "`with=solution` needs `format=csv` or `format=json`"
    );
    let Some(dir) = &output.out else {
        if is_judge && !suits_judge {
            engine.note(
                "this format does not hold the rules; give them to solve too, or pass `format=csv`"
                    .to_owned(),
            );
        }
        return Ok(Corpus { request, plan, frame, files: None });
    };
    ensure!(
        !is_judge || suits_judge,
        Options,
        "a folder of .in files has one set of rules, and no ice, sliding stones or holes; pass `format=csv` for these levels"
    );
    let folder_rules = rules.filter(|_| is_judge && game == Game::LianLianKan);
    let per_file = output.per_file.or(is_judge.then_some(1));
    let files = BoardFiles::new(dir, frame, plan.total, per_file, folder_rules)?;
    ensure_may_replace(dir, &files.in_the_way(), output.force, "")?;
    if files.others > 0 {
        engine.note(format!(
            "{} keeps {} from before",
            dir.display(),
            counted(files.others, "other numbered file")
        ));
    }
    Ok(Corpus { request, plan, frame, files: Some(files) })
}

/// Makes the boards and writes them. Each also goes to `on_board`, if there is one. Returns whether it got to the end.
pub fn write_corpus(
    engine: &mut Engine,
    corpus: Corpus,
    mut on_board: Option<&mut OnBoard>,
) -> Result<bool> {
    let Corpus { request, plan, frame, mut files } = corpus;
    let has_answers = files.is_some() && frame.format == BoardFormat::Judge;
    let printer = Printer {
        request: &request,
        frame,
        has_answers,
        keeps_boards: on_board.is_some(),
        stop: &plan.stop,
    };
    let (mut written, mut has_other_ids) = (0, false);
    let accept = |engine: &mut Engine, printed: &Printed| {
        has_other_ids |= printed.has_other_ids;
        if let Some(on_board) = &mut on_board {
            printed.boards.iter().for_each(on_board);
        }
        match &mut files {
            Some(files) => {
                printed.each().try_for_each(|(text, verdict)| files.add(text, verdict))?
            }
            None => engine.write(&printed.framed(frame, written, plan.total))?,
        }
        written += printed.ends.len() as u64;
        Ok(())
    };
    if !deal_out(engine, &plan, |dealt| printer.print(dealt), accept)? {
        return Ok(false);
    }
    match &mut files {
        Some(files) => {
            files.finish()?;
            engine.tell(format!(
                "Wrote {} to {} as {}",
                counted(written, "board"),
                files.dir().display(),
                files.written()
            ));
        }
        None if written == 0 => engine.write((frame.head(0) + frame.tail()).as_bytes())?,
        None => engine.write(frame.tail().as_bytes())?,
    }
    if has_other_ids {
        engine.note("some cells are written with other ids than their levels have; `keep-values` keeps those".to_owned());
    }
    Ok(true)
}

/// Some boards as text.
#[derive(Default)]
struct Printed {
    text: Vec<u8>,
    /// Where each ends in `text`, and its verdict, if answers are wanted.
    ends: Vec<(usize, Option<Verdict>)>,
    /// The boards themselves, if those are wanted.
    boards: Vec<NamedDeal>,
    has_other_ids: bool,
}

impl Printed {
    fn each(&self) -> impl Iterator<Item = (&[u8], Option<Verdict>)> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(end, _)| end));
        starts.zip(&self.ends).map(|(start, &(end, verdict))| (&self.text[start..end], verdict))
    }

    /// As it stands in one file, after `before` of its `total` boards. The head waits for the first
    /// board, so that a failure to find one prints nothing.
    fn framed(&self, frame: Frame, before: u64, total: u64) -> Vec<u8> {
        let mut framed = Vec::with_capacity(self.text.len() + self.ends.len());
        for (place, (text, _)) in (before..).zip(self.each()) {
            match place {
                0 => framed.extend(frame.head(total).bytes()),
                _ => framed.extend(frame.between().bytes()),
            }
            framed.extend_from_slice(text);
        }
        framed
    }
}

struct Printer<'a> {
    request: &'a Request,
    frame: Frame,
    has_answers: bool,
    keeps_boards: bool,
    stop: &'a Stop,
}

impl Printer<'_> {
    fn print(&self, dealt: Vec<Dealt>) -> Result<Printed> {
        let keeps_values = self.request.dealing.is_some_and(|dealing| dealing.keeps_values);
        let mut printed = Printed::default();
        for mut dealt in dealt {
            let solution =
                self.frame.has_solutions.then(|| self.solution(&mut dealt)).transpose()?;
            let Dealt { ref puzzle, number, keys, ids, aim, .. } = dealt;
            match (self.frame.format, puzzle) {
                (BoardFormat::Json, Puzzle::LianLianKan(board, rules)) => {
                    let mut keys = keys.clone();
                    keys.other_keys.extend(solution.map(|moves| ("solution".into(), moves.into())));
                    let level = json_deal(board, *rules, &keys, ids.filter(|_| keeps_values), aim);
                    printed.text.extend(format!("\n  {level}").bytes());
                    printed.has_other_ids |=
                        !keeps_values && ids.is_some_and(|ids| ids.differ_from_numbers(board));
                }
                (BoardFormat::Csv, _) => {
                    let name = self.frame.has_names.then(|| keys.name());
                    puzzle.write_as_row([name, solution].iter().flatten(), &mut printed.text);
                }
                _ => puzzle.write_for_judge(&mut printed.text),
            }
            let verdict = self.has_answers.then(|| self.answer(puzzle, number)).transpose()?;
            printed.ends.push((printed.text.len(), verdict));
            printed.boards.extend(self.keeps_boards.then(|| dealt.into()));
        }
        Ok(printed)
    }

    /// As in the `solution` column. A deal that has come without one is solved now.
    fn solution(&self, dealt: &mut Dealt) -> Result<String> {
        if dealt.solution.is_empty() && self.known_verdict().is_none() {
            dealt.solution =
                dealt.puzzle.try_solve(self.request.task.budget, self.stop, true)?.moves;
        }
        Ok(Move::spell_line(&dealt.solution))
    }

    fn known_verdict(&self) -> Option<Verdict> {
        let dealing = self.request.dealing?;
        dealing.verdict.or(dealing.mend.then_some(Verdict::Yes))
    }

    fn answer(&self, puzzle: &Puzzle, number: u64) -> Result<Verdict> {
        let verdict = match self.known_verdict() {
            Some(verdict) => verdict,
            None => puzzle.try_solve(self.request.task.budget, self.stop, false)?.verdict,
        };
        ensure!(
            verdict != Verdict::Unknown,
            NotFound,
            "board {number} is undecided, so it has no answer; raise `budget`, or pass `verdict=yes` or `format=csv`"
        );
        Ok(verdict)
    }
}
