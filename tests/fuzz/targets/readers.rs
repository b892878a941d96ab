//! Any bytes may be read without a panic, and every board or movement found can be written and
//! read back.
#![no_main]

use boardsift::embed::from_columns;
use boardsift::lianliankan::{Gravity, Rules, solve};
use boardsift::tuning::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for is_json in [false, true] {
        for puzzle in read(bytes.to_vec(), is_json).flatten() {
            let again = from_columns(puzzle.game(), &puzzle.rules_text(), &puzzle.to_string());
            assert_eq!(again, Ok(puzzle));
        }
    }
    if let Ok(gravity) = String::from_utf8_lossy(bytes).parse::<Gravity>() {
        assert_eq!(gravity.to_string().parse(), Ok(gravity));
        solve(&"AB#C/*CAB".parse().unwrap(), Rules::new(true, gravity), 100);
    }
});
