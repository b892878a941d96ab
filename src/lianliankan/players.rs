//! Players who do not look ahead, and how they fare.

use super::board::{KINDS, kind_of};
use super::sliding::layout::{Layout, Pair};
use super::sliding::view::View;
use super::{Board, Rules};
use crate::Stop;
use crate::dice::{Dice, scramble};
use crate::simd::Simd;
use serde::{Deserialize, Serialize};

/// The games behind the `luck` column.
pub const LUCK_GAMES: u32 = 100;
/// A game that this many shuffles running cannot free ends there.
const MOST_TRIES: usize = 1000;

/// How a player picks among the legal moves. Neither is fitted to people's play.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Player {
    /// With weight 1/d², d being the rows plus the columns between the two cards
    #[default]
    Near,
    /// Uniformly
    Random,
}

crate::parameters::settings_by_name!(Player);

/// What some games came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Games {
    pub played: u64,
    /// Those that needed a shuffle.
    pub stuck: u64,
    pub shuffles: u64,
}

impl Games {
    /// The share of games that needed a shuffle, and the mean number of shuffles.
    pub fn means(self) -> Option<[f64; 2]> {
        (self.played > 0)
            .then(|| [self.stuck, self.shuffles].map(|sum| sum as f64 / self.played as f64))
    }
}

#[cfg(feature = "pipeline")]
impl Games {
    pub fn in_words(self) -> Option<String> {
        use crate::text::{counted, percent};
        let [stuck, shuffles] = self.means()?;
        Some(format!(
            "A player got stuck in {} of {}, with {shuffles:.2} shuffles a game.",
            percent(stuck),
            counted(self.played, "game")
        ))
    }
}

impl std::ops::AddAssign for Games {
    fn add_assign(&mut self, more: Self) {
        self.played += more.played;
        self.stuck += more.stuck;
        self.shuffles += more.shuffles;
    }
}

impl Player {
    /// Plays `count` games, whose course depends on the board, the rules and `seed` alone.
    pub(crate) fn play(
        self,
        board: &Board,
        rules: Rules,
        (count, seed): (u64, u64),
        stop: &Stop,
    ) -> Games {
        let layout = Layout::new(board, rules);
        let (mut table, seed) = (Table::new(&layout), seed ^ seed_of(&layout));
        let mut games = Games::default();
        for game in (0..count).take_while(|_| !stop.is_requested()) {
            let shuffles = Simd::chosen().run(
                #[inline(always)]
                || table.play(self, &mut Dice::new(seed, game), stop),
            );
            games += Games { played: 1, stuck: shuffles.min(1), shuffles };
        }
        games
    }
}

/// Different boards get different games, but what the kinds are called makes no difference.
fn seed_of(layout: &Layout) -> u64 {
    let mut first_places = [0; 64];
    (1..).zip(&layout.start).fold(0, |seed, (place, &kind)| {
        let first = &mut first_places[usize::from(kind)];
        *first = if *first == 0 { place } else { *first };
        scramble(seed ^ *first)
    })
}

/// Working space for games on one board.
struct Table<'a> {
    view: View<'a>,
    position: Vec<u8>,
    /// For each move, the sum of the weights up to its own.
    sums: Vec<u64>,
}

impl<'a> Table<'a> {
    fn new(layout: &'a Layout) -> Self {
        Self { view: View::new(layout), position: layout.start.clone(), sums: Vec::new() }
    }

    /// Plays one game, and returns its number of shuffles.
    #[inline(always)]
    fn play(&mut self, player: Player, dice: &mut Dice, stop: &Stop) -> u64 {
        let (layout, mut shuffles) = (self.view.layout, 0);
        self.position.copy_from_slice(&layout.start);
        for played in (0..layout.turned.cards().div_ceil(2)).take_while(|_| !stop.is_requested()) {
            self.view.look(&self.position);
            if self.view.moves.is_empty() {
                shuffles += 1;
                if !shuffle_until_free(&mut self.view, &mut self.position, dice) {
                    break;
                }
            }
            let pair = self.pick(player, dice);
            layout.play(&mut self.position, played, pair);
        }
        shuffles
    }

    #[inline(always)]
    fn pick(&mut self, player: Player, dice: &mut Dice) -> Pair {
        let View { layout, moves, .. } = &self.view;
        if player == Player::Random {
            return dice.pick(moves);
        }
        let mut total = 0;
        self.sums.clear();
        self.sums.extend(moves.iter().map(|pair| {
            let [a, b] = pair.map(|place| layout.cell(place.into()));
            total += u64::from(u32::MAX / (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)).pow(2) as u32);
            total
        }));
        let drawn = ((u128::from(dice.bits()) * u128::from(total)) >> 64) as u64;
        moves[self.sums.partition_point(|&sum| sum <= drawn)]
    }
}

/// Shuffles the cards over the places that they hold until there is a move, and tells whether
/// there is one in the end.
fn shuffle_until_free(view: &mut View, position: &mut [u8], dice: &mut Dice) -> bool {
    let places: Vec<usize> = (0..position.len()).filter(|&place| position[place] != 0).collect();
    let kinds = places.iter().fold(0_u64, |kinds, &place| kinds | 1 << position[place]);
    let has_pair = places.len() > kinds.count_ones() as usize;
    has_pair
        && (0..MOST_TRIES).any(|_| {
            for last in (1..places.len()).rev() {
                position.swap(places[last], places[dice.below(last + 1)]);
            }
            view.look(position);
            !view.moves.is_empty()
        })
}

