//! Any bytes may be surveyed as a pack without a panic, and every board can be read back.
#![no_main]

use boardsift::embed::from_columns;
use boardsift::run::{Engine, Files, Job, LevelOptions, Row, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["pack.json", "pack.jsonl", "pack.csv"].map(|name| folder.path().join(name));
    paths.iter().for_each(|path| std::fs::write(path, bytes).unwrap());
    let mut job = Job::new(Source::levels(Files::new(paths), LevelOptions::default(), 1, 1));
    job.task.budget = 1;
    let check = |row: &Row| {
        if let Some((puzzle, _)) = &row.solved {
            let again = from_columns(puzzle.game(), &puzzle.rules_text(), &puzzle.to_string());
            assert_eq!(again.as_ref(), Ok(puzzle));
        }
    };
    // Bytes that hold no level are refused.
    let _ = Engine::new().on_row(check).run(job);
});
