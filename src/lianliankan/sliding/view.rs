//! The legal moves of a position.

use super::ice::Ice;
use super::keys::Keys;
use super::layout::{Layout, PlacePair, SLIDING_STONE};
use super::stacks::Stacks;
use crate::base::bits::{bytes_below, ones, same_bytes};
use crate::base::rng::SeededRng;
use crate::lianliankan::board::{MAX_SIDE, STONE};
use crate::lianliankan::field::{Cross, Field, FieldCell};

/// With this many moves, almost any will do.
pub const MANY_MOVES: usize = 32;

/// An exposed card, and the entry of the last one before it that has its kind.
#[derive(Clone, Copy, Default)]
struct Exposed {
    cross: Cross,
    place: u16,
    earlier: u16,
}

/// Working space in which one position at a time is looked at.
pub struct View<'a> {
    pub layout: &'a Layout,
    stacks: Option<Stacks>,
    pub ice: Option<Ice>,
    field: Field,
    /// For each line, the places that are taken, those that `field` shows so, and those without a stone.
    pub cards: [u64; MAX_SIDE],
    in_field: [u64; MAX_SIDE],
    floor: [u64; MAX_SIDE],
    /// For each line, the cards that may be picked.
    loose: [u64; MAX_SIDE],
    pub moves: Vec<PlacePair>,
    /// Entry 0 ends each kind's list.
    exposed: Vec<Exposed>,
}

impl<'a> View<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let mut floor = [0; MAX_SIDE];
        for (floor, line) in floor.iter_mut().zip(layout.turned.cells().chunks(layout.length)) {
            *floor = line.iter().rev().fold(0, |set, &cell| set << 1 | u64::from(cell != STONE));
        }
        Self {
            layout,
            stacks: None,
            ice: None,
            loose: [0; MAX_SIDE],
            field: Field::bare(&layout.turned, layout.rules),
            cards: [0; MAX_SIDE],
            in_field: [0; MAX_SIDE],
            floor,
            moves: Vec::new(),
            exposed: vec![Exposed::default(); layout.size() + 1],
        }
    }

    /// A view for a search that stores `keys`, which must show the position as dealt.
    pub fn of_keys(layout: &'a Layout, keys: &Keys) -> Self {
        Self { stacks: Stacks::new(layout, keys), ..Self::for_search(layout) }
    }

    /// A view whose [`Self::generate_moves_of_key`] lists no move where some ice is bound to stay.
    pub fn for_search(layout: &'a Layout) -> Self {
        Self { ice: (!layout.ice.is_empty()).then(|| Ice::new(layout)), ..Self::new(layout) }
    }

    /// Lists every legal move.
    #[inline(always)]
    pub fn generate_moves(&mut self, position: &[u8]) {
        self.list_neighbours(position);
        self.add_distant(position);
    }

    /// Lists every legal move of the position that `keys` shows, or at least `enough` of them.
    /// Returns the steps that this took.
    #[inline(always)]
    pub fn generate_moves_of_key(&mut self, keys: &Keys, enough: usize) -> usize {
        if let (Some(stacks), Some(key)) = (&mut self.stacks, keys.settled_cards()) {
            self.moves.clear();
            return stacks.generate_moves(key, &mut self.cards, &mut self.moves);
        }
        if self.ice.as_ref().is_some_and(|ice| ice.dooms(&keys.position)) {
            self.moves.clear();
            return 16;
        }
        let steps = self.list_neighbours(&keys.position);
        steps + if self.moves.len() < enough { self.add_distant(&keys.position) } else { 0 }
    }

    /// Lists the moves between neighbours, which need no link.
    #[inline(always)]
    fn list_neighbours(&mut self, position: &[u8]) -> usize {
        let Layout { lines, length, .. } = *self.layout;
        self.moves.clear();
        for line in 0..lines {
            let start = line * length;
            let here = &position[start..];
            let cards = self.floor[line] & !same_bytes(here, &[0; MAX_SIDE], length);
            for height in ones(cards ^ self.in_field[line]) {
                self.field.flip(FieldCell::new(line, height));
            }
            (self.cards[line], self.in_field[line]) = (cards, cards);
            let loose = match self.layout.has_obstacles {
                true => cards & bytes_below(here, SLIDING_STONE, length),
                false => cards,
            };
            self.loose[line] = loose;
            let along = loose & loose >> 1 & same_bytes(here, &here[1..], length);
            let across = loose & same_bytes(here, &here[length..], length);
            for bit in ones(along | across << MAX_SIDE) {
                let (place, gap) =
                    (start + bit % MAX_SIDE, if bit < MAX_SIDE { 1 } else { length });
                self.moves.push([place as u16, (place + gap) as u16]);
            }
        }
        32 + 4 * lines + self.moves.len()
    }

    /// Adds the other moves of the position that was last looked at. A link with a cell in it
    /// starts and ends beside an empty one, so only such exposed cards are tried.
    #[inline(always)]
    fn add_distant(&mut self, position: &[u8]) -> usize {
        let Layout { lines, length, .. } = *self.layout;
        // For each kind, the entry of its latest card, and the lines that any of its cards reaches.
        let (mut latest, mut reached, mut count, mut tests) = ([0; 64], [0; 64], 0, 0);
        let ends = self.ring() & (1 | 1 << (length - 1));
        for line in 0..lines {
            let (open, [before, after]) = (self.open(line), self.open_beside(line));
            for height in ones(self.loose[line] & (open << 1 | open >> 1 | before | after | ends)) {
                let (place, cross) =
                    (line * length + height, self.field.cross(FieldCell::new(line, height)));
                count += 1;
                let (kind, lines) = (usize::from(position[place] % 64), cross.lines());
                let mut earlier = std::mem::replace(&mut latest[kind], count);
                self.exposed[usize::from(count)] = Exposed { cross, place: place as u16, earlier };
                let may_link = reached[kind] & lines != 0;
                reached[kind] |= lines;
                while may_link && earlier != 0 {
                    let other = &self.exposed[usize::from(earlier)];
                    if self.field.joins(&cross, &other.cross) && !cross.is_beside(&other.cross) {
                        self.moves.push([other.place, place as u16]);
                    }
                    (earlier, tests) = (other.earlier, tests + 1);
                }
            }
        }
        2 * usize::from(count) + 4 * tests
    }

    /// Drops moves at random until there are at most `count`.
    #[inline(always)]
    pub fn keep_few(&mut self, count: usize, rng: &mut SeededRng) {
        if self.moves.len() > count {
            for index in 0..count {
                let other = rng.between(index, self.moves.len() - 1);
                self.moves.swap(index, other);
            }
            self.moves.truncate(count);
        }
    }

    /// The empty places of the lines before and after this one.
    #[inline(always)]
    fn open_beside(&self, line: usize) -> [u64; 2] {
        let before = if line == 0 { self.ring() } else { self.open(line - 1) };
        [before, if line + 1 == self.layout.lines { self.ring() } else { self.open(line + 1) }]
    }

    #[inline(always)]
    fn open(&self, line: usize) -> u64 {
        self.floor[line] ^ self.cards[line]
    }

    #[inline(always)]
    fn ring(&self) -> u64 {
        if self.layout.rules.outside { !0 } else { 0 }
    }
}
