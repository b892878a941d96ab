//! The page that `compare` writes.

use crate::base::text::{counted, grouped, percent};
use crate::results::tables::comparison::{Comparison, points};
use maud::html;

pub fn render(comparison: &Comparison) -> String {
    let [first, second] = &comparison.names;
    let body = html! {
        p.name { "Before is " b { (first) } ", and after is " b { (second) } "." }
        @for (&game, changes) in &comparison.changes {
            @let [all, changed] = comparison.boards_in(game);
            h2 { (game.title()) }
            ul.figures {
                li { b { (grouped(changed)) } " of " (counted(all, "board")) " changed their verdict" }
            }
            h3 { "boards by their two verdicts" }
            table {
                tr { th { "Before" } @for verdict in game.verdicts() { th { (verdict) " after" } } }
                @for (from, counts) in changes.iter().enumerate() {
                    tr {
                        td { (game.verdicts()[from]) }
                        @for (to, &count) in counts.iter().enumerate() {
                            td { @if from != to && count > 0 { b { (grouped(count)) } } @else { (grouped(count)) } }
                        }
                    }
                }
            }
            h3 { "the difference in each share, in percentage points" }
            table {
                tr { th { "Verdict" } th { "Before" } th { "After" } th { "Difference" } th { "95% interval" } }
                @for it in comparison.differences_in(game) {
                    tr {
                        td { (it.verdict) } td { (percent(it.before)) } td { (percent(it.after)) }
                        td { b { (points(it.after - it.before)) } } td { (points(it.low)) " to " (points(it.high)) }
                    }
                }
            }
        }
        h2 { "Method" }
        p {
            "The intervals are for paired shares, by method 10 of Newcombe (1998). Each end takes every undecided board "
            "in the way that moves it furthest. changed.csv lists the boards whose verdict changed."
        }
    };
    super::document("Two runs of the same boards", "", body)
}
