//! Players who do not look ahead, and how they fare.

#[cfg(test)]
mod tests;

use super::board::{KINDS, kind_of};
use super::sliding::layout::{FROZEN, Layout, Piece, PlacePair, SLIDING_STONE, is_loose};
use super::sliding::view::View;
use super::{Board, Rules};
use crate::Stop;
use crate::base::rng::{SeededRng, scramble};
use crate::base::simd::Simd;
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

crate::base::parameters::settings_by_name!(Player);

/// What some games came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Games {
    pub played: u64,
    /// The games that needed a shuffle.
    pub stuck: u64,
    pub shuffles: u64,
    /// The games that cleared the board within the shuffles allowed, and those that did not. A game
    /// from a folder of format 2 is in neither.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub finished: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unfinished: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// The games to play on one board.
#[derive(Clone, Copy, Default)]
pub struct Series {
    pub count: u64,
    pub seed: u64,
    /// A game goes on past this many shuffles, but does not count as finished.
    pub max_shuffles: Option<u64>,
}

impl Games {
    pub fn finished_share(self) -> Option<f64> {
        let judged = self.finished + self.unfinished;
        (judged > 0).then(|| self.finished as f64 / judged as f64)
    }

    /// The share of games that needed a shuffle, and the mean number of shuffles.
    pub fn means(self) -> Option<[f64; 2]> {
        (self.played > 0)
            .then(|| [self.stuck, self.shuffles].map(|sum| sum as f64 / self.played as f64))
    }
}

#[cfg(feature = "pipeline")]
impl Games {
    pub fn in_words(self) -> Option<String> {
        use crate::base::text::{counted, percent};
        let [stuck, shuffles] = self.means()?;
        Some(format!(
            "A player got stuck in {} of {}, with {shuffles:.2} shuffles a game.",
            percent(stuck),
            counted(self.played, "game")
        ))
    }
}

impl std::iter::Sum for Games {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.for_each(|part| all += part);
        all
    }
}

impl std::ops::AddAssign for Games {
    fn add_assign(&mut self, more: Self) {
        self.played += more.played;
        self.stuck += more.stuck;
        self.shuffles += more.shuffles;
        self.finished += more.finished;
        self.unfinished += more.unfinished;
    }
}

impl Player {
    /// Plays games whose course depends on the board, the rules and the seed alone.
    pub(crate) fn play(self, board: &Board, rules: Rules, series: Series, stop: &Stop) -> Games {
        self.play_and_watch(board, rules, series, stop, |_| ())
    }

    /// Plays the games, and tells of each cell, in reading order, that has a card when a game first gets stuck.
    pub(crate) fn play_and_watch(
        self,
        board: &Board,
        rules: Rules,
        Series { count, seed, max_shuffles }: Series,
        stop: &Stop,
        mut on_left: impl FnMut(usize),
    ) -> Games {
        let layout = Layout::new(board, rules);
        let (mut table, seed) = (PlaySpace::new(&layout), seed ^ seed_of(&layout));
        let mut games = Games::default();
        for game in (0..count).take_while(|_| !stop.is_requested()) {
            let (shuffles, is_cleared) = Simd::chosen().run(
                #[inline(always)]
                || table.play(self, &mut SeededRng::new(seed, game), stop),
            );
            let finished =
                u64::from(is_cleared && max_shuffles.is_none_or(|most| shuffles <= most));
            games += Games {
                played: 1,
                stuck: shuffles.min(1),
                shuffles,
                finished,
                unfinished: 1 - finished,
            };
            for (row, col) in table.first_stuck.drain(..).map(|place| layout.cell(place)) {
                on_left(row * board.cols() + col);
            }
        }
        games
    }
}

/// Different boards get different games, but what the kinds are called makes no difference.
fn seed_of(layout: &Layout) -> u64 {
    let mut first_places = [0; 128];
    (1..).zip(&layout.start).fold(0, |seed, (place, &kind)| {
        let first = &mut first_places[usize::from(kind)];
        *first = if *first == 0 { place } else { *first };
        scramble(seed ^ *first)
    })
}

/// Working space for games on one board.
struct PlaySpace<'a> {
    view: View<'a>,
    position: Vec<u8>,
    /// For each move, the sum of the weights up to its own.
    sums: Vec<u64>,
    /// The places that had a card when the last game first got stuck.
    first_stuck: Vec<usize>,
}

impl<'a> PlaySpace<'a> {
    fn new(layout: &'a Layout) -> Self {
        Self {
            view: View::new(layout),
            position: layout.start.clone(),
            sums: Vec::new(),
            first_stuck: Vec::new(),
        }
    }

