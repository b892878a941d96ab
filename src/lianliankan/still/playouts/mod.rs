//! Plays 256 games at once, on deals whose kinds have at most four cards.
//!
//! Four cards can be paired in three ways, and a lane is told which of those it may use. Most lanes
//! play real games under random bans, and one that clears the board proves `yes`. The others are
//! *probes*: each takes the relaxed closure of `monotone.rs` with one pairing assumed. A probe that
//! ends stuck rules its pairing out, and a kind with no pairing left proves `no`.

mod lanes;

use super::Solution;
use super::deal::{CardPair, Cards, Deal};
use super::monotone::StaticPosition;
use crate::base::rng::SeededRng;
use crate::base::simd::Simd;
use crate::lianliankan::PAIRS;
use crate::lianliankan::field::{Cross, LINES};
use crate::lianliankan::meter::Meter;
use lanes::{LANES, LaneBoards, Lanes, Reach};

/// Probes open up the board, which makes their batch slower. The first batch has none.
const PROBE_EVERY: u32 = 3;

/// A kind that has cards left.
struct Kind {
    first: usize,
    count: usize,
    /// The pairings that are not ruled out.
    possible: [bool; 3],
    /// The pairing by which the best game so far cleared it.
    favourite: Option<usize>,
    /// For each pairing, the lanes that may use it, and those that have.
    allowed: [Lanes; 3],
    used: [Lanes; 3],
    /// The lanes that have all of it gone.
    cleared: Lanes,
}

pub struct BitSlicedPlayouts<'a> {
    deal: &'a Deal,
    /// The position after the safe moves, and those.
    start: Cards,
    opening: Vec<CardPair>,
    kinds: Vec<Kind>,
    rng: SeededRng,
    batches: u32,
    /// Each probe's kind and pairing, by lane.
    probes: Vec<(usize, usize)>,
    relaxed: Lanes,
    /// Each move, with the real lanes that made it.
    played: Vec<(CardPair, Lanes)>,
}

impl<'a> BitSlicedPlayouts<'a> {
    pub fn suits(deal: &Deal) -> bool {
        deal.kinds.iter().all(|kind| kind.len() <= 4)
    }

    /// `None` if the deal is deadlocked as it stands.
    pub fn new(deal: &'a Deal, meter: &mut Meter) -> Option<Self> {
        let (mut at, mut opening) = (StaticPosition::new(deal, deal.all), Vec::new());
        at.make_safe_moves(&mut opening, meter);
        if !at.deadlocked(meter).is_empty() {
            return None;
        }
        let kinds = deal.kinds.iter().filter(|kind| at.cards.has(kind.start)).map(|kind| Kind {
            first: kind.start,
            count: kind.len(),
            possible: [true, kind.len() == 4, kind.len() == 4],
            favourite: None,
            allowed: Default::default(),
            used: Default::default(),
            cleared: Lanes::NONE,
        });
        let (rng, kinds) = (SeededRng::new(0, 0), kinds.collect());
        Some(Self {
            deal,
            start: at.cards,
            opening,
            kinds,
            rng,
            batches: 0,
            probes: Vec::new(),
            relaxed: Lanes::NONE,
            played: Vec::new(),
        })
    }

    /// A pair of each pairing that has been ruled out.
    pub fn ruled_out(&self) -> impl Iterator<Item = CardPair> {
        let kinds = self.kinds.iter().filter(|kind| kind.count == 4);
        kinds.flat_map(|kind| {
            (0..3)
                .filter(|&pairing| !kind.possible[pairing])
                .map(|pairing| PAIRS[pairing].map(|card| (kind.first + card) as u16))
        })
    }

    /// Plays one batch of games. `None` means that it decided nothing.
    pub fn run(&mut self, meter: &mut Meter) -> Option<Solution> {
        self.assign_lanes();
        let mut boards = LaneBoards::new(self.deal, &self.start);
        let mut winner = Simd::chosen().run(
            #[inline(always)]
            || self.play(&mut boards, Lanes::ALL, meter),
        );
        if winner.is_none() {
            self.rule_out_stuck_probes();
            if self.kinds.iter().any(|kind| kind.possible == [false; 3]) {
                return Some(None);
            }
            // A game that only its bans have stopped plays on.
            self.kinds.iter_mut().for_each(|kind| kind.allowed = kind.possible.map(all_if));
            winner = Simd::chosen().run(
                #[inline(always)]
                || self.play(&mut boards, !self.relaxed, meter),
            );
        }
        let Some(winner) = winner else {
            self.follow_best_game();
            return None;
        };
        let moves =
            self.played.iter().filter(|(_, lanes)| lanes.has(winner)).map(|&(pair, _)| pair);
        Some(Some(self.opening.iter().copied().chain(moves).collect()))
    }