/// How many of `count` games clear the board when each move is drawn uniformly from the legal
/// ones. The seed is fixed, so the figure belongs to the board.
pub fn lucky_games(board: &Board, rules: Rules, count: u32, stop: &Stop) -> u32 {
    let layout = Layout::new(board, rules);
    // Moves are drawn from a list in the order of their cards' symbols, and then of their first cells.
    let rank = |(place, &symbol): (usize, &u8)| {
        let (row, col) = layout.cell(place);
        KINDS
            .get(kind_of(symbol))
            .map_or(0, |&symbol| u32::from(symbol) << 16 | (row << 8 | col) as u32)
    };
    let dealt: Vec<u32> = layout.turned.cells().iter().enumerate().map(rank).collect();
    let (mut view, mut dice) = (View::new(&layout), Dice::new(0, 0));
    let mut clears = || {
        let (mut position, mut ranks) = (layout.start.clone(), dealt.clone());
        (0..board.cards().div_ceil(2)).all(|played| {
            view.look(&position);
            if view.moves.is_empty() || stop.is_requested() {
                return false;
            }
            let order = |pair: &Pair| {
                let [a, b] = pair.map(|place| ranks[usize::from(place)]);
                (a.max(b), a.min(b))
            };
            let drawn = dice.below(view.moves.len());
            let pair = *view.moves.select_nth_unstable_by_key(drawn, order).1;
            layout.play(&mut position, played, pair);
            layout.play(&mut ranks, played, pair);
            true
        })
    };
    (0..count).map(|_| u32::from(clears())).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lianliankan::board::is_card;
    use crate::lianliankan::tests::{any_board, any_rules};
    use crate::lianliankan::{Move, reference};
    use crate::testing::{Seen, for_cases};
    use std::collections::{HashMap, HashSet};

    /// Every different way to put the board's cards on the cells that they hold.
    fn arrangements(board: &Board) -> HashSet<Board> {
        let held: Vec<usize> =
            (0..board.cells().len()).filter(|&cell| is_card(board.cells()[cell])).collect();
        (1..held.len()).fold(HashSet::from([board.clone()]), |boards, last| {
            let swapped = |board: &Board, other: usize| {
                let mut cells = board.cells().to_vec();
                cells.swap(held[last], other);
                board.with_cells(cells)
            };
            boards
                .iter()
                .flat_map(|board| held[..=last].iter().map(|&other| swapped(board, other)))
                .collect()
        })
    }

    /// The chance of getting stuck and the expected shuffles, by the plain rules.
    fn exact(
        player: Player,
        board: &Board,
        rules: Rules,
        known: &mut HashMap<Board, [f64; 2]>,
    ) -> [f64; 2] {
        if let Some(&figures) = known.get(board).or((board.cards() == 0).then_some(&[0.0; 2])) {
            return figures;
        }
        let has_move = |board: &Board| reference::moves(board, rules).next().is_some();
        let figures = if has_move(board) {
            let weight = |Move { from, to }: Move| match player {
                Player::Near => ((from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as f64).powi(-2),
                Player::Random => 1.0,
            };
            let total: f64 = reference::moves(board, rules).map(weight).sum();
            reference::moves(board, rules).fold([0.0; 2], |sum, step| {
                let after =
                    exact(player, &reference::play(board, rules, step), rules.after_move(), known);
                [0, 1].map(|figure| sum[figure] + after[figure] * weight(step) / total)
            })
        } else {
            let freed: Vec<Board> = arrangements(board).into_iter().filter(has_move).collect();
            let later: f64 = freed.iter().map(|board| exact(player, board, rules, known)[1]).sum();
            [1.0, 1.0 + later / freed.len().max(1) as f64]
        };
        *known.entry(board.clone()).or_insert(figures)
    }

    #[test]
    fn the_figures_match_exact_values_on_small_boards() {
        let (uncertain, unlike) = (Seen::default(), Seen::default());
        for_cases(1, 250, |dice| {
            let (board, rules) = (any_board(4, 10, dice), any_rules(dice));
            if board.kinds() > 3 {
                return;
            }
            let [near, random] = [Player::Near, Player::Random].map(|player| {
                let expected = exact(player, &board, rules, &mut HashMap::new());
                let games = if expected[0].fract() == 0.0 { 400 } else { 20_000 };
                let found = player.play(&board, rules, (games, 0), &Stop::new()).means().unwrap();
                // Five standard deviations.
                let is_close = |figure: usize| {
                    (found[figure] - expected[figure]).abs()
                        < [2.5, 4.0][figure] / (games as f64).sqrt()
                };
                assert!(
                    is_close(0) && is_close(1),
                    "{player:?} on {board} {rules}: {found:?}, not {expected:?}"
                );
                expected[0]
            });
            (0.05..0.95).contains(&near).then(|| uncertain.add());
            ((near - random).abs() > 0.04).then(|| unlike.add());
        });
        uncertain.at_least(8);
        unlike.at_least(4);
    }

    #[test]
    fn a_game_that_no_shuffle_can_free_ends_with_one() {
        for board in ["A#A", "AAB"] {
            let games =
                Player::Near.play(&board.parse().unwrap(), Rules::default(), (5, 0), &Stop::new());
            assert_eq!(games, Games { played: 5, stuck: 5, shuffles: 5 });
        }
    }
}
