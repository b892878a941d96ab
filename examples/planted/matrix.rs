//! Value iteration over the agents' squares, with the runner's squares as a bit set.

use boardsift::Verdict;

pub const FAULTS: [&str; 10] = [
    "depth-limit",
    "depth-32",
    "depth-40",
    "plain-race",
    "runner-never-waits",
    "agents-never-wait",
    "two-agents-always-win",
    "rows-wrap",
    "guarded-phone-works",
    "stale-phones",
];

pub fn solve_all(words: &[&str], fault: &str, answer: &mut dyn FnMut(&str)) {
    let mut phones = 0;
    for rows in words[1..].chunks(8) {
        let cells = rows.concat();
        let set =
            |symbol: char| cells.match_indices(symbol).fold(0_u64, |set, (at, _)| set | 1 << at);
        phones = set('P') | if fault == "stale-phones" { phones & set('.') } else { 0 };
        let game = Game { fault, open: !set('#'), phones, runner: set('M'), agents: set('A') };
        answer(game.solve().judge_line());
    }
}

struct Game<'a> {
    fault: &'a str,
    open: u64,
    phones: u64,
    runner: u64,
    agents: u64,
}

fn squares(set: u64) -> Vec<usize> {
    (0..64).filter(|square| set >> square & 1 == 1).collect()
}

impl Game<'_> {
    /// The squares one move from `set`.
    fn step(&self, set: u64, may_wait: bool) -> u64 {
        let left_edge = if self.fault == "rows-wrap" { 0 } else { 0x0101_0101_0101_0101 };
        let moved =
            (set << 1 & !left_edge | (set & !left_edge) >> 1 | set << 8 | set >> 8) & self.open;
        if may_wait || moved == 0 { moved | set } else { moved }
    }

    fn solve(&self) -> Verdict {
        let region = (0..64).fold(self.runner, |set, _| self.step(set, true));
        let escapes = if self.fault == "plain-race" {
            self.wins_race()
        } else {
            self.holds_at_fixed_point(0)
        };
        let is_doomed = self.fault == "two-agents-always-win" && self.agents & !region == 0;
        match escapes {
            true => Verdict::Escape,
            false if !is_doomed && self.holds_at_fixed_point(!0) => Verdict::Trapped,
            false => Verdict::Eliminated,
        }
    }

    fn wins_race(&self) -> bool {
        let (mut runner, mut agents) = (self.runner, self.agents);
        (0..64).any(|_| {
            runner = self.step(runner, true) & !agents;
            let arrived = runner & self.phones != 0;
            agents = self.step(agents, true);
            runner &= !agents;
            arrived
        })
    }

    /// From no position this tells whether the runner escapes; from all, whether it is never caught.
    fn holds_at_fixed_point(&self, start: u64) -> bool {
        let open = squares(self.open);
        let moves: Vec<_> = (0..64)
            .map(|at| squares(self.step(1 << at, self.fault != "agents-never-wait")))
            .collect();
        let free = |a: usize, b: usize| self.open & !(1 << a | 1 << b);
        let mut good: Vec<u64> =
            (0..64 * 64).map(|both| start & free(both / 64, both % 64)).collect();
        let depth = self
            .fault
            .strip_prefix("depth-")
            .map_or(usize::MAX, |turns| turns.parse().unwrap_or(20));
        for _turn in 0..depth {
            let mut next = good.clone();
            for (a, b) in open.iter().flat_map(|&a| open.iter().map(move |&b| (a, b))) {
                let replies =
                    moves[a].iter().flat_map(|a| moves[b].iter().map(move |b| a * 64 + b));
                let safe = replies.fold(free(a, b), |safe, both| safe & good[both]);
                let phones = if self.fault == "guarded-phone-works" {
                    self.phones
                } else {
                    self.phones & free(a, b)
                };
                next[a * 64 + b] =
                    self.step(safe | phones, self.fault != "runner-never-waits") & free(a, b);
            }
            if next == good {
                break;
            }
            good = next;
        }
        let agents = squares(self.agents);
        good[agents[0] * 64 + agents[1]] & self.runner != 0
    }
}
