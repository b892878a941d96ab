//! Finds and shrinks an input on which another program is wrong, crashes or is slow.

mod boards;
mod processes;
mod program;
mod shrink;
mod simpler;
mod trial;

pub use boards::Boards;
pub use program::End;
pub use trial::{Failure, Fault, Subject};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use shrink::{FAIR_BATCH, Shrinker};
use std::time::{Duration, Instant};
use trial::{Case, Outcome};

const LARGEST_BATCH: usize = 1000;
/// What a round of batches should take, making the boards included.
const ROUND: Duration = Duration::from_millis(250);

/// When to stop looking, and how long shrinking may then take.
pub struct Limits {
    pub boards: u64,
    pub time: Option<Duration>,
    pub shrinking: Duration,
}

/// Tries the program on batches of boards, one batch a thread, on the current rayon pool.
/// Returns the number of boards that it got right, and the first failure, shrunk.
pub fn hunt(
    subject: &Subject,
    boards: &Boards,
    limits: &Limits,
    on_passed: impl Fn(u64),
) -> Result<(u64, Option<Failure>)> {
    let _guardian = processes::Guardian::new();
    let start = Instant::now();
    let has_time =
        || limits.time.is_none_or(|time| start.elapsed() < time) && !subject.stop.is_requested();
    let mut pace = Pace { size: 1, most: LARGEST_BATCH, usual_time: None };
    let (mut made, mut passed) = (0, 0);
    while made < limits.boards && (made == 0 || has_time()) {
        let round = Instant::now();
        let count = (limits.boards - made).min((pace.size * rayon::current_num_threads()) as u64);
        let make = |index: u64| (made == 0 || has_time()).then(|| boards.case(index))?;
        let cases: Vec<Case> =
            (made + 1..made + count + 1).into_par_iter().filter_map(make).collect();
        made += count;
        let outcomes = cases
            .par_chunks(pace.size)
            .map(|batch| Ok((batch.len(), subject.try_on(batch, subject.timeout)?)));
        let outcomes: Vec<(usize, Outcome)> = outcomes.collect::<Result<_>>()?;
        let mut room = ROUND.as_secs_f64() / round.elapsed().as_secs_f64();
        for (size, outcome) in outcomes {
            match outcome {
                Outcome::Passed(time) => {
                    passed += size as u64;
                    room = room.min(subject.timeout.as_secs_f64() / 4.0 / time.as_secs_f64());
                    pace.observe(size, time);
                }
                Outcome::Failed(failure) => {
                    let (fault, usual_time) = (failure.fault, pace.usual_time.unwrap_or_default());
                    let shrinker = Shrinker {
                        subject,
                        deadline: Instant::now() + limits.shrinking,
                        usual_time,
                    };
                    if let Some(failure) = shrinker.shrink(failure)? {
                        return Ok((passed, Some(failure)));
                    }
                    pace.most = if fault == Fault::TimeOut { size.div_ceil(2) } else { FAIR_BATCH };
                }
            }
        }
        pace.size = ((pace.size as f64 * room.min(4.0)) as usize).max(8).min(pace.most);
        on_passed(passed);
    }
    ensure!(!subject.stop.is_requested(), "interrupted");
    Ok((passed, None))
}

/// What is known of the program's speed.
struct Pace {
    size: usize,
    /// Lowered whenever a batch fails through its size alone.
    most: usize,
    /// The time of the first run, which has one board, and of a board in the latest.
    usual_time: Option<(Duration, Duration)>,
}

impl Pace {
    fn observe(&mut self, boards: usize, time: Duration) {
        let start_up = self.usual_time.map_or(time, |(start_up, _)| start_up.min(time));
        self.usual_time = Some((start_up, (time - start_up) / boards as u32));
    }
}
