//! The summary that is printed at the end of a run.

use super::conditions;
use crate::base::text::{counted, grouped, percent, printable_line, rules_in_words};
use crate::explain::draw::terminal::verdict_style;
use crate::results::stats::counts::Counts;
use crate::results::stats::interval::Share;
use crate::results::stats::levels::{LevelTally, worst_first};
use crate::results::stats::repeated_boards::Copies;
use crate::results::stats::tally::Tally;
use console::Style;
use std::time::Duration;

const BAR_WIDTH: f64 = 24.0;
const MOST_RULE_SETS: usize = 12;
const WORST_LEVELS: usize = 5;
/// A few seconds of search.
const FELT_NODES: f64 = 2e6;

/// A table for each game. `colour` is for a terminal that takes it.
pub fn table(tally: &Tally, finished: bool, colour: bool) -> String {
    let bold = Style::new().bold().force_styling(colour);
    let (mut text, partial) = (String::new(), if finished { "" } else { " so far (partial)" });
    if let Some(condition) = tally.conditions.values().next() {
        let (title, boards) =
            (bold.apply_to(condition.game.title()), counted(tally.boards(), "board"));
        let conditions = counted(tally.conditions.len() as u64, "condition");
        text +=
            &format!("{title}: {boards} in {conditions}{partial}\n{}", conditions::table(tally));
    }
    for (&game, counts) in tally.games.iter().filter(|_| tally.conditions.is_empty()) {
        let mut rule_sets = Vec::from_iter(
            counts
                .mixed_rules()
                .into_iter()
                .map(|(rules, counts)| (format!(", {}", rules_in_words(rules)), counts)),
        );
        let more = rule_sets.len().saturating_sub(MOST_RULE_SETS);
        rule_sets.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.total()));
        rule_sets.truncate(MOST_RULE_SETS);
        rule_sets.extend(rule_sets.is_empty().then(|| (String::new(), counts.all)));
        for (rules, counts) in rule_sets {
            let title = bold.apply_to(format!("{}{rules}", game.title()));
            text += &format!("{title}: {}{partial}\n", counted(counts.total(), "board"));
            text += &verdict_lines(
                tally.shares_among(game, counts, Copies::UnderSameRules),
                counts.total(),
                colour,
            );
        }
        if more > 0 {
            text +=
                &format!("And {}, which summary.csv has.\n", counted(more as u64, "more rule set"));
        }
        let total = counts.all.total();
        let repeats = tally.repeats(Copies::UnderSameRules).design_effect(game, total, |_| true);
        if repeats > 1.0 {
            let worth = counted((total as f64 / repeats).round() as u64, "independent deal");
            let cause = if tally.levels.is_empty() {
                "boards are repeated"
            } else {
                "levels have the same deals"
            };
            text += &format!("  Some {cause}, so the intervals are those of {worth}.\n");
        }
        text.extend(counts.played().in_words().map(|words| format!("  {words}\n")));
    }
    text.extend(tally.selection.as_ref().map(|selection| selection.in_words() + "\n"));
    if tally.invalid_count() > 0 {
        text += &format!("Invalid: {}\n", grouped(tally.invalid_count()));
    }
    text + &worst_levels(tally)
}

fn verdict_lines(shares: [Share; 3], total: u64, colour: bool) -> String {
    let width = grouped(total).len().max(5);
    let heading = if shares[0].has_interval { "      95% interval" } else { "" };
    let mut text = format!("  verdict     {:>width$}     share{heading}\n", "count");
    for Share { verdict, count, share, low, high, has_interval } in shares {
        let bar = "█".repeat((share * BAR_WIDTH).round() as usize);
        let (count, [share, low, high]) = (grouped(count), [share, low, high].map(percent));
        let bar = verdict_style(verdict).force_styling(colour).apply_to(bar);
        let interval = if has_interval { format!("  {low:>8} - {high:<8}") } else { String::new() };
        let line = format!("  {verdict:10}  {count:>width$}  {share:>8}{interval}  {bar}");
        text.extend([line.trim_end(), "\n"]);
    }
    text
}

fn worst_levels(tally: &Tally) -> String {
    let line = |level: &LevelTally| {
        let (share, [stuck, _]) = (percent(level.clearable()?.share), level.games.means()?);
        let label = printable_line(&level.label());
        let finished = level.games.finished_share().map(percent).unwrap_or_default();
        Some(format!("  {share:>9}  {:>8}  {finished:>8}  {label}\n", percent(stuck)))
    };
    let worst = worst_first(tally.levels.values());
    let lines: String = worst.into_iter().take(WORST_LEVELS).filter_map(line).collect();
    let levels = counted(tally.levels.len() as u64, "level");
    let is_assumed = tally.levels.values().any(|level| matches!(level.dealer, Some((_, true))));
    let dealer = if is_assumed {
        "Shapes that name no dealer were dealt evenly; see --dealer.\n"
    } else {
        ""
    };
    if lines.is_empty() {
        lines
    } else {
        format!("The worst of {levels}:\n  clearable     stuck  finished  level\n{lines}{dealer}")
    }
}

/// How long the boards took.
pub fn pace(boards: u64, time: Duration, threads: usize) -> String {
    let (seconds, threads) = (time.as_secs_f64(), counted(threads as u64, "thread"));
    let rate = grouped((boards as f64 / seconds.max(1e-6)).round() as u64);
    format!("{seconds:.2} s on {threads}: {rate} boards a second\n")
}

/// What to say if a few deals took most of the work, and that was enough to be felt.
pub fn hard_deals(tally: &Tally) -> Option<String> {
    let [_, by_nodes] = &tally.games.get(&crate::Game::LianLianKan)?.profile;
    // Each range runs from its key to twice that.
    let work = |(&least, counts): (&u64, &Counts)| 1.5 * least as f64 * counts.total() as f64;
    let all: f64 = by_nodes.0.iter().map(work).sum();
    let (mut deals, mut theirs) = (0, 0.0);
    let (least, _) = by_nodes.0.iter().rev().find(|&range| {
        (deals, theirs) = (deals + range.1.total(), theirs + work(range));
        2.0 * theirs > all
    })?;
    (all > FELT_NODES && 10 * deals <= tally.boards()).then(|| {
        format!(
            "Most of the time went to {} of {} nodes or more; a lower --budget gives up on such deals sooner.",
            counted(deals, "hard deal"),
            grouped(*least)
        )
    })
}
