//! Seeded random boards.
//!
//! ```
//! use boardsift::generators::{Generator, Options};
//! use boardsift::{Game, Verdict};
//!
//! let mut options = Options::preset("shisen-6x14")?;
//! options.verdict = Some(Verdict::Yes);
//! let levels = Generator::new(Game::LianLianKan, &options, 7)?;
//! let level = levels.board(1)?;
//! assert_eq!(level.verdict(options.budget), Verdict::Yes);
//! assert_eq!(level, levels.board(1)?);
//! # Ok::<(), boardsift::Error>(())
//! ```

mod credit;
mod dealer;
mod difficulty;
mod family;
mod lianliankan;
mod matrix;
mod mending;
mod options;
mod overlap;
mod presets;
mod shape;
mod span;
#[cfg(test)]
mod tests;
mod wanted;

pub use dealer::Dealer;
pub(crate) use family::FamilyDescription;
pub(crate) use lianliankan::DEEP;
pub(crate) use matrix::{any_image, longest_game, nudge};
pub use options::Options;
pub use presets::presets;
pub(crate) use shape::{Shape, Stock};
pub use span::Span;

use crate::base::error::ensure;
use crate::base::rng::SeededRng;
use crate::lianliankan::board::CONTEST_SIDE;
use crate::lianliankan::{Board, Move};
use crate::puzzle::{CHUNK_EFFORT, effort_of_deal};
use crate::{Error, ErrorKind, Game, Puzzle, Stop, Verdict};
use credit::Credit;
use family::first_of;
use std::sync::Arc;

/// The family that draws on all the others.
pub(crate) const MIXED: FamilyDescription = FamilyDescription {
    name: "mixed",
    purpose: "all of these, balanced over verdicts",
    effort: 256,
    only: None,
};

/// The nodes that `mixed` and `unambiguous` spend on a candidate. It is fixed, so that no budget changes the boards.
const FIXED_BUDGET: u64 = 1_000_000;

/// The name and the purpose of each of a game's families, the default first.
pub fn families(game: Game) -> impl Iterator<Item = (&'static str, &'static str)> {
    about_families(game).into_iter().map(|family| (family.name, family.purpose))
}

fn about_families(game: Game) -> Vec<FamilyDescription> {
    let own = match game {
        Game::Matrix => matrix::FAMILIES.map(|family| family.about).to_vec(),
        Game::LianLianKan => lianliankan::FAMILIES.map(|family| family.about).to_vec(),
    };
    [own, vec![MIXED]].concat()
}

impl Options {
    /// Refuses an option or a family of another game.
    pub(crate) fn check_names(&self, game: Game) -> Result<(), Error> {
        self.check_game(game).and(self.place_of_family(game)).map(drop)
    }

    fn place_of_family(&self, game: Game) -> Result<usize, Error> {
        let Some(name) = &self.family else { return Ok(0) };
        let names = Vec::from_iter(families(game).map(|(name, _)| name));
        names.iter().position(|known| known == name).ok_or_else(|| {
            let names = names.join(", ");
            Error::options(format!("{game} has no family {name:?}; choose from {names}"))
                .about("family")
        })
    }
}

/// A board that a generator has made.
#[derive(Clone)]
pub(crate) struct Drawn {
    /// The board, with its rules.
    pub puzzle: Puzzle,
    /// Moves that clear it, if any were found in making it.
    pub solution: Vec<Move>,
}

impl From<Puzzle> for Drawn {
    #[inline]
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, solution: Vec::new() }
    }
}

/// An endless, numbered sequence of boards.
#[derive(Clone, Debug)]
pub struct Generator {
    setup: Setup,
    /// Its place among the game's families.
    family: usize,
    families: Vec<FamilyDescription>,
    options: Options,
    seed: u64,
    credit: Option<Arc<Credit>>,
}

#[derive(Clone, Debug)]
enum Setup {
    Matrix(matrix::Setup),
    LianLianKan(Box<lianliankan::Setup>),
    Shape(Shape, Stop),
}

impl Generator {
    /// Fails, with the reason, if the options contradict the game or each other.
    pub fn new(game: Game, options: &Options, seed: u64) -> Result<Self, Error> {
        options.check_game(game)?;
        let (families, family) = (about_families(game), options.place_of_family(game)?);
        let name = families[family].name;
        if let Some((only, wanted)) = families[family].only.zip(options.verdict)
            && only != wanted
        {
            return Err(Error::options(format!(
                "every board of the family {name} is {only}, never {wanted}; choose another `family`"
            )));
        }
        ensure!(
            !options.unambiguous || name != "border",
            Options,
            "no board of the family border is `unambiguous`; choose another `family`"
        );
        let setup = match game {
            Game::Matrix => Setup::Matrix(matrix::Setup::new(options)?),
            Game::LianLianKan => Setup::LianLianKan(Box::new(lianliankan::Setup::new(options)?)),
        };
        Ok(Self { setup, family, families, options: options.clone(), seed, credit: None })
    }

