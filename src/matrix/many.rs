//! The first [shortcuts](super::shortcuts), on several boards at once. They are sound for the reasons
//! given there, and settle nineteen of twenty scattered boards.
//!
//! Each board has a lane of some arrays, and every loop does the same to all lanes, so the compiler
//! makes vector instructions of it. A lane that has come to its end stays as it is.

use super::Board;
use super::squares::{beside_two, spread};
use crate::Verdict;
use crate::base::simd::Simd;

/// More than one vector holds, so that the processor has other work while a step is under way.
const LANES: usize = 16;

type Lanes = [u64; LANES];

/// The verdict of each board that those shortcuts settle.
pub fn quick_verdicts(boards: &[Board]) -> Vec<Option<Verdict>> {
    quick_verdicts_with(Simd::chosen(), boards)
}

fn quick_verdicts_with(simd: Simd, boards: &[Board]) -> Vec<Option<Verdict>> {
    let mut verdicts = Vec::with_capacity(boards.len());
    simd.run(
        #[inline(always)]
        || {
            for group in boards.as_chunks().0 {
                verdicts.extend(settle(group));
            }
        },
    );
    verdicts.resize(boards.len(), None);
    verdicts
}

#[inline(always)]
fn each(value: impl Fn(usize) -> u64) -> Lanes {
    let mut lanes = [0; LANES];
    for (lane, place) in lanes.iter_mut().enumerate() {
        *place = value(lane);
    }
    lanes
}

#[inline(always)]
fn is_any(value: impl Fn(usize) -> u64) -> bool {
    each(value).iter().fold(0, |all, lane| all | lane) != 0
}

#[inline(always)]
fn settle(boards: &[Board; LANES]) -> [Option<Verdict>; LANES] {
    let (open, phones) = (each(|at| boards[at].open), each(|at| boards[at].phones));
    let (runner, agents) = (each(|at| boards[at].runner), each(|at| boards[at].agents));

    let (mut front, mut safe, mut hunted, mut reached) = (runner, runner, agents, [0; LANES]);
    while is_any(|at| front[at]) {
        for _ in 0..2 {
            front = each(|at| spread(front[at]) & open[at] & !(safe[at] | hunted[at]));
            reached = each(|at| reached[at] | front[at] & phones[at]);
            hunted = each(|at| spread(hunted[at]) & open[at]);
            front = each(|at| if reached[at] == 0 { front[at] & !hunted[at] } else { 0 });
            safe = each(|at| safe[at] | front[at]);
        }
    }

    let mut region = each(|at| if reached[at] == 0 { safe[at] } else { 0 });
    loop {
        let before = each(|at| spread(spread(region[at]) & open[at]) & open[at]);
        region = each(|at| spread(before[at]) & open[at]);
        if !is_any(|at| region[at] ^ before[at]) {
            break;
        }
    }

    // The region without its dead ends, for as long as that can still take away a safe square.
    let mut core = each(|at| if region[at] & agents[at] == 0 { 0 } else { region[at] });
    loop {
        let once = each(|at| core[at] & beside_two(core[at]));
        let before = each(|at| once[at] & beside_two(once[at]));
        core = each(|at| before[at] & beside_two(before[at]));
        if !is_any(|at| if core[at] & safe[at] == 0 { 0 } else { core[at] ^ before[at] }) {
            break;
        }
    }

    const VERDICTS: [Option<Verdict>; 4] =
        [Some(Verdict::Escape), Some(Verdict::Trapped), Some(Verdict::Eliminated), None];
    let cases = each(|at| {
        let hunters = region[at] & agents[at];
        let is_safe_duel = hunters & hunters.wrapping_sub(1) | region[at] & phones[at] == 0;
        let with_room = if is_safe_duel { 1 } else { 3 };
        let when_hunted = if core[at] & safe[at] == 0 { 2 } else { with_room };
        let without_race = if hunters == 0 { 1 } else { when_hunted };
        if reached[at] != 0 { 0 } else { without_race }
    });
    cases.map(|case| VERDICTS[case as usize % VERDICTS.len()])
}

#[test]
fn a_lane_gives_the_verdict_of_its_board_alone() {
    use crate::base::testing::{Seen, for_cases};
    use crate::generators::{Generator, Options};
    let settled = Seen::default();
    for_cases(1, 400, |rng| {
        let family = Some(rng.pick(&["scatter", "scatter", "maze"]).to_owned());
        let options = Options { family, ..Options::default() };
        let generator = Generator::new(crate::Game::Matrix, &options, rng.bits()).unwrap();
        let board = |index| generator.board(index).unwrap().to_string().parse().unwrap();
        let boards: Vec<Board> = (1..=50).map(board).collect();
        let verdicts = quick_verdicts_with(rng.pick(&Simd::available()), &boards);
        assert_eq!(verdicts.len(), boards.len());
        for (board, verdict) in boards.iter().zip(verdicts) {
            assert!(verdict.is_none_or(|verdict| verdict == super::solve(board)), "{board}");
            verdict.inspect(|_| settled.add());
        }
    });
    settled.at_least(15_000);
}
