//! Quick games that learn from their losses. A win proves `yes`; losses prove nothing.
//!
//! Each game keeps the start of the best one so far, and plays on by a noisy [`Policy`]. The best
//! game is the one that has removed the most *needed* cards, and a card grows more needed for as
//! long as that game leaves it. So whatever blocks the board comes to outweigh mere length.

use super::ice::AtRisk;
use super::keys::Keys;
use super::layout::{Layout, PlacePair};
use super::policy::{Knob, Policy};
use super::view::{MANY_MOVES, View};
use crate::base::rng::SeededRng;
use crate::base::simd::Simd;
use crate::lianliankan::board::MAX_SIDE;
use crate::lianliankan::meter::{Meter, SearchAborted};

/// Pairings that hash alike share their blame.
const BLAME_SLOTS: usize = 1 << 11;
/// Need and blame change after so many games.
const GAMES_PER_LESSON: u64 = 8;
/// After so many games the noise changes, since no one amount suits every deal.
const GAMES_PER_TEMPERATURE: u64 = 16;
const MIN_TEMPERATURE: i32 = 16;
/// What removing a card is worth beside its need.
const PLAIN_WORTH: i32 = 256;
/// The cost of a move that thaws ice at risk, and what that is worth to its game.
const RESCUE_COST: i32 = -2000;
const RESCUE_WORTH: i32 = 8000;
/// The cost of leaving such ice with no chance to thaw, with one, and with two.
const ICE_COSTS: [i32; 3] = [20_000, 600, 300];

#[derive(Clone, Copy)]
struct Played {
    places: PlacePair,
    cards: PlacePair,
    kind: u8,
    /// The frozen cards at risk that it thaws.
    rescues: u8,
}

impl Played {
    #[inline(always)]
    fn blame_slot(self) -> usize {
        (usize::from(self.cards[0]) * 157 + usize::from(self.cards[1])) % BLAME_SLOTS
    }
}

#[derive(Clone)]
struct Playout {
    moves: Vec<Played>,
    /// The key before each move, and after the last.
    keys: Vec<u64>,
    /// The cards of each kind after the last move.
    left: [u16; 64],
}

/// A search that can be run a little at a time.
pub struct Playouts<'a> {
    view: View<'a>,
    keys: Keys<'a>,
    policy: Policy,
    rng: SeededRng,
    game: Playout,
    best: Playout,
    games: u64,
    /// The noise in the choice of moves, in sixteenths of the least.
    temperature: i32,
    blame: Vec<i32>,
    /// By card, and by line.
    need: Vec<i32>,
    line_need: [i32; MAX_SIDE],
    risks: Vec<AtRisk>,
    /// The most moves that any game has made.
    pub furthest: usize,
}

impl<'a> Playouts<'a> {
    pub fn new(layout: &'a Layout, policy: Policy, seed: u64) -> Self {
        let (keys, mut left) = (Keys::new(layout), [0; 64]);
        layout.start.iter().for_each(|&kind| left[usize::from(kind % 64)] += 1);
        let mut game = Playout { moves: Vec::new(), keys: keys.start.clone(), left };
        game.keys.resize((layout.pairs + 1) * keys.width, 0);
        Self {
            view: View::of_keys(layout, &keys),
            policy,
            rng: SeededRng::new(seed, 0),
            best: game.clone(),
            game,
            games: 0,
            temperature: MIN_TEMPERATURE,
            blame: vec![0; BLAME_SLOTS],
            need: vec![0; keys.card_numbers()],
            line_need: [0; MAX_SIDE],
            risks: Vec::new(),
            furthest: 0,
            keys,
        }
    }

    /// Lists its moves as any other search does.
    pub fn forgo_stacks(&mut self) {
        self.view = View::for_search(self.view.layout);
    }

    pub fn best_line(&self) -> Vec<PlacePair> {
        self.best.moves.iter().map(|played| played.places).collect()
    }

    /// Plays until a game is won.
    pub fn run(&mut self, meter: &mut Meter) -> Result<Vec<PlacePair>, SearchAborted> {
        Simd::chosen().run(
            #[inline(always)]
            || loop {
                meter.check()?;
                meter.add(128);
                let undone = self.branch_off();
                self.play_on(undone, meter);
                if self.game.moves.len() == self.view.layout.pairs {
                    return Ok(self.game.moves.iter().map(|played| played.places).collect());
                }
                self.learn();
            },
        )
    }

    /// Makes the game a start of the best one. Returns a pairing that it should now avoid.
    #[inline(always)]
    fn branch_off(&mut self) -> Option<PlacePair> {
        let Self { game, best, rng, policy, .. } = self;
        let [afresh, late, undo] = [Knob::Afresh, Knob::Late, Knob::Undo]
            .map(|knob| (rng.below(256) as i32) < policy[knob]);
        let cuts = [(); 2].map(|()| rng.below(best.moves.len() + 1));
        let mut kept = if afresh {
            0
        } else if late {
            cuts[0].max(cuts[1])
        } else {
            cuts[0]
        };
        let tries = (0..if undo { best.moves.len().min(8) } else { 0 })
            .map(|_| rng.below(best.moves.len()));
        let undone = { tries }.find(|&index| best.left[usize::from(best.moves[index].kind)] > 0);
        kept = kept.min(undone.unwrap_or(kept));

        best.moves[..kept].clone_into(&mut game.moves);
        let words = (kept + 1) * self.keys.width;
        game.keys[..words].copy_from_slice(&best.keys[..words]);
        game.left = best.left;
        best.moves[kept..].iter().for_each(|played| game.left[usize::from(played.kind)] += 2);
        undone.map(|index| best.moves[index].cards)
    }

