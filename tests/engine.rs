//! The engine, through the public interface alone.

use boardsift::generators::{Generator, Options};
use boardsift::run::{Column, Engine, Files, IfExists, Job, MessageKind, Source, Value};
use boardsift::{ErrorKind, Game, Puzzle, Stop};

fn survey(game: Game, count: u64) -> Job<'static> {
    Job::new(Source::generated(Generator::new(game, &Options::default(), 1).unwrap(), count))
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn rows_come_in_order_and_say_what_the_csv_says() {
    let generator = Generator::new(Game::LianLianKan, &Options::default(), 1).unwrap();
    let broken = "AB/C".parse().map(|board| Puzzle::LianLianKan(board, Default::default()));
    let boards: Vec<_> = (1..3000).map(|index| generator.board(index)).chain([broken]).collect();
    let mut job = Job::new(Source::boards(boards.clone()));
    job.task.columns = vec![Column::Solution, Column::Openings];
    let (header, mut rows, mut csv, mut kinds) =
        (job.task.header(), Vec::new(), Vec::new(), Vec::new());
    let mut engine = Engine::new()
        .on_row(|row| rows.push(row.clone()))
        .on_message(|message| kinds.push(message.kind))
        .write_to(&mut csv);
    let summary = pool(3).install(move || engine.run(job)).unwrap();
    assert_eq!(
        (summary.boards(), summary.findings(), kinds),
        (2999, 1, vec![MessageKind::Invalid])
    );

    let mut reader = csv::Reader::from_reader(&csv[..]);
    assert_eq!(reader.headers().unwrap(), &header);
    assert_eq!(rows.len(), boards.len());
    for ((row, board), record) in rows.iter().zip(boards).zip(reader.records()) {
        assert_eq!(row.solved, board.ok().map(|puzzle| (puzzle.clone(), puzzle.verdict(u64::MAX))));
        let text = |value: Value| match value {
            Value::Count(count) => count.to_string(),
            Value::Text(text) => text.into_owned(),
            _ => String::new(),
        };
        assert_eq!(record.unwrap(), row.values().into_iter().map(text).collect::<Vec<_>>());
    }
}

#[test]
fn stopping_one_run_leaves_another_alone_and_it_can_be_resumed() {
    let (place, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let into = |name: &str| {
        let mut job = survey(Game::Matrix, 100_000);
        (job.out, job.if_exists) = (Some(place.path().join(name)), IfExists::Resume);
        job
    };
    let stopped = || {
        let mut engine = Engine::new().stop_on(stop.clone()).on_progress(|progress| {
            if progress.done > 10_000 {
                stop.request();
            }
        });
        pool(1).install(|| engine.run(into("cut"))).unwrap()
    };
    let (cut, whole) = rayon::join(stopped, || Engine::new().run(into("whole")).unwrap());
    assert!(!cut.is_finished() && (10_000..20_000).contains(&cut.boards()) && whole.is_finished());

    let mut first = None;
    let resumed =
        Engine::new().on_row(|row| _ = first.get_or_insert(row.index)).run(into("cut")).unwrap();
    assert_eq!((first, resumed.rows()), (Some(cut.boards() + 1), whole.rows()));
}

#[test]
fn a_failure_does_not_request_the_callers_stop() {
    let (stop, mut full) = (Stop::new(), [0; 200]);
    let failed =
        Engine::new().stop_on(stop.clone()).write_to(&mut full[..]).run(survey(Game::Matrix, 5000));
    assert_eq!((failed.unwrap_err().kind(), stop.is_requested()), (ErrorKind::Io, false));
}

#[test]
fn errors_have_kinds_and_name_no_flags() {
    let place = tempfile::tempdir().unwrap();
    let into = |count: u64, if_exists: IfExists| {
        let mut job = survey(Game::Matrix, count);
        (job.out, job.if_exists) = (Some(place.path().to_owned()), if_exists);
        Engine::new().run(job).map(drop)
    };
    into(10, IfExists::Refuse).unwrap();
    let errors = [
        (into(10, IfExists::Refuse), ErrorKind::Occupied),
        (into(11, IfExists::Resume), ErrorKind::Mismatch),
        (
            Engine::new().run(Job::new(Source::files(Files::new(["missing"])))).map(drop),
            ErrorKind::Io,
        ),
        (
            Generator::new(Game::Matrix, &Options::preset("onet").unwrap(), 1).map(drop),
            ErrorKind::Options,
        ),
    ];
    for (result, kind) in errors {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(!error.to_string().contains("--") || kind == ErrorKind::Mismatch, "{error}");
    }
}
