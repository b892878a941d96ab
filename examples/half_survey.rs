//! Surveys a million boards with a progress display of its own, and stops half way.
//!
//! ```text
//! cargo run --release --no-default-features --features batch --example half_survey
//! ```

use boardsift::generators::{Generator, Options};
use boardsift::run::{Engine, Job, Source};
use boardsift::{Error, Game, Stop};

fn main() -> Result<(), Error> {
    let (count, stop) = (1_000_000, Stop::new());
    let boards = Generator::new(Game::Matrix, &Options::default(), 1)?;
    let summary = Engine::new()
        .stop_on(stop.clone())
        .on_progress(|progress| {
            eprint!("\r[{:50}]", "#".repeat((50 * progress.done / count) as usize));
            if 2 * progress.done >= count {
                stop.request();
            }
        })
        .run(Job::new(Source::generated(boards, count)))?;
    eprintln!();
    println!("{} boards; finished: {}", summary.boards(), summary.is_finished());
    for part in summary.shares(Game::Matrix) {
        println!("{:10} {:.4} ({:.4} to {:.4})", part.verdict, part.share, part.low, part.high);
    }
    Ok(())
}