    #[inline(always)]
    fn play_on(&mut self, avoided: Option<PlacePair>, meter: &mut Meter) {
        let width = self.keys.width;
        for played in self.game.moves.len()..self.view.layout.pairs {
            self.keys.load(&self.game.keys[played * width..][..width], played);
            meter.add(self.view.generate_moves_of_key(&self.keys, MANY_MOVES));
            self.view.keep_few(MANY_MOVES, &mut self.rng);
            meter.add(12 * self.view.moves.len());
            let Some(choice) = self.choose(avoided) else { return };
            let (key, next) = self.game.keys[played * width..].split_at_mut(width);
            self.keys.play(key, choice.places, &mut next[..width]);
            self.game.left[usize::from(choice.kind)] -= 2;
            self.game.moves.push(choice);
        }
    }

    /// The cheapest of the view's moves.
    #[inline(always)]
    fn choose(&mut self, avoided: Option<PlacePair>) -> Option<Played> {
        let Self { view, keys, policy, need, line_need, risks, .. } = self;
        view.ice.iter().for_each(|ice| ice.list_risks(view.layout, &keys.position, risks));
        let kind_of = |places: PlacePair| keys.position[usize::from(places[0])] % 64;
        let played = |places: PlacePair| Played {
            places,
            cards: [keys.card(places[0]), keys.card(places[1])],
            kind: kind_of(places),
            rescues: risks.iter().filter(|risk| risk.is_thawed_by(view.layout, places)).count()
                as u8,
        };
        if view.moves.len() < 2 {
            return view.moves.first().copied().map(played);
        }
        let (mut once, mut twice) = (0_u64, 0);
        for &places in &view.moves {
            twice |= once & 1 << kind_of(places);
            once |= 1 << kind_of(places);
        }
        let mut cheapest = (i32::MAX, 0);
        for (index, &places) in view.moves.iter().enumerate() {
            let choice = played(places);
            let is_rest = |other: &PlacePair| {
                kind_of(*other) == choice.kind
                    && !other.contains(&places[0])
                    && !other.contains(&places[1])
            };
            let completes = twice >> choice.kind & 1 == 1 && view.moves.iter().any(is_rest);
            let commits = self.game.left[usize::from(choice.kind)] > 2;
            let line_need = |place: u16| line_need[view.layout.line_of(place)];
            let cost = (((self.rng.bits() >> 56) as i32 * self.temperature) >> 4)
                + policy.cost_of_places(view, &keys.position, places)
                + i32::from(commits) * (policy[Knob::Commits] + self.blame[choice.blame_slot()])
                + i32::from(completes) * policy[Knob::Completes]
                + ((policy[Knob::Needed]
                    * (need[usize::from(choice.cards[0])] + need[usize::from(choice.cards[1])]))
                    >> 10)
                + ((policy[Knob::Digs] * (line_need(places[0]) + line_need(places[1]))) >> 13)
                + risks.iter().map(|risk| cost_to_ice(risk, view.layout, places)).sum::<i32>()
                + (i32::from(avoided == Some(choice.cards)) << 16);
            cheapest = cheapest.min((cost, index));
        }
        Some(played(view.moves[cheapest.1]))
    }

    #[inline(always)]
    fn learn(&mut self) {
        let Self { game, best, policy, need, blame, keys, line_need, .. } = self;
        for played in game.moves.iter().filter(|played| game.left[usize::from(played.kind)] > 0) {
            blame[played.blame_slot()] += policy[Knob::Blame];
        }
        self.furthest = self.furthest.max(game.moves.len());
        let worth = |game: &Playout| {
            let cards = game.moves.iter().flat_map(|played| played.cards);
            let rescues = game.moves.iter().map(|played| i32::from(played.rescues)).sum::<i32>();
            cards.map(|card| PLAIN_WORTH + need[usize::from(card)]).sum::<i32>()
                + RESCUE_WORTH * rescues
        };
        if worth(game) + policy[Knob::Tolerance] * self.rng.below(16) as i32 >= worth(best) {
            std::mem::swap(game, best);
        }
        self.games += 1;
        if self.games.is_multiple_of(GAMES_PER_TEMPERATURE) {
            self.temperature =
                MIN_TEMPERATURE + ((policy[Knob::Heat] * self.rng.below(64).pow(2) as i32) >> 12);
            if (self.rng.below(256) as i32) < policy[Knob::Restart] {
                [&mut need[..], blame, line_need].into_iter().for_each(|values| values.fill(0));
                best.moves.drain(..).for_each(|played| best.left[usize::from(played.kind)] += 2);
            }
        }
        if self.games.is_multiple_of(GAMES_PER_LESSON) {
            fade(blame, policy[Knob::Forgiveness]);
            fade(need, policy[Knob::Relief]);
            fade(line_need, policy[Knob::Relief]);
            keys.load(&best.keys[best.moves.len() * keys.width..][..keys.width], best.moves.len());
            for place in (0..self.view.layout.size() as u16)
                .filter(|&place| keys.position[usize::from(place)] != 0)
            {
                need[usize::from(keys.card(place))] += policy[Knob::Need];
                line_need[self.view.layout.line_of(place)] += policy[Knob::Need];
            }
        }
    }
}

#[inline(always)]
fn cost_to_ice(risk: &AtRisk, layout: &Layout, pair: PlacePair) -> i32 {
    match risk.chances(layout, pair) {
        _ if risk.is_thawed_by(layout, pair) => RESCUE_COST,
        [before, after] if after < before => ICE_COSTS[after as usize % ICE_COSTS.len()],
        _ => 0,
    }
}

/// Takes away some 256ths of each value, and always at least one of them, so that none overflows.
#[inline(always)]
fn fade(values: &mut [i32], part: i32) {
    values.iter_mut().for_each(|value| *value = (*value * (256 - part.clamp(1, 256))) >> 8);
}
