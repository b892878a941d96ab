//! A game in which the player may swap cards.

use super::Mended;
use crate::base::rng::SeededRng;
use crate::lianliankan::board::{KINDS, is_card};
use crate::lianliankan::sliding::layout::{FROZEN, Layout, Piece, PlacePair, SLIDING_STONE};
use crate::lianliankan::sliding::policy::{Knob, Policy, Style};
use crate::lianliankan::sliding::view::View;
use crate::lianliankan::{Board, Move};

/// One more than the place at which a card was dealt, or 0 for no card. It slides as the card does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Home(u16);

impl Home {
    const FROZEN: u16 = 1 << 15;

    fn place(self) -> usize {
        usize::from(self.thawed().0) - 1
    }
}

impl Piece for Home {
    #[inline(always)]
    fn thawed(self) -> Self {
        Self(self.0 & !Self::FROZEN)
    }
}

pub struct Game<'a> {
    view: View<'a>,
    policy: Policy,
    keeps_frozen: bool,
    /// The position as dealt, with the swaps so far.
    deal: Vec<u8>,
    position: Vec<u8>,
    homes: Vec<Home>,
    /// The cards of each kind that are still there.
    left: [u16; 64],
    line: Vec<PlacePair>,
    pub swaps: usize,
}

impl<'a> Game<'a> {
    pub fn new(layout: &'a Layout, keeps_frozen: bool) -> Self {
        let (view, policy) = (View::new(layout), Style::of(layout).policy());
        let (deal, position, homes, line) = Default::default();
        Self { view, policy, keeps_frozen, deal, position, homes, left: [0; 64], line, swaps: 0 }
    }

    fn restart(&mut self) {
        let start = &self.view.layout.start;
        let home = |(number, &byte): (u16, &u8)| match byte {
            0 => Home::default(),
            _ => Home(number | if byte & FROZEN == 0 { 0 } else { Home::FROZEN }),
        };
        self.homes = (1..).zip(start).map(home).collect();
        (self.deal, self.position) = (start.clone(), start.clone());
        (self.left, self.line, self.swaps) = ([0; 64], Vec::new(), 0);
        start.iter().for_each(|byte| self.left[usize::from(byte.thawed())] += 1);
    }

    /// Whether it cleared the board with fewer swaps than `too_many`.
    #[inline(always)]
    pub fn play(&mut self, too_many: usize, rng: &mut SeededRng) -> bool {
        self.restart();
        while self.line.len() < self.view.layout.pairs {
            self.view.generate_moves(&self.position);
            if !self.view.moves.is_empty() {
                let pair = self.choose(rng);
                self.take(pair);
            } else if self.swaps + 1 >= too_many || !self.swap_for_a_move(rng) {
                return false;
            }
        }
        true
    }

    /// Whether swaps could make a move of each of these pairs of cells.
    pub fn follow(&mut self, order: &[Move], rng: &mut SeededRng) -> bool {
        let layout = self.view.layout;
        let place =
            |cell| (0..layout.size()).find(|&place| layout.cell(place) == cell).unwrap_or(0);
        self.restart();
        order.iter().all(|step| {
            let [a, b] = [step.from, step.to].map(place);
            let is_move = self.kind(a) == self.kind(b) || self.make_alike([a, b], rng);
            is_move.then(|| self.take([a as u16, b as u16])).is_some()
        })
    }

    /// The cheapest of the view's moves, by the policy of the playouts.
    #[inline(always)]
    fn choose(&self, rng: &mut SeededRng) -> PlacePair {
        let Self { view, policy, position, .. } = self;
        let cost = |&pair: &PlacePair| {
            let commits = self.left[self.kind(pair[0].into())] > 2;
            (rng.bits() >> 56) as i32
                + policy.cost_of_places(view, position, pair)
                + i32::from(commits) * policy[Knob::Commits]
        };
        view.moves.iter().copied().min_by_key(cost).unwrap_or_default()
    }