    /// Plays a batch in which only the probes move, so that no real game ends it early. Returns
    /// whether the deal had safe moves.
    #[cfg(test)]
    pub fn probe_only(&mut self, meter: &mut Meter) -> bool {
        self.batches = 1;
        self.assign_lanes();
        self.play(&mut LaneBoards::new(self.deal, &self.start), self.relaxed, meter);
        self.rule_out_stuck_probes();
        !self.opening.is_empty()
    }

    /// The probes must have been played to their ends.
    fn rule_out_stuck_probes(&mut self) {
        let cleared = self.cleared();
        for (lane, &(kind, pairing)) in self.probes.iter().enumerate() {
            self.kinds[kind].possible[pairing] &= cleared.has(lane);
        }
    }

    fn assign_lanes(&mut self) {
        self.probes.clear();
        self.played.clear();
        self.relaxed = Lanes::NONE;
        let has_probes = self.batches % PROBE_EVERY == 1;
        self.batches += 1;
        for (index, kind) in self.kinds.iter().enumerate().filter(|_| has_probes) {
            let pairings = (0..3).filter(|&pairing| kind.possible[pairing]);
            // One probe of a settled kind is the plain closure, which may be stuck too.
            if pairings.clone().count() > 1 || index == 0 {
                self.probes.extend(pairings.map(|pairing| (index, pairing)));
            }
        }
        (0..self.probes.len()).for_each(|lane| self.relaxed = self.relaxed | Lanes::only(lane));
        for kind in &mut self.kinds {
            // One lane in eight bans a pairing, and one in eight strays from the favourite.
            let mut rarely =
                || (0..3).fold(Lanes::ALL, |lanes, _| lanes & Lanes::random(&mut self.rng));
            let possible = kind.possible.map(all_if);
            let mut allowed = possible.map(|possible| possible & !rarely());
            if let Some(favourite) = kind.favourite {
                let following = !rarely();
                allowed = [0, 1, 2].map(|pairing| {
                    allowed[pairing] & !following
                        | possible[pairing] & following & all_if(pairing == favourite)
                });
            }
            let unbanned = self.relaxed | !(allowed[0] | allowed[1] | allowed[2]);
            kind.allowed = [0, 1, 2].map(|pairing| allowed[pairing] | possible[pairing] & unbanned);
            (kind.used, kind.cleared) = Default::default();
        }
        for (lane, &(kind, assumed)) in self.probes.iter().enumerate() {
            let others = self.kinds[kind]
                .allowed
                .iter_mut()
                .enumerate()
                .filter(|&(pairing, _)| pairing != assumed);
            others.for_each(|(_, allowed)| *allowed = *allowed & !Lanes::only(lane));
        }
    }

    #[inline(always)]
    fn cleared(&self) -> Lanes {
        self.kinds.iter().fold(Lanes::ALL, |cleared, kind| cleared & kind.cleared)
    }

    /// Goes round the kinds until no `active` lane has a move, or a real game is won.
    #[inline(always)]
    fn play(
        &mut self,
        boards: &mut LaneBoards,
        mut active: Lanes,
        meter: &mut Meter,
    ) -> Option<usize> {
        let mut reaches = [[[Lanes::NONE; LINES]; 2]; 4];
        loop {
            if let Some(winner) = (self.cleared() & !self.relaxed).iter().next() {
                return Some(winner);
            } else if active.is_empty() {
                return None;
            }
            let mut moved = Lanes::NONE;
            for card in self.kinds.iter().flat_map(|kind| kind.first..kind.first + kind.count) {
                let home = self.deal.homes[card];
                let is_taken = (*boards.at(home) & active).is_empty();
                boards.some.set(home, is_taken);
            }
            for index in 0..self.kinds.len() {
                if !(active & !self.kinds[index].cleared).is_empty() {
                    moved = moved | self.play_kind(index, boards, active, &mut reaches, meter);
                }
            }
            active = moved & !(self.relaxed & self.cleared());
        }
    }

