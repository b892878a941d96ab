//! The calls behind `boardsift/levels`. `src/by-level.ts` has the same list, with their answers.

use crate::caller::Caller;
use crate::calls::{Answer, Flags, Texts};
use crate::unpack::unpack;
use boardsift::Puzzle;
use boardsift::embed::{self, BoardReader, LevelSurvey, ListedLevel, ReadBoard, key_paths};
use boardsift::pipeline::{self, Command, Summary};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::{self, Read};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Survey(Flags),
    Report(Flags),
    ListLevels(Flags),
    SurveyLevel(Flags, Box<ListedLevel>),
    JoinLevels(Flags, Vec<String>),
    KeyPaths(String),
    ReadBoard(Flags, String),
}

pub fn dispatch(call: Call, texts: &Texts, caller: &Caller) -> Answer {
    let engine = &mut caller.engine();
    let request = |flags: &Flags| flags.settings(Command::Survey)?.request();
    let open = |flags: &Flags, name: &str| Some(unpack(name, flags.text(texts, name)?.clone()));
    Ok(match call {
        Call::Survey(flags) => {
            rows(&embed::run_opened(engine, &request(&flags)?, &|name| open(&flags, name))?)
        }
        Call::Report(flags) => {
            report(&embed::run_opened(engine, &request(&flags)?, &|name| open(&flags, name))?)
        }
        Call::ListLevels(flags) => {
            let mut levels =
                embed::list_levels(engine, &request(&flags)?, &|name| open(&flags, name))?;
            for (_, message) in levels.iter_mut().filter_map(|level| level.problem.as_mut()) {
                *message = embed::spelt(message, |option| caller.spell(option));
            }
            json!(levels)
        }
        Call::SurveyLevel(flags, listed) => {
            let LevelSurvey { row: values, rank, cards_left, traps, tally } =
                embed::survey_level(engine, &request(&flags)?, *listed)?;
            json!({ "row": row(values), "rank": rank, "cardsLeft": cards_left, "traps": traps, "tally": tally })
        }
        Call::JoinLevels(flags, tallies) => {
            report(&embed::join_levels(&request(&flags)?, &tallies)?)
        }
        Call::ReadBoard(flags, text) => {
            let reader = BoardReader::new(&flags.settings(Command::Read)?)?;
            let ReadBoard { puzzle, solution, notation, notes, .. } =
                reader.keeping_notation().with_rules_as_defaults().text(&text)?;
            caller.tell(&notes);
            match puzzle {
                Puzzle::LianLianKan(board, rules) => notation.write(&board, rules, &solution),
                other => other.to_string().into(),
            }
        }
        Call::KeyPaths(name) => {
            let text = unpack(&name, texts.concat()).take(MOST_BYTES_OF_KEYS);
            json!(key_paths(&name, &io::read_to_string(text).unwrap_or_default()))
        }
    })
}

/// More than a filter takes.
const MOST_BYTES_OF_KEYS: u64 = 32 << 20;

fn report(summary: &Summary) -> Value {
    json!({ "rows": rows(summary), "csv": embed::levels_csv(summary), "html": summary.page(), "command": embed::command_of(summary) })
}

fn rows(summary: &Summary) -> Value {
    summary.levels().into_iter().map(row).collect()
}

/// The pairs keep the order of the columns, which an object of `serde_json` would not.
fn row(values: Vec<pipeline::Value>) -> Value {
    let to_json = |value| match value {
        pipeline::Value::Count(count) => json!(count),
        // As in levels.csv, which has six significant digits.
        pipeline::Value::Number(number) => json!(format!("{number:.5e}").parse::<f64>().ok()),
        pipeline::Value::Text(text) => json!(text),
        _ => Value::Null,
    };
    Summary::LEVELS_HEADER
        .iter()
        .zip(values)
        .map(|(name, value)| json!([name, to_json(value)]))
        .collect()
}
