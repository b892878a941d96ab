//! `-h` fits a screen, with a command's examples and its common flags. `--help` has them all.

use crate::Game;
use crate::generators::families;
use clap::{Arg, Command};

/// The flags that `-h` shows. A command that is not listed shows all of its own.
pub fn common_flags(subcommand: &str) -> Option<&'static [&'static str]> {
    Some(match subcommand {
        "survey" => {
            &["count", "seed", "rows", "cols", "kinds", "outside", "gravity", "levels", "out"]
        }
        "generate" => &[
            "count", "seed", "verdict", "rows", "cols", "kinds", "outside", "gravity", "levels",
            "out",
        ],
        "solve" => {
            &["outside", "gravity", "map", "check", "expect", "only", "budget", "out", "force"]
        }
        "check" => &["budget", "outside", "gravity", "override", "threads"],
        "judge" => &["outside", "gravity", "map", "threads"],
        "explain" => &["index", "json", "svg", "outside", "gravity", "map", "budget"],
        "hint" => &["index", "json", "outside", "gravity", "map", "budget"],
        "fuzz" => &["time", "timeout", "seed", "keep-going", "out", "outside", "unambiguous"],
        "suite" => &[
            "out",
            "solution",
            "accepted",
            "tests",
            "time",
            "timeout",
            "seed",
            "outside",
            "unambiguous",
        ],
        _ => return None,
    })
}

/// The subcommand, with its rarer flags and the list of families left to `--help`.
pub fn shortened(subcommand: Command) -> Command {
    let Some(common) = common_flags(subcommand.get_name()) else { return subcommand };
    let is_rare = |arg: &Arg| arg.get_long().is_some_and(|name| !common.contains(&name));
    let has_families = subcommand.get_arguments().any(|arg| arg.get_long() == Some("family"));
    let families = if has_families { list_of_families() } else { String::new() };
    let examples = subcommand.get_after_help().map(ToString::to_string).unwrap_or_default();
    subcommand.after_long_help(families + &examples).mut_args(|arg| {
        let is_hidden = is_rare(&arg);
        arg.hide_short_help(is_hidden)
    })
}

fn list_of_families() -> String {
    let mut text = String::new();
    for game in Game::ALL {
        text += &format!("{} families:\n", game.title());
        text.extend(families(game).map(|(name, purpose)| format!("  {name:9} {purpose}\n")));
        text += "\n";
    }
    text
}
