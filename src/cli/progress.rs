//! The progress bar on standard error. It shows only on a terminal.

use crate::engine::{Progress, Unit};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use std::fmt::Write;
use std::io::IsTerminal;
use std::time::Duration;

/// A bar that starts at this progress, and clears itself when dropped.
pub fn bar(&Progress { done, total, unit }: &Progress) -> ProgressBar {
    let (position, length, noun, rate) = match unit {
        Unit::Boards => ("{human_pos}", "{human_len}", " boards", "{rate}/s"),
        Unit::Files => ("{human_pos}", "{human_len}", " files", "{rate}/s"),
        Unit::Bytes => ("{bytes}", "{total_bytes}", "", "{bytes_per_sec}"),
    };
    let template = match total {
        Some(_) => {
            format!("{{wide_bar:.cyan/dim}} {position} of {length}{noun}, {rate}, {{eta}} left")
        }
        // Input of no known size may be typed in, and a spinner would erase the typing.
        None if unit == Unit::Bytes && std::io::stdin().is_terminal() => {
            return ProgressBar::hidden();
        }
        None => format!("{{spinner}} {position}{noun}, {rate}"),
    };
    let whole_rate = |state: &ProgressState, out: &mut dyn Write| {
        let _ = write!(out, "{}", indicatif::HumanCount(state.per_sec() as u64));
    };
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar
        .with_style(style.with_key("rate", whole_rate))
        .with_position(done)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
