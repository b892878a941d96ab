//! `fuzz` against planted faults and badly behaved programs.

use crate::*;

/// `cargo test` builds the examples beside the binary.
pub fn planted() -> String {
    let path = Path::new(BOARDSIFT).with_file_name("examples").join("planted");
    assert!(path.exists(), "run `cargo build --examples` first");
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

/// Finds the fault, checks that the files replay it, and returns the shrunk boards.
fn find(game: &str, fault: &str, words: &str) -> Vec<Row> {
    let (place, program) = (Place::new(), format!("{} {game} {fault}", planted()));
    let timeout = if words == "Time-out" { 0.3 } else { 60.0 };
    place
        .run(&format!(
            "fuzz {game} --seed 1 --count 3000 --timeout {timeout} --out out -- {program}"
        ))
        .exits(1)
        .says(words)
        .says("< out/failure.in");
    place.run(&format!("validate {game} out/failure.in")).exits(0);
    if words != "Time-out" {
        assert_ne!(
            place.shell(&format!("{program} < out/failure.in")).out,
            place.read("out/failure.ans"),
            "{fault}"
        );
    }
    rows(&place.run("solve out/failure.in --check").exits(0).out)
}

fn number(row: &Row, name: &str) -> usize {
    row[name].parse().unwrap()
}

#[test]
fn matrix_faults_are_found_and_shrunk() {
    let faults = [
        "depth-limit",
        "depth-32",
        "depth-40",
        "plain-race",
        "runner-never-waits",
        "agents-never-wait",
        "two-agents-always-win",
        "rows-wrap",
        "guarded-phone-works",
    ];
    for fault in faults {
        let boards = find("matrix", fault, "Wrong answer");
        let [row] = &boards[..] else { panic!("{fault}: {boards:?}") };
        // It is shrunk as far as it goes: with any one more wall, the program is right.
        let walled = row["board"].match_indices(['.', 'P']).map(|(at, _)| {
            format!("{}#{}\n\n", &row["board"][..at], &row["board"][at + 1..]).replace('/', "\n")
        });
        let (walled, place) = (Vec::from_iter(walled), Place::new());
        place.write("in", format!("{}\n{}", walled.len(), walled.concat()));
        let theirs = place.shell(&format!("{} matrix {fault} < in", planted())).exits(0).out;
        assert!(walled.is_empty() || theirs == place.run("judge in").out, "{fault}: {row:?}");
    }
}

#[test]
fn card_faults_are_found_and_shrunk() {
    let wrong =
        ["greedy", "one-turn", "three-turns", "visits-once"].map(|fault| (fault, "Wrong answer"));
    let others = [
        ("links-outside", "pass --outside"),
        ("assumes-even", "Crash"),
        ("small-array", "Crash"),
        ("hangs-when-empty", "Time-out"),
    ];
    for (fault, words) in wrong.into_iter().chain(others) {
        let boards = find("lianliankan", fault, words);
        assert!(boards.len() == 1 && number(&boards[0], "cards") <= 12, "{fault}: {boards:?}");
    }
}

/// Hunts a planted fault among small boards, and gives what `fuzz` says of it.
fn hunt_small_boards(place: &Place, fault: &str, flags: &str) -> String {
    let flags = format!("{flags} --rows 3-5 --cols 3-5 --count 1e6 --timeout 60 --out out");
    place.run(&format!("fuzz llk {flags} -- {} lianliankan {fault}", planted())).exits(1).out
}

#[test]
fn a_mistake_that_happens_to_fit_the_other_border_is_not_put_down_to_it() {
    for (seed, family) in (1..=8).zip(["mixed", "deep"].iter().cycle()) {
        let flags = format!("--seed {seed} --family {family}");
        let told = hunt_small_boards(&Place::new(), "misses-deep", &flags);
        assert!(!told.contains("pass --outside"), "{told}");
    }
}

#[test]
fn a_fault_on_few_deep_boards_is_found_and_comes_before_the_ambiguity() {
    let place = Place::new();
    // The first board of this seed shows the ambiguity, so the hunt cannot end before it has.
    let told = hunt_small_boards(&place, "outside-misses-deep", "--seed 1 --threads 1");
    let [fault, ambiguity] =
        ["< out/failure.in", "< out/failure-border.in"].map(|words| told.find(words).unwrap());
    assert!(fault < told.find("pass --outside").unwrap() && fault < ambiguity, "{told}");
    place.run("solve out/failure.in out/failure-border.in --check").exits(0);
    let solved = place.run("solve out/failure.in --check --outside --with cause").exits(0).out;
    assert_eq!(column(&solved, "cause"), "exhausted");
}

#[test]
fn a_program_that_only_takes_the_other_border_is_told_so_and_one_that_wavers_too() {
    let (place, planted) = (Place::new(), planted());
    let fuzz = "fuzz llk --seed 1 --count 300 --threads 1 --timeout 60 --out out --";
    place
        .run(&format!("{fuzz} {planted} lianliankan links-outside"))
        .exits(1)
        .says("pass --outside")
        .says("all that was found");
    // It lets links outside only on boards of two rows.
    let each = format!(
        r#"while read rows cols && [ $rows != 0 ]; do for row in $(seq $rows); do read line; echo "$line"; done | '{BOARDSIFT}' judge --format grid $([ $rows = 2 ] && echo --outside); done"#
    );
    place.write("wavers.sh", each);
    place.run(&format!("{fuzz} sh wavers.sh")).exits(1).says("one of the two answers is wrong");
}

#[test]
fn every_board_that_is_tried_shrunk_or_written_keeps_to_the_ranges() {
    let llk = [("rows", 3..=4), ("cols", 5..=5), ("kinds", 2..=3), ("cards", 12..=16)];
    for (game, ranges) in
        [("lianliankan", &llk[..]), ("matrix", &[("walls", 33..=36), ("phones", 2..=3)])]
    {
        let (place, fault) = (Place::new(), if game == "matrix" { "plain-race" } else { "greedy" });
        let flag = |(name, range): &(&str, std::ops::RangeInclusive<usize>)| {
            format!(" --{name} {}-{}", range.start(), range.end())
        };
        let flags = String::from_iter(ranges.iter().map(flag)) + " --seed 1 --timeout 60";
        place.write("log.sh", "mkdir -p seen; tee seen/$$.in | \"$@\"");
        place
            .run(&format!(
                "fuzz {game}{flags} --family {} --count 8200 -- sh log.sh '{BOARDSIFT}' judge",
                if game == "matrix" { "maze" } else { "uniform" }
            ))
            .exits(0);
        place
            .run(&format!(
                "fuzz {game}{flags} --count 3000 --out seen -- sh log.sh {} {game} {fault}",
                planted()
            ))
            .exits(1);
        place.run(&format!("suite {game}{flags} --out seen/suite")).exits(0).says("extremes");
        fs::remove_file(place.path("seen/suite/kills.csv")).unwrap();
        let seen = rows(&place.run("solve seen").exits(0).out);
        assert!(seen.len() > 7000);
        for (row, (name, range)) in
            seen.iter().flat_map(|row| ranges.iter().map(move |range| (row, range)))
        {
            assert!(range.contains(&number(row, name)), "{row:?}");
        }
    }
    for (flags, words) in [
        ("llk --rows 11", "statement"),
        ("llk --walls 40", "option of matrix"),
        ("matrix --walls 9", "32"),
    ] {
        Place::new().run(&format!("fuzz {flags} -- true")).exits(2).says(words);
    }
}

#[test]
fn stale_state_shrinks_to_two_boards() {
    assert_eq!(find("matrix", "stale-phones", "not reset").len(), 2);
    assert_eq!(find("lianliankan", "stale-answer", "not reset").len(), 2);
}

#[test]
fn a_right_program_is_never_blamed() {
    let (place, planted) = (Place::new(), planted());
    place
        .run(&format!("fuzz matrix --seed 1 --count 40 --timeout 60 -- {planted} matrix none"))
        .exits(0)
        .says("40 boards");
    // Past 500, the boards get larger.
    for boards in ["--count 60", "--count 600 --family uniform"] {
        let program = format!("{planted} lianliankan links-outside");
        place
            .run(&format!("fuzz llk --seed 1 {boards} --timeout 60 --outside -- {program}"))
            .exits(0);
    }
    // Too slow for eight boards at once.
    place
        .run(&format!("fuzz llk --seed 1 --count 11 --threads 1 -- {planted} lianliankan none 400"))
        .exits(0);
    // With an array too small for a hundred, and DOS line ends. Only a finished shrinking clears it.
    place.write(
        "few.sh",
        format!("'{BOARDSIFT}' judge | head -n 40 | awk '{{ printf \"%s \\r\\n\", $0 }}'"),
    );
    place
        .run("fuzz matrix --family scatter --seed 1 --count 1500 --time 600 --timeout 60 -- sh few.sh")
        .exits(0);
    assert!(!place.path("results").exists());
}

#[test]
fn a_program_that_cannot_start_is_an_error_and_no_board_is_blamed() {
    let place = Place::new();
    place.write("text", "");
    for command in ["./missing", "sh missing.sh", "sh -c ./missing", "sh -c ./text"] {
        place
            .run(&format!("fuzz matrix -- {command}"))
            .exits(2)
            .says(&format!("cannot run {command}"));
    }
    assert!(!place.path("results").exists());
    // These did start: one has no word from the shell, and the other has passed a board.
    place.run("fuzz llk -- sh -c 'exit 127'").exits(1).says("Crash");
    place.write(
        "later.sh",
        format!("[ -e ran ] && exec ./missing; touch ran; exec '{BOARDSIFT}' judge"),
    );
    place.run("fuzz llk --threads 1 --timeout 60 -- sh later.sh").exits(1).says("Crash");
}

#[test]
fn badly_behaved_programs_are_handled() {
    let place = Place::new();
    place.run("fuzz llk -- true").exits(1).says("The program:  nothing");
    place.run("fuzz llk --timeout 30 -- yes").exits(1).says("flood");
    place.run("fuzz llk -- sh -c 'kill -SEGV $$'").exits(1).says("SIGSEGV");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_us() {
    let place = Place::new();
    place.write("forks.sh", "sleep 600 & echo $! >> pids; setsid sleep 600 & echo $! >> pids; echo $$ >> pids; exec sleep 600");
    let pids = || fs::read_to_string(place.path("pids")).unwrap_or_default();
    let is_any_alive = || pids().lines().any(|pid| Path::new("/proc").join(pid).exists());
    place.run("fuzz llk --timeout 0.1 --time 1 -- sh forks.sh").exits(1).says("Time-out");
    assert!(!pids().is_empty() && !is_any_alive());

    place.write("pids", "");
    let mut child =
        place.command("fuzz llk --seed 1 --timeout 500 -- sh forks.sh").spawn().unwrap();
    wait_until(|| pids().lines().count() >= 3);
    signal(&child, rustix::process::Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!is_any_alive());
}

#[test]
fn time_is_cpu_time_with_the_children_and_sleep_gets_three_times_as_much() {
    let place = Place::new();
    place.write("sleepy.sh", format!("sleep 2.2; exec '{BOARDSIFT}' judge"));
    place.run("fuzz llk --count 1 --timeout 2 -- sh sleepy.sh").exits(0);
    place.write("busy.sh", "(while :; do :; done) & wait");
    place
        .run("fuzz llk --count 1 --time 0.1 --timeout 0.2 -- sh busy.sh")
        .exits(1)
        .says("of CPU time");
    // It hangs only the first time, so the run by itself clears it.
    place.write(
        "once.sh",
        format!("[ -e hung ] || {{ touch hung; sleep 600; }}; exec '{BOARDSIFT}' judge"),
    );
    place.run("fuzz llk --count 1 --timeout 1 -- sh once.sh").exits(0).says("1 board");
}

#[test]
fn memory_is_reported_and_enforced() {
    let place = Place::new();
    place.write(
        "large.sh",
        format!(
            "dd if=/dev/zero of=/dev/null bs=200M count=1 2> /dev/null; exec '{BOARDSIFT}' judge"
        ),
    );
    place.run("fuzz llk --count 1 --timeout 60 -- sh large.sh").exits(0).says("Peak memory: 20");
    place
        .run("fuzz llk --count 1 --time 0.1 --timeout 60 --memory 64 -- sh large.sh")
        .exits(1)
        .says("Too much memory");
    place
        .run(&format!("fuzz llk --count 50 --timeout 60 --memory 64 -- '{BOARDSIFT}' judge"))
        .exits(0);
}

#[test]
fn going_on_keeps_each_outcome_and_a_pass_leaves_none() {
    let (place, planted) = (Place::new(), planted());
    place.write("both.sh", format!("cat > in.$$; {planted} lianliankan assumes-even < in.$$ > /dev/null && {planted} lianliankan one-turn < in.$$"));
    let fuzz = "fuzz llk --family uniform --seed 1 --count 200 --timeout 60 --out out";
    place
        .run(&format!("{fuzz} --keep-going -- sh both.sh"))
        .exits(1)
        .says("Wrong answer")
        .says("Crash");
    ["failure", "failure-wrong", "failure-crash"]
        .iter()
        .for_each(|stem| drop(place.run(&format!("solve out/{stem}.in --check")).exits(0)));
    place.run(&format!("{fuzz} --unambiguous -- {planted} lianliankan links-outside")).exits(0);
    let left = fs::read_dir(place.path("out")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(Vec::from_iter(left), ["earlier"]);
}

#[test]
fn an_interrupt_says_how_far_it_got() {
    let script =
        format!("[ -e ran ] && kill -INT $PPID && sleep 600; touch ran; exec '{BOARDSIFT}' judge");
    let place = Place::new();
    place.write("stops.sh", script);
    place
        .run("fuzz llk --threads 1 --count 99 --timeout 60 -- sh stops.sh")
        .exits(130)
        .says("after 1 board passed");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_may_take_all_the_memory() {
    let fuzz = |limit: &str| {
        let program = format!("{} lianliankan deep-stack", planted());
        Place::new()
            .run(&format!("fuzz llk --count 1 --time 0.1 --timeout 60 {limit} -- {program}"))
    };
    fuzz("--memory 256").exits(0);
    fuzz("").exits(0);
    fuzz("--memory 32").exits(1);
}

#[test]
fn tokens_ignore_case_and_spacing() {
    let place = Place::new();
    place.write("loud.sh", format!("'{BOARDSIFT}' judge | tr 'a-z\\n' 'A-Z '"));
    let fuzz = "fuzz matrix --family scatter --seed 1 --count 30 --timeout 60";
    place.run(&format!("{fuzz} --compare tokens -- sh loud.sh")).exits(0);
    place.run(&format!("{fuzz} -- sh loud.sh")).exits(1).says("Wrong answer");
    place.run(&format!("{fuzz} --compare tokens -- echo YOU CAN ESCAPE.")).exits(1);
}

#[test]
fn variants_are_valid_and_rightly_answered() {
    for (game, family) in [("matrix", "maze"), ("llk", "uniform")] {
        let place = Place::new();
        place.write(
            "strict.sh",
            format!(
                "cat > in.$$; '{BOARDSIFT}' validate {game} in.$$ >&2 && '{BOARDSIFT}' judge in.$$"
            ),
        );
        place
            .run(&format!(
                "fuzz {game} --family {family} --seed 1 --count 8200 --timeout 60 -- sh strict.sh"
            ))
            .exits(0);
    }
}

#[test]
fn an_exact_number_of_cards_still_gets_odd_counts() {
    let place = Place::new();
    place.write("log.sh", "mkdir -p seen; tee seen/$$.in | \"$@\"");
    let fuzz = "fuzz llk --cards 8 --family uniform --count 200 --seed 1 --timeout 60";
    place.run(&format!("{fuzz} -- sh log.sh '{BOARDSIFT}' judge")).exits(0);
    assert!(column(&place.run("solve seen --with cause").exits(0).out, "cause").contains("odd"));
}