    #[inline(always)]
    fn take(&mut self, pair: PlacePair) {
        self.left[self.kind(pair[0].into())] -= 2;
        self.view.layout.play(&mut self.position, self.line.len(), pair);
        self.view.layout.play(&mut self.homes, self.line.len(), pair);
        self.line.push(pair);
    }

    /// Makes one swap, after which there is a move. Returns whether there is such a swap.
    #[inline(always)]
    fn swap_for_a_move(&mut self, rng: &mut SeededRng) -> bool {
        let one_kind = |&byte: &u8| match byte {
            0 | SLIDING_STONE => byte,
            _ => 1 | byte & FROZEN,
        };
        self.view.generate_moves(&Vec::from_iter(self.position.iter().map(one_kind)));
        let mut links = Vec::from_iter(self.view.moves.iter().map(|pair| pair.map(usize::from)));
        rng.shuffle(&mut links);
        match self.swap_for_two_moves(&links) {
            Some(places) => self.swap(places),
            None => return links.into_iter().any(|link| self.make_alike(link, rng)),
        }
        true
    }

    /// Where two links each join a card of one kind to a card of another, one swap makes moves of both.
    fn swap_for_two_moves(&self, links: &[[usize; 2]]) -> Option<[usize; 2]> {
        let by_kind =
            |&[a, b]: &[usize; 2]| if self.kind(a) < self.kind(b) { [a, b] } else { [b, a] };
        let mut links = Vec::from_iter(links.iter().map(by_kind).enumerate());
        let kinds = |(_, link): &(usize, [usize; 2])| link.map(|place| self.kind(place));
        links.sort_by_key(kinds);
        let swaps = links.windows(2).filter_map(|two| {
            let [(draw, [a, b]), (_, [c, d])] = [two[0], two[1]];
            let is_swap = kinds(&two[0]) == kinds(&two[1]) && a != c && b != d;
            (is_swap && self.may_swap(b) && self.may_swap(c)).then_some((draw, [b, c]))
        });
        swaps.min().map(|(_, places)| places)
    }

    /// Swaps one of two cards for a partner of the other, if there is any that may be swapped.
    fn make_alike(&mut self, [a, b]: [usize; 2], rng: &mut SeededRng) -> bool {
        let swaps_for = |[kept, other]: [usize; 2]| {
            let game = &*self;
            let partners = (0..game.view.layout.size()).filter(move |&place| {
                place != kept && game.kind(place) == game.kind(kept) && game.may_swap(place)
            });
            partners.filter(move |_| game.may_swap(other)).map(move |partner| [other, partner])
        };
        let swaps = Vec::from_iter([[a, b], [b, a]].into_iter().flat_map(swaps_for));
        (!swaps.is_empty()).then(|| self.swap(rng.pick(&swaps))).is_some()
    }

    #[inline(always)]
    fn kind(&self, place: usize) -> usize {
        self.position[place].thawed().into()
    }

    fn may_swap(&self, place: usize) -> bool {
        !self.keeps_frozen || self.deal[self.homes[place].place()] & FROZEN == 0
    }

    /// Each cell keeps its ice.
    fn swap(&mut self, places: [usize; 2]) {
        let kinds = places.map(|place| self.position[place].thawed());
        for (place, kind) in places.into_iter().zip(kinds.into_iter().rev()) {
            for byte in [&mut self.position[place], &mut self.deal[self.homes[place].place()]] {
                *byte = *byte & FROZEN | kind;
            }
        }
        self.swaps += 1;
    }

    pub fn mended(&self, board: &Board) -> Mended {
        let (layout, mut cells) = (self.view.layout, board.cells().to_vec());
        for (place, byte) in self.deal[..layout.size()].iter().enumerate() {
            let (row, col) = layout.cell(place);
            let cell = &mut cells[row * board.cols() + col];
            if is_card(*cell) {
                *cell = KINDS[usize::from(byte.thawed()) - 1];
            }
        }
        let solution = self.line.iter().map(|&pair| layout.to_move(pair)).collect();
        Mended { board: board.with_cells(cells), solution }
    }
}
