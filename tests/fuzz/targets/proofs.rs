//! No bytes make the checker panic, or pass for a proof that a clearable board is lost.
#![no_main]

use boardsift::check::{self, Status};
use boardsift::lianliankan::Board;
use boardsift::{Puzzle, Verdict};

const BOARDS: [(&str, &str); 4] = [("AABB/CCAA", ""), ("ABAB/CDCD", "outside"), ("ABCA/B#CA/AAAB/B*CC", "outside"), ("ABCC/BADD", "")];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (board, rules) in BOARDS {
        let board = board.parse::<Board>().unwrap().with_frozen([(1, 0)]).unwrap();
        let puzzle = Puzzle::LianLianKan(board, rules.parse().unwrap());
        let is_lost = puzzle.verdict(u64::MAX) == Verdict::No;
        assert!(is_lost || check::verdict(&puzzle, Verdict::No, "", text, 10_000).status != Status::Checked);
        assert!(!is_lost || check::verdict(&puzzle, Verdict::Yes, text, "", 10_000).status != Status::Checked);
    }
});
