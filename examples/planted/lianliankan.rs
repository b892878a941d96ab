//! Backtracking with a breadth-first link search, or the library where the fault lies elsewhere.

use boardsift::lianliankan::{self, Board, Cause, Gravity, Rules};
use boardsift::{Puzzle, Verdict};
use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// The first is right, and remembers the positions that it has seen, but is slow on some boards.
pub const FAULTS: [&str; 13] = [
    "backtracks",
    "greedy",
    "one-turn",
    "three-turns",
    "visits-once",
    "links-outside",
    "stale-answer",
    "assumes-even",
    "small-array",
    "hangs-when-empty",
    "deep-stack",
    "misses-deep",
    "outside-misses-deep",
];

pub fn solve_all(mut words: &[&str], fault: &str, answer: &mut dyn FnMut(&str)) {
    if fault == "deep-stack" {
        recurse(60);
    }
    let mut has_said_yes = false;
    while let [height, _, rest @ ..] = words
        && let Ok(height @ 1..) = height.parse()
    {
        let rows;
        (rows, words) = rest.split_at(height);
        let mut cells = rows.concat().into_bytes();
        let cards = cells.iter().filter(|&&cell| cell != b'*').count();
        assert!(fault != "assumes-even" || cards % 2 == 0, "cards come in pairs");
        assert!(fault != "small-array" || rows[0].len() < 10, "no room for the row's end");
        if fault == "hangs-when-empty" && cards == 0 {
            std::thread::sleep(std::time::Duration::MAX);
        }
        let yes = if FAULTS[..5].contains(&fault) {
            (b'A'..=b'D').all(|kind| cells.iter().filter(|&&cell| cell == kind).count() % 2 == 0)
                && Search { fault, cols: rows[0].len(), seen: HashSet::new() }.clears(&mut cells)
        } else {
            let board = rows.join("/").parse().expect("the input is valid");
            let rules = Rules::new(fault.contains("outside"), Gravity::None);
            lianliankan::solve(&board, rules, u64::MAX).verdict == Verdict::Yes
                || fault.ends_with("misses-deep") && is_missed(board, rules)
        };
        has_said_yes = yes || has_said_yes && fault == "stale-answer";
        answer(if has_said_yes { "yes" } else { "no" });
    }
}

/// One in forty of the small, full boards that only a search shows to be lost, in all its images.
fn is_missed(board: Board, rules: Rules) -> bool {
    let is_small = [board.rows(), board.cols()].iter().all(|side| (3..=5).contains(side));
    let is_full = board.cards() == board.rows() * board.cols();
    is_small && is_full && Cause::of_lost(&board, rules) == Cause::Exhausted && {
        let mut hasher = DefaultHasher::new();
        Puzzle::LianLianKan(board, rules).canonical().hash(&mut hasher);
        hasher.finish().is_multiple_of(40)
    }
}

/// Takes a megabyte of stack for each level, which is no fault where memory allows it.
#[inline(never)]
fn recurse(levels: usize) {
    let mut frame = [0_u8; 1 << 20];
    std::hint::black_box(&mut frame);
    if levels > 1 {
        recurse(levels - 1);
    }
    std::hint::black_box(&mut frame);
}

struct Search<'a> {
    fault: &'a str,
    cols: usize,
    seen: HashSet<Vec<u8>>,
}

impl Search<'_> {
    fn clears(&mut self, cells: &mut [u8]) -> bool {
        if !self.seen.insert(cells.to_vec()) {
            return false;
        }
        let cards: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] != b'*').collect();
        for &card in &cards {
            for partner in self.partners(cells, card) {
                let kind = cells[card];
                (cells[card], cells[partner]) = (b'*', b'*');
                let cleared = self.clears(cells);
                (cells[card], cells[partner]) = (kind, kind);
                if cleared || self.fault == "greedy" {
                    return cleared;
                }
            }
        }
        cards.is_empty()
    }

    fn partners(&self, cells: &[u8], card: usize) -> Vec<usize> {
        let most_turns = match self.fault {
            "one-turn" => 1,
            "three-turns" => 3,
            _ => 2,
        };
        let (mut found, mut visited) = (Vec::new(), HashSet::new());
        let mut queue = VecDeque::from([(card, None, 0)]);
        while let Some((at, heading, turns)) = queue.pop_front() {
            for step in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let (row, col) = (
                    (at / self.cols).wrapping_add_signed(step.0),
                    (at % self.cols).wrapping_add_signed(step.1),
                );
                let turns = turns + u8::from(heading.is_some_and(|heading| heading != step));
                if row >= cells.len() / self.cols || col >= self.cols || turns > most_turns {
                    continue;
                }
                let next = row * self.cols + col;
                let state = (next, (self.fault != "visits-once").then_some((step, turns)));
                if cells[next] == b'*' && visited.insert(state) {
                    queue.push_back((next, Some(step), turns));
                } else if cells[next] == cells[card] && next != card && !found.contains(&next) {
                    found.push(next);
                }
            }
        }
        found
    }
}