    /// Takes each of a kind's pairs in the lanes where it may be taken. Returns those lanes.
    #[inline(always)]
    fn play_kind(
        &mut self,
        index: usize,
        boards: &mut LaneBoards,
        active: Lanes,
        reaches: &mut [Reach; 4],
        meter: &mut Meter,
    ) -> Lanes {
        let kind = &mut self.kinds[index];
        let (homes, pairs) = (
            &self.deal.homes[kind.first..][..kind.count],
            &PAIRS[..if kind.count == 4 { 6 } else { 1 }],
        );
        let (mut crosses, mut gone) = ([Cross::default(); 4], [Lanes::ALL; 4]);
        for (card, &home) in homes.iter().enumerate() {
            (crosses[card], gone[card]) = (boards.some.cross(home), *boards.at(home));
        }
        let mut thawed = [active; 4];
        for (card, thawed) in thawed.iter_mut().enumerate().take(kind.count) {
            if let Some(thawers) = self.deal.thawers(kind.first + card) {
                let gone = thawers.iter().map(|&other| *boards.at(self.deal.homes[other]));
                *thawed = active & gone.fold(Lanes::NONE, |any, lanes| any | lanes);
            }
        }
        // A real game needs both cards; in the closure, a card leaves by its partner's home.
        let able = |gone: &[Lanes; 4], pair: usize| {
            let (a, b) = (gone[PAIRS[pair][0]], gone[PAIRS[pair][1]]);
            (!(a | b) | self.relaxed & !(a & b))
                & thawed[PAIRS[pair][0]]
                & thawed[PAIRS[pair][1]]
                & kind.allowed[pair.min(5 - pair)]
        };
        let (mut bridges, mut wanted, mut open) = ([[0; 2]; 6], [[0; 2]; 4], 0);
        for (pair, &[a, b]) in pairs.iter().enumerate() {
            if !able(&gone, pair).is_empty() {
                let lines = boards.some.bridges(&crosses[a], &crosses[b]);
                (bridges[pair], open) = (lines, open | u64::from(lines != [0; 2]) << pair);
                wanted[a] = [wanted[a][0] | lines[0], wanted[a][1] | lines[1]];
                wanted[b] = [wanted[b][0] | lines[0], wanted[b][1] | lines[1]];
            }
        }
        meter.add(12);
        if open == 0 {
            return Lanes::NONE;
        }
        for card in 0..kind.count {
            boards.reach(&crosses[card], wanted[card], &mut reaches[card]);
        }
        let mut moved = Lanes::NONE;
        for pair in crate::base::bits::ones(open) {
            let [a, b] = PAIRS[pair];
            meter.add(6 + (bridges[pair][0].count_ones() + bridges[pair][1].count_ones()) as usize);
            let taking = able(&gone, pair)
                & boards.links([homes[a], homes[b]], [&reaches[a], &reaches[b]], bridges[pair]);
            if !taking.is_empty() {
                (gone[a], gone[b], moved) = (gone[a] | taking, gone[b] | taking, moved | taking);
                kind.used[pair.min(5 - pair)] = kind.used[pair.min(5 - pair)] | taking;
                self.played.push(([(kind.first + a) as u16, (kind.first + b) as u16], taking));
            }
        }
        for (&home, &gone) in homes.iter().zip(&gone) {
            *boards.at(home) = gone;
            boards.some.set(home, (gone & active).is_empty());
        }
        kind.cleared = gone[0] & gone[1] & gone[2] & gone[3];
        moved
    }

    /// Makes favourites of the pairings of the real game that cleared the most kinds.
    fn follow_best_game(&mut self) {
        let mut counts = [0_u8; LANES];
        self.kinds
            .iter()
            .flat_map(|kind| (kind.cleared & !self.relaxed).iter())
            .for_each(|lane| counts[lane] += 1);
        let best = (0..LANES).max_by_key(|&lane| counts[lane]).unwrap_or(0);
        for kind in &mut self.kinds {
            kind.favourite = (0..3).find(|&pairing| (kind.used[pairing] & kind.cleared).has(best));
        }
    }
}

fn all_if(condition: bool) -> Lanes {
    if condition { Lanes::ALL } else { Lanes::NONE }
}
