//! Any bytes may be read without a panic, and every board found can be written and read back.

#![no_main]

use boardsift::Puzzle;
use boardsift::internals::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for is_json in [false, true] {
        for puzzle in read(bytes.to_vec(), is_json).flatten() {
            let text = puzzle.to_string();
            let again = match puzzle {
                Puzzle::Matrix(_) => text.parse().map(Puzzle::Matrix),
                _ => text.parse().map(|board| Puzzle::LianLianKan(board, Default::default())),
            };
            assert_eq!(again.map(|puzzle| puzzle.to_string()), Ok(text));
        }
    }
});
