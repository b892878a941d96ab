//! Deals on which a player gets stuck about as often as was asked.

use super::{Drawn, Generator};
use crate::Puzzle;
use crate::base::error::Result;
use crate::base::rng::SeededRng;
use crate::lianliankan::players::{Games, Series};
use crate::lianliankan::{Board, Move, Player, Rules};

/// A deal is measured in doubling rounds of games, and dropped once it falls behind the best.
const FIRST_ROUND: u64 = 16;
const FULL_MEASURE: u64 = 1024;
/// The search ends at this distance from its aim, or after this many games.
const NEAR_ENOUGH: f64 = 0.012;
const MOST_GAMES: u64 = 50_000;
/// After this many fresh deals, most candidates are small changes to the best.
const FRESH_FIRST: u64 = 40;

struct Search<'a> {
    generator: &'a Generator,
    rules: Rules,
    player: Player,
    aim: f64,
    rng: SeededRng,
    games: u64,
}

impl Generator {
    /// Board `index`, or another whose `stuck` share is nearer to `aim`, with that share as measured.
    pub(crate) fn board_near(&self, index: u64, aim: f64, player: Player) -> Result<(Drawn, f64)> {
        let first = self.draw(index, &mut 0)?;
        let Drawn { puzzle: Puzzle::LianLianKan(mut best, rules), mut solution } = first else {
            return Ok((first, 0.0));
        };
        let mut search = Search {
            generator: self,
            rules,
            player,
            aim,
            rng: SeededRng::new(!self.seed, index),
            games: 0,
        };
        let mut measured = search.measure(&best, f64::INFINITY).unwrap_or_default();
        for tries in 0.. {
            self.stop().check()?;
            if distance(measured, aim) <= NEAR_ENOUGH || search.games >= MOST_GAMES {
                break;
            }
            let candidate = search.candidate(&best, tries)?;
            if let Some(better) = search.if_better(candidate, distance(measured, aim))? {
                (best, solution, measured) = better;
            }
        }
        let drawn = Drawn { puzzle: Puzzle::LianLianKan(best, rules), solution };
        Ok((drawn, measured.means().unwrap_or_default()[0]))
    }
}

/// Where nearly every game gets stuck, fewer shuffles are what shows the way.
fn distance(games: Games, aim: f64) -> f64 {
    let [stuck, shuffles] = games.means().unwrap_or_default();
    (stuck - aim).abs() + if stuck > aim.max(0.9) + 0.05 { 0.05 * (shuffles - stuck) } else { 0.0 }
}

impl Search<'_> {
    fn candidate(&mut self, best: &Board, tries: u64) -> Result<Board> {
        let cards: Vec<usize> =
            (0..best.cells().len()).filter(|&cell| best.is_loose(cell)).collect();
        // A swap could undo what a family is named for.
        let may_swap =
            self.generator.family().is_by_chance() && tries >= FRESH_FIRST && !cards.is_empty();
        if !may_swap || self.rng.one_in(4) {
            let wanted = self.generator.options.verdict.unwrap_or(crate::Verdict::Yes);
            if let Puzzle::LianLianKan(board, _) = self.generator.make(|| wanted, &mut self.rng)? {
                return Ok(board);
            }
        }
        let mut cells = best.cells().to_vec();
        for _ in 0..self.rng.between(1, 3) {
            cells.swap(self.rng.pick(&cards), self.rng.pick(&cards));
        }
        Ok(best.with_cells(cells))
    }

    /// The candidate with its solution and its games, if it is as the options ask and is nearer than `to_beat`.
    fn if_better(
        &mut self,
        board: Board,
        to_beat: f64,
    ) -> Result<Option<(Board, Vec<Move>, Games)>> {
        let puzzle = Puzzle::LianLianKan(board.clone(), self.rules);
        if !self.generator.options.mend {
            let Some(games) = self.measure(&board, to_beat) else { return Ok(None) };
            return Ok(self
                .generator
                .trial(&puzzle, 0)?
                .solution
                .map(|moves| (board, moves, games)));
        }
        // Mending changes a deal, so it goes before the measure.
        self.games += FIRST_ROUND;
        Ok(match self.generator.mended_candidate(&puzzle, &mut self.rng)? {
            Some(Drawn { puzzle: Puzzle::LianLianKan(board, _), solution }) => {
                self.measure(&board, to_beat).map(|games| (board, solution, games))
            }
            _ => None,
        })
    }

    /// Its games, unless it seems no nearer than the distance `to_beat`.
    fn measure(&mut self, board: &Board, to_beat: f64) -> Option<Games> {
        let mut games = Games::default();
        while games.played < FULL_MEASURE {
            let round = Series {
                count: games.played.max(FIRST_ROUND),
                seed: self.rng.bits(),
                max_shuffles: None,
            };
            games += self.player.play(board, self.rules, round, self.generator.stop());
            self.games += round.count;
            let [stuck, _] = games.means()?;
            let doubt = if games.played < FULL_MEASURE {
                0.5 * (stuck * (1.0 - stuck) / games.played as f64).sqrt()
            } else {
                0.0
            };
            if distance(games, self.aim) - doubt >= to_beat || self.generator.stop().is_requested()
            {
                return None;
            }
        }
        Some(games)
    }
}
