//! Makes the report of a pack of levels from a string, with no files or threads.
//!
//! ```text
//! cargo run --no-default-features --features filters --example level_report > report.html
//! ```

use boardsift::pipeline::{Command, Engine, Settings};

/// A game's own format, and a filter that makes levels of it.
const PACK: &str = "
stages:
  - {title: Beach, width: 6, height: 4, icons: 6}
  - {title: Cave, width: 8, height: 6, icons: 24, fall: down}
";
const FILTER: &str =
    ".stages[] | {name: .title, rows: .height, cols: .width, kinds: .icons, gravity: .fall}";

fn main() -> Result<(), boardsift::Error> {
    let mut settings = Settings::new(Command::Survey);
    settings.set("levels", "pack.yaml")?.set("map", FILTER)?;
    settings.set("outside", "true")?.set("count", "200")?.set("seed", "1")?;
    let mut engine = Engine::new().on_message(|message| eprintln!("{}", message.text));
    let summary = engine.run_texts(&settings.request()?, &[("pack.yaml", PACK)])?;
    eprintln!("{} levels, {} deals", summary.levels().len(), summary.boards());
    println!("{}", summary.page());
    Ok(())
}
