//! Clause learning over yes-or-no variables: unit propagation, first-UIP analysis, backjumping.
//!
//! It knows nothing of cards, except that variables come in groups of which one is true.

use crate::lianliankan::meter::Meter;

/// Learned clauses are thinned when they outgrow a limit that rises to this many literals.
const MOST_LITERALS: usize = 1 << 23;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(u32);

impl Literal {
    pub fn new(variable: u32, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    pub fn value(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn variable(self) -> usize {
        self.0 as usize / 2
    }

    fn index(self) -> usize {
        self.0 as usize
    }

    fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
enum Reason {
    Decision,
    /// This other variable of one of its groups is true.
    Rival(u32),
    /// The clause with this number has no other way to hold.
    Clause(u32),
}

#[derive(Clone, Copy)]
struct Assignment {
    level: u32,
    /// Its place on the trail.
    time: u32,
    reason: Reason,
}

/// The clauses, and the assignment being built.
pub struct Clauses {
    /// Exactly one variable of each group is true.
    groups: Vec<Vec<u32>>,
    groups_of: Vec<[u32; 2]>,
    /// One clause for each group, then the learned ones. Each watches its first two literals.
    clauses: Vec<Vec<Literal>>,
    /// For each literal, the clauses that watch it, each with another of its literals.
    watches: Vec<Vec<(u32, Literal)>>,
    learned_literals: usize,
    literal_limit: usize,
    holds: Vec<bool>,
    assignments: Vec<Assignment>,
    trail: Vec<Literal>,
    /// Where each decision stands on the trail.
    decisions: Vec<usize>,
    propagated: usize,
    marked: Vec<bool>,
    /// How much each variable has had to do with recent conflicts.
    pub activity: Vec<f64>,
    bump: f64,
}

impl Clauses {
    /// Every variable must be in one or two of `groups`.
    pub fn new(variables: usize, groups: Vec<Vec<u32>>) -> Self {
        let mut groups_of = vec![[u32::MAX; 2]; variables];
        for (index, group) in groups.iter().enumerate() {
            for &variable in group {
                let slots = &mut groups_of[variable as usize];
                *slots = [slots[0].min(index as u32), index as u32];
            }
        }
        let positive = |group: &Vec<u32>| group.iter().map(|&v| Literal::new(v, true)).collect();
        let mut this = Self {
            clauses: groups.iter().map(positive).collect(),
            groups,
            groups_of,
            watches: vec![Vec::new(); 2 * variables],
            learned_literals: 0,
            literal_limit: 1 << 15,
            holds: vec![false; 2 * variables],
            assignments: vec![
                Assignment { level: 0, time: 0, reason: Reason::Decision };
                variables
            ],
            trail: Vec::with_capacity(variables),
            decisions: Vec::new(),
            propagated: 0,
            marked: vec![false; variables],
            activity: vec![0.0; variables],
            bump: 1.0,
        };
        for index in 0..this.clauses.len() {
            match this.clauses[index][..] {
                [only] => this.assign(only, Reason::Decision),
                _ => this.watch(index),
            }
        }
        this
    }

    #[inline]
    pub fn is(&self, variable: u32, value: bool) -> bool {
        self.holds[Literal::new(variable, value).index()]
    }

    /// When an assigned variable got its value; later is larger.
    #[inline]
    pub fn time(&self, variable: u32) -> u32 {
        self.assignments[variable as usize].time
    }

    /// Whether an assigned variable's value follows from no decision.
    pub fn is_fixed(&self, variable: u32) -> bool {
        self.assignments[variable as usize].level == 0
    }

    /// The number of decisions in force.
    pub fn level(&self) -> usize {
        self.decisions.len()
    }

    /// Before any decision, gives an unassigned variable its value for good.
    pub fn fix(&mut self, literal: Literal) {
        self.assign(literal, Reason::Decision);
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.trail.len());
        self.assign(literal, Reason::Decision);
    }

    /// Assigns all that follows. Returns a clause that has become false, if one has.
    pub fn propagate(&mut self, meter: &mut Meter) -> Option<Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let conflict = self.exclude_rivals(literal, meter);
            let conflict = conflict.or_else(|| self.visit_watchers(literal.negated(), meter));
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Learns from a clause that must hold but is false, and undoes the decisions that made it so.
    /// Returns false if there are none to undo: the clauses cannot be satisfied.
    pub fn learn(&mut self, conflict: Vec<Literal>, on_learned: impl FnOnce(&[Literal])) -> bool {
        let level = conflict.iter().map(|&literal| self.level_of(literal)).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.undo_to(level);
        let mut learned = self.analyse(conflict);
        on_learned(&learned);
        learned[1..].sort_by_key(|&literal| std::cmp::Reverse(self.level_of(literal)));
        self.undo_to(learned.get(1).map_or(0, |&literal| self.level_of(literal)));
        self.assign(learned[0], Reason::Clause(self.clauses.len() as u32));
        if learned.len() > 1 {
            self.learned_literals += learned.len();
            self.clauses.push(learned);
            self.watch(self.clauses.len() - 1);
        }
        self.bump *= 1.05;
        if self.bump > 1e100 {
            self.activity.iter_mut().chain([&mut self.bump]).for_each(|value| *value *= 1e-100);
        }
        true
    }

    /// About the most memory that the learned clauses take before they are next thinned.
    pub fn most_bytes(&self) -> usize {
        // Each literal has a share of its clause's allocation and of its two watches.
        self.literal_limit * 3 * size_of::<Literal>()
    }

    /// Undoes every decision, and forgets the longer half of what was learned if there is too much.
    pub fn restart(&mut self) {
        self.undo_to(0);
        if self.learned_literals > self.literal_limit {
            let learned = &mut self.clauses[self.groups.len()..];
            learned.sort_by_key(Vec::len);
            let kept = learned.len() / 2;
            self.learned_literals = learned[..kept].iter().map(Vec::len).sum();
            self.literal_limit = MOST_LITERALS.min(self.literal_limit + self.literal_limit / 8);
            // Renumbering is safe: the reasons of level 0 are never read.
            self.clauses.truncate(self.groups.len() + kept);
            self.watches.iter_mut().for_each(Vec::clear);
            (0..self.clauses.len()).for_each(|index| self.watch(index));
        }
    }

    fn level_of(&self, literal: Literal) -> usize {
        self.assignments[literal.variable()].level as usize
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        let (level, time) = (self.level() as u32, self.trail.len() as u32);
        self.holds[literal.index()] = true;
        self.assignments[literal.variable()] = Assignment { level, time, reason };
        self.trail.push(literal);
    }

    fn undo_to(&mut self, level: usize) {
        if let Some(&length) = self.decisions.get(level) {
            self.trail.drain(length..).for_each(|literal| self.holds[literal.index()] = false);
            self.decisions.truncate(level);
            self.propagated = length;
        }
    }

    fn watch(&mut self, index: usize) {
        if let [first, second, ..] = self.clauses[index][..] {
            self.watches[first.index()].push((index as u32, second));
            self.watches[second.index()].push((index as u32, first));
        }
    }

    fn exclude_rivals(&mut self, literal: Literal, meter: &mut Meter) -> Option<Vec<Literal>> {
        let variable = literal.variable() as u32;
        if !self.is(variable, true) {
            return None;
        }
        for group in self.groups_of[literal.variable()].map(|group| group as usize) {
            meter.add(self.groups[group].len());
            for index in 0..self.groups[group].len() {
                let rival = self.groups[group][index];
                if rival == variable || self.is(rival, false) {
                    continue;
                }
                if self.is(rival, true) {
                    return Some(vec![literal.negated(), Literal::new(rival, false)]);
                }
                self.assign(Literal::new(rival, false), Reason::Rival(variable));
            }
        }
        None
    }

    /// Finds each clause that watched `failed` another literal to watch, or assigns its last one.
    fn visit_watchers(&mut self, failed: Literal, meter: &mut Meter) -> Option<Vec<Literal>> {
        let mut watchers = std::mem::take(&mut self.watches[failed.index()]);
        let mut conflict = None;
        meter.add(1 + watchers.len());
        watchers.retain_mut(|(index, other)| {
            if conflict.is_some() || self.holds[other.index()] {
                return true;
            }
            let clause = &mut self.clauses[*index as usize];
            meter.add(clause.len() / 4);
            if clause[0] == failed {
                clause.swap(0, 1);
            }
            *other = clause[0];
            if self.holds[other.index()] {
                return true;
            }
            if let Some(spare) =
                (2..clause.len()).find(|&i| !self.holds[clause[i].negated().index()])
            {
                clause.swap(1, spare);
                self.watches[clause[1].index()].push((*index, *other));
                return false;
            }
            if self.holds[other.negated().index()] {
                conflict = Some(clause.clone());
            } else {
                self.assign(*other, Reason::Clause(*index));
            }
            true
        });
        self.watches[failed.index()] = watchers;
        conflict
    }

    /// Resolves `conflict` with the reasons of its literals until one of the current level is
    /// left, and returns the result with that literal first.
    fn analyse(&mut self, mut causes: Vec<Literal>) -> Vec<Literal> {
        let mut learned = vec![Literal(0)];
        let (mut open, mut time) = (0, self.trail.len());
        loop {
            for literal in causes.drain(..) {
                let level = self.level_of(literal);
                if level > 0 && !std::mem::replace(&mut self.marked[literal.variable()], true) {
                    self.activity[literal.variable()] += self.bump;
                    if level == self.level() { open += 1 } else { learned.push(literal) }
                }
            }
            time = (self.trail[..time].iter().rposition(|literal| self.marked[literal.variable()]))
                .expect("a literal of this level is still open");
            let latest = self.trail[time];
            self.marked[latest.variable()] = false;
            open -= 1;
            if open == 0 {
                learned[0] = latest.negated();
                learned.iter().for_each(|literal| self.marked[literal.variable()] = false);
                return learned;
            }
            match self.assignments[latest.variable()].reason {
                Reason::Rival(rival) => causes.push(Literal::new(rival, false)),
                Reason::Clause(index) => causes.extend(&self.clauses[index as usize][1..]),
                Reason::Decision => {
                    unreachable!("a decision is the last open literal of its level")
                }
            }
        }
    }
}