    /// Deals of one shape. Of the options, only the rules and what is asked of the verdict count.
    pub(crate) fn of_shape(shape: Shape, options: Options, seed: u64) -> Self {
        let (seed, families) = (shape.seed(seed), about_families(Game::LianLianKan));
        let setup = Setup::Shape(shape, Stop::new());
        Self { setup, family: 0, families, options, seed, credit: None }
    }

    /// Makes `mixed` drop the families that keep giving up. A board then depends on those before it.
    #[cfg(feature = "cli")]
    pub(crate) fn drop_futile_families(&mut self) {
        self.credit = Some(Arc::new(Credit::new(self.families.len())));
    }

    /// The board numbered `index`; the command line starts at 1.
    ///
    /// It depends on the seed, the options and `index` alone. For `scatter`, `maze` and `uniform`
    /// without a verdict, it is the same in every release. Other families and verdicts are
    /// searched for, and this fails if a fair search finds none.
    #[inline]
    pub fn board(&self, index: u64) -> Result<Puzzle, Error> {
        self.draw(index, &mut 0).map(|drawn| drawn.puzzle)
    }

    /// As [`Self::board`], with any solution that was found on the way. It adds to `all_tries` the
    /// candidates that it tried for what the options ask.
    #[inline]
    pub(crate) fn draw(&self, index: u64, all_tries: &mut u64) -> Result<Drawn, Error> {
        let mut rng = SeededRng::new(self.seed, index);
        if self.options.mend {
            self.mended(&mut rng)
        } else if self.options.verdict.is_some() || self.options.unambiguous {
            self.first_wanted(index, &mut rng, all_tries)
        } else {
            self.make(|| self.verdict_in_turn(index), &mut rng).map(Drawn::from)
        }
    }

    /// Makes searches for boards fail with [`ErrorKind::Stopped`] once `stop` is requested.
    pub fn stop_on(&mut self, stop: Stop) {
        match &mut self.setup {
            Setup::Matrix(setup) => setup.stop = stop,
            Setup::LianLianKan(setup) => setup.stop = stop,
            Setup::Shape(_, own) => *own = stop,
        }
    }

    fn stop(&self) -> &Stop {
        match &self.setup {
            Setup::Matrix(setup) => &setup.stop,
            Setup::LianLianKan(setup) => &setup.stop,
            Setup::Shape(_, stop) => stop,
        }
    }

    /// Whether the solver has no say in its boards, which are then the same in every release.
    pub(crate) fn is_by_chance(&self) -> bool {
        let Options { verdict, unambiguous, mend, .. } = self.options;
        self.family().is_by_chance() && verdict.is_none() && !unambiguous && !mend
    }

    /// Whether it picks its boards by their verdicts, so that their shares are no estimate of anything.
    pub(crate) fn chooses_verdicts(&self) -> bool {
        let family = self.family();
        self.options.verdict.is_some()
            || self.options.mend
            || family.only.is_some()
            || family.name == MIXED.name
    }

    /// Fails if none of its boards has room for even the fewest kinds that the options name.
    pub(crate) fn ensure_room_for_kinds(&self) -> Result<(), Error> {
        match &self.setup {
            Setup::LianLianKan(setup) => setup.ensure_room_for_kinds(),
            Setup::Matrix(_) | Setup::Shape(..) => Ok(()),
        }
    }

    /// Its options in one spelling: two generators of one seed give the same boards if these agree.
    pub(crate) fn resolved_options(&self) -> Options {
        let family = Some(self.family().name.to_owned());
        let options = Options { family, budget: 0, ..self.options.clone() };
        match &self.setup {
            Setup::Matrix(setup) if self.family().is_by_chance() => {
                setup.resolved(self.family == 0, options)
            }
            Setup::LianLianKan(setup) if self.family().is_by_chance() => setup.resolved(options),
            // A searched family may treat an unset option in its own way, so only those that mean
            // the same when unset are filled in.
            Setup::Matrix(_) => {
                let varies_unset_phones =
                    ["edge", "long", MIXED.name].contains(&self.family().name);
                let usual = Some(Span::from(1..=4)).filter(|_| !varies_unset_phones);
                Options { phones: options.phones.or(usual), ..options }
            }
            Setup::LianLianKan(_) | Setup::Shape(..) => {
                let usual = Some(Span::from(2..=CONTEST_SIDE)).filter(|_| options.mask.is_none());
                Options { rows: options.rows.or(usual), cols: options.cols.or(usual), ..options }
            }
        }
    }

