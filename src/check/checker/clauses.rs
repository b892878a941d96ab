//! Statements about which cards are partners, and what follows from them one at a time.

use super::{Failure, Work};

/// The number of a pair, and whether its cards are said to be partners.
pub type Literal = (usize, bool);

/// The memory that clauses may take, in literals.
const MOST_LITERALS: usize = 1 << 23;

pub struct Clauses {
    /// For each cell, the other cards of its kind, each with the number of their pair.
    pub partners: Vec<Vec<(usize, usize)>>,
    /// For each pair: its two cells, what is known of it, and the clauses that mention it.
    cards: Vec<[usize; 2]>,
    values: Vec<Option<bool>>,
    mentions: Vec<Vec<usize>>,
    clauses: Vec<Vec<Literal>>,
    literals: usize,
    /// The pairs that are known, in the order in which they became so.
    known: Vec<usize>,
    /// Whether the clauses contradict each other.
    pub is_refuted: bool,
}

impl Clauses {
    /// Says of each card that it has a partner. `kinds` has the cells of each kind.
    pub fn new(cells: usize, kinds: &[Vec<usize>], work: &mut Work) -> Result<Self, Failure> {
        let (mut partners, mut cards) = (vec![Vec::new(); cells], Vec::new());
        for kind in kinds {
            work.spend(10 * kind.len() * kind.len())?;
            let first = cards.len();
            for (i, j) in (0..kind.len()).flat_map(|i| (i + 1..kind.len()).map(move |j| (i, j))) {
                // Two of four cards are partners exactly if the other two are, so that is one statement.
                let pair = if kind.len() == 4 && i > 0 {
                    first + (6 - i - j) - 1
                } else {
                    cards.push([kind[i], kind[j]]);
                    cards.len() - 1
                };
                partners[kind[i]].push((kind[j], pair));
                partners[kind[j]].push((kind[i], pair));
            }
        }
        let (values, mentions) = (vec![None; cards.len()], vec![Vec::new(); cards.len()]);
        let mut this = Self {
            partners,
            cards,
            values,
            mentions,
            clauses: Vec::new(),
            literals: 0,
            known: Vec::new(),
            is_refuted: false,
        };
        for &card in kinds.iter().flatten() {
            this.add(this.partners[card].iter().map(|&(_, pair)| (pair, true)).collect(), work)?;
        }
        Ok(this)
    }

    /// Adds a clause that is true of every solution: at least one of its literals holds.
    pub fn add(&mut self, mut clause: Vec<Literal>, work: &mut Work) -> Result<(), Failure> {
        clause.sort_unstable();
        clause.dedup();
        self.literals += 4 + clause.len();
        if self.literals > MOST_LITERALS {
            return Err(Failure::TooLong);
        }
        clause.iter().for_each(|&(pair, _)| self.mentions[pair].push(self.clauses.len()));
        self.clauses.push(clause);
        let start = self.known.len();
        self.is_refuted = self.is_refuted
            || !self.apply(self.clauses.len() - 1)
            || !self.propagate(start, work)?;
        Ok(())
    }

    /// Whether denying each of its literals leads to a contradiction.
    pub fn implies(&mut self, clause: &[Literal], work: &mut Work) -> Result<bool, Failure> {
        let start = self.known.len();
        let is_possible = !self.is_refuted
            && clause.iter().all(|&(pair, value)| self.assume((pair, !value)))
            && self.propagate(start, work)?;
        self.known.drain(start..).for_each(|pair| self.values[pair] = None);
        Ok(!is_possible)
    }

    /// Returns false if the opposite is known.
    fn assume(&mut self, (pair, value): Literal) -> bool {
        self.known.extend(self.values[pair].is_none().then_some(pair));
        *self.values[pair].get_or_insert(value) == value
    }

    /// Assumes a clause's last literal once all the others are false. Returns false if none is left.
    fn apply(&mut self, clause: usize) -> bool {
        let mut open =
            self.clauses[clause].iter().filter(|&&(pair, value)| self.values[pair] != Some(!value));
        match (open.next().copied(), open.next()) {
            (Some(last), None) => self.assume(last),
            (first, _) => first.is_some(),
        }
    }

    /// Draws all that follows from the known pairs from `next` on. Returns false at a contradiction.
    fn propagate(&mut self, mut next: usize, work: &mut Work) -> Result<bool, Failure> {
        while let Some(&pair) = self.known.get(next) {
            // No card has two partners.
            for card in self.cards[pair]
                .into_iter()
                .filter(|_| self.values[pair] == Some(true))
                .collect::<Vec<_>>()
            {
                work.spend(self.partners[card].len())?;
                for place in 0..self.partners[card].len() {
                    let (_, rival) = self.partners[card][place];
                    if rival != pair && !self.assume((rival, false)) {
                        return Ok(false);
                    }
                }
            }
            for place in 0..self.mentions[pair].len() {
                let clause = self.mentions[pair][place];
                work.spend(1 + self.clauses[clause].len() / 2)?;
                if !self.apply(clause) {
                    return Ok(false);
                }
            }
            next += 1;
        }
        Ok(true)
    }
}