    /// Plays one game, and returns its number of shuffles and whether it cleared the board.
    #[inline(always)]
    fn play(&mut self, player: Player, rng: &mut SeededRng, stop: &Stop) -> (u64, bool) {
        let (layout, mut shuffles) = (self.view.layout, 0);
        self.position.copy_from_slice(&layout.start);
        for played in (0..layout.turned.cards().div_ceil(2)).take_while(|_| !stop.is_requested()) {
            self.view.generate_moves(&self.position);
            if self.view.moves.is_empty() {
                let has_card = |&place: &usize| ![0, SLIDING_STONE].contains(&self.position[place]);
                self.first_stuck
                    .extend((0..layout.size()).filter(|_| shuffles == 0).filter(has_card));
                shuffles += 1;
                if !shuffle_until_free(&mut self.view, &mut self.position, rng) {
                    return (shuffles, false);
                }
            }
            let pair = self.pick(player, rng);
            layout.play(&mut self.position, played, pair);
        }
        (shuffles, true)
    }

    #[inline(always)]
    fn pick(&mut self, player: Player, rng: &mut SeededRng) -> PlacePair {
        let View { layout, moves, .. } = &self.view;
        if player == Player::Random {
            return rng.pick(moves);
        }
        let mut total = 0;
        self.sums.clear();
        self.sums.extend(moves.iter().map(|pair| {
            let [a, b] = pair.map(|place| layout.cell(place.into()));
            total += u64::from(u32::MAX / (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)).pow(2) as u32);
            total
        }));
        let drawn = ((u128::from(rng.bits()) * u128::from(total)) >> 64) as u64;
        moves[self.sums.partition_point(|&sum| sum <= drawn)]
    }
}

/// Shuffles the loose cards over the places that they hold until there is a move, and tells whether
/// there is one in the end.
fn shuffle_until_free(view: &mut View, position: &mut [u8], rng: &mut SeededRng) -> bool {
    let places: Vec<usize> =
        (0..position.len()).filter(|&place| is_loose(position[place])).collect();
    let kinds = places.iter().fold(0_u64, |kinds, &place| kinds | 1 << position[place]);
    let has_pair = places.len() > kinds.count_ones() as usize;
    has_pair
        && (0..MOST_TRIES).any(|_| {
            for last in (1..places.len()).rev() {
                position.swap(places[last], places[rng.below(last + 1)]);
            }
            view.generate_moves(position);
            !view.moves.is_empty()
        })
}

/// A card's place in the order of moves, with [`FROZEN`] in its top byte.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Rank(u32);

impl Piece for Rank {
    fn thawed(self) -> Self {
        Self(self.0 & !(u32::from(FROZEN) << 24))
    }
}

/// How many of `count` games clear the board when each move is drawn uniformly from the legal
/// ones. The seed is fixed, so the figure belongs to the board.
pub fn lucky_games(board: &Board, rules: Rules, count: u32, stop: &Stop) -> u32 {
    let layout = Layout::new(board, rules);
    // Moves are drawn from a list in the order of their cards' symbols, and then of their first cells.
    let rank = |(place, &symbol): (usize, &u8)| {
        let (row, col) = layout.cell(place);
        KINDS.get(kind_of(symbol)).map_or(Rank(layout.start[place].into()), |&symbol| {
            let ice = u32::from(layout.start[place] & FROZEN) << 24;
            Rank(ice | u32::from(symbol) << 16 | (row << 8 | col) as u32)
        })
    };
    let dealt: Vec<Rank> = layout.turned.cells().iter().enumerate().map(rank).collect();
    let (mut view, mut rng) = (View::new(&layout), SeededRng::new(0, 0));
    let mut clears = || {
        let (mut position, mut ranks) = (layout.start.clone(), dealt.clone());
        (0..board.cards().div_ceil(2)).all(|played| {
            view.generate_moves(&position);
            if view.moves.is_empty() || stop.is_requested() {
                return false;
            }
            let order = |pair: &PlacePair| {
                let [a, b] = pair.map(|place| ranks[usize::from(place)].0);
                (a.max(b), a.min(b))
            };
            let drawn = rng.below(view.moves.len());
            let pair = *view.moves.select_nth_unstable_by_key(drawn, order).1;
            layout.play(&mut position, played, pair);
            layout.play(&mut ranks, played, pair);
            true
        })
    };
    (0..count).map(|_| u32::from(clears())).sum()
}
