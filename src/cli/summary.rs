//! The summary that is printed at the end of a run.

use crate::draw::terminal::verdict_style;
use crate::stats::levels::{LevelTally, worst_first};
use crate::stats::repeats::Repeats;
use crate::stats::tally::Tally;
use crate::text::{counted, grouped, percent, printable_line};
use console::Style;
use std::time::Duration;

const BAR_WIDTH: f64 = 24.0;
const WORST_LEVELS: usize = 5;

/// A table for each game. `colour` is for a terminal that takes it.
pub fn table(tally: &Tally, finished: bool, colour: bool) -> String {
    let bold = Style::new().bold().force_styling(colour);
    let mut text = String::new();
    for (&game, counts) in &tally.games {
        let total = counts.all.total();
        let partial = if finished { "" } else { " so far (partial)" };
        text += &format!("{}: {}{partial}\n", bold.apply_to(game.title()), counted(total, "board"));
        let width = grouped(total).len().max(5);
        text += &format!("  verdict     {:>width$}     share      95% interval\n", "count");
        for part in tally.shares(game) {
            let bar = "█".repeat((part.share * BAR_WIDTH).round() as usize);
            let (count, [share, low, high]) =
                (grouped(part.count), [part.share, part.low, part.high].map(percent));
            let bar = verdict_style(part.verdict).force_styling(colour).apply_to(bar);
            let verdict = part.verdict;
            let line =
                format!("  {verdict:10}  {count:>width$}  {share:>8}  {low:>8} - {high:<8}  {bar}");
            text.extend([line.trim_end(), "\n"]);
        }
        let repeats = Repeats::of(tally).design_effect(total, |_| true);
        if repeats > 1.0 {
            let worth = counted((total as f64 / repeats).round() as u64, "independent deal");
            text += &format!(
                "  Some levels have the same deals, so the intervals are those of {worth}.\n"
            );
        }
        text.extend(counts.played().in_words().map(|words| format!("  {words}\n")));
    }
    if tally.invalid_count() > 0 {
        text += &format!("Invalid: {}\n", grouped(tally.invalid_count()));
    }
    text + &worst_levels(tally)
}

fn worst_levels(tally: &Tally) -> String {
    let line = |level: &LevelTally| {
        let (share, [stuck, _]) = (percent(level.clearable()?.share), level.games.means()?);
        let label = printable_line(&level.label());
        Some(format!("  {share:>9}  {:>8}  {label}\n", percent(stuck)))
    };
    let worst = worst_first(tally.levels.values());
    let lines: String = worst.into_iter().take(WORST_LEVELS).filter_map(line).collect();
    let levels = counted(tally.levels.len() as u64, "level");
    if lines.is_empty() {
        lines
    } else {
        format!("The worst of {levels}:\n  clearable     stuck  level\n{lines}")
    }
}

/// How long the boards took.
pub fn pace(boards: u64, time: Duration, threads: usize) -> String {
    let (seconds, threads) = (time.as_secs_f64(), counted(threads as u64, "thread"));
    let rate = grouped((boards as f64 / seconds.max(1e-6)).round() as u64);
    format!("{seconds:.2} s on {threads}: {rate} boards a second\n")
}