    pub(crate) fn game(&self) -> Game {
        match self.setup {
            Setup::Matrix(_) => Game::Matrix,
            Setup::LianLianKan(_) | Setup::Shape(..) => Game::LianLianKan,
        }
    }

    pub(crate) fn family(&self) -> FamilyDescription {
        self.families[self.family]
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Its shape or its mask, with a card in each cell that may get one.
    fn outline(&self) -> Option<Board> {
        match &self.setup {
            Setup::Matrix(_) => None,
            Setup::LianLianKan(setup) => setup.outline(),
            Setup::Shape(shape, _) => Some(shape.outline().clone()),
        }
    }

    /// Whether its boards have ice, sliding stones or holes.
    pub(crate) fn has_obstacles(&self) -> bool {
        self.outline().is_some_and(|outline| outline.has_obstacles())
    }

    /// Fails if a card could slide into a cell that its mask leaves empty, and no option says whether it does.
    pub(crate) fn ensure_holes_are_named(&self) -> Result<(), Error> {
        let Some(mask) = self.outline().filter(|_| self.options.holes.is_none()) else {
            return Ok(());
        };
        let checked = mask.ensure_holes_make_no_difference(self.options.rules.gravity);
        checked.map_err(|error| Error::options(format!("in the `mask`, {error}")).about("holes"))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// A guess at the time to make and solve one board, out of [`CHUNK_EFFORT`].
    pub(crate) fn effort(&self) -> usize {
        let solving = match &self.setup {
            Setup::Matrix(_) => 1,
            Setup::LianLianKan(setup) => setup.effort(),
            Setup::Shape(shape, _) => {
                effort_of_deal(shape.outline().cells().len(), usize::MAX, self.options.rules)
            }
        };
        let filtering = if self.options.verdict.is_some() || self.options.mend { 64 } else { 1 };
        CHUNK_EFFORT.min(self.family().effort * solving * filtering)
    }

    fn verdict_in_turn(&self, index: u64) -> Verdict {
        let mut verdicts = self.game().verdicts().to_vec();
        verdicts.retain(|&verdict| verdict != Verdict::Unknown);
        verdicts[(index % verdicts.len() as u64) as usize]
    }

    /// `mixed` tries a few families for a board with the `preferred` verdict.
    #[inline]
    fn make(&self, preferred: impl Fn() -> Verdict, rng: &mut SeededRng) -> Result<Puzzle, Error> {
        let own_families = self.families.len() - 1;
        let puzzle = if self.family < own_families {
            self.make_in(self.family, rng)
        } else {
            let (preferred, mut last) = (preferred(), None);
            let hit = first_of(16, self.stop(), || {
                let family = rng.below(own_families);
                if self.families[family].only.is_some_and(|only| only != preferred) {
                    return None;
                }
                let made = match &self.credit {
                    Some(credit) => credit.spend(family, || self.make_in(family, rng)),
                    None => self.make_in(family, rng),
                };
                last = made.or(last.take());
                last.clone().filter(|puzzle| {
                    puzzle.verdict_and_nodes(FIXED_BUDGET, Some(self.stop())).0 == preferred
                })
            });
            hit.or(last)
        };
        if puzzle.is_none() || self.family == own_families {
            self.stop().check()?;
        }
        puzzle.ok_or_else(|| {
            let name = self.family().name;
            Error::new(ErrorKind::NotFound, format!("no board of the family {name} turned up; loosen the options or choose another family"))
        })
    }

    #[inline]
    fn make_in(&self, family: usize, rng: &mut SeededRng) -> Option<Puzzle> {
        Some(match &self.setup {
            Setup::Matrix(setup) => Puzzle::Matrix((matrix::FAMILIES[family].make)(setup, rng)?),
            Setup::Shape(shape, _) => Puzzle::LianLianKan(shape.deal(rng), self.options.rules),
            Setup::LianLianKan(setup) => Puzzle::LianLianKan(
                (lianliankan::FAMILIES[family].make)(setup, rng)?,
                self.options.rules,
            ),
        })
    }
}
