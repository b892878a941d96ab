//! The calls behind `boardsift/levels`. `src/by-level.ts` has the same list, with their answers.

use crate::calls::{Answer, Flags, Texts};
use crate::unpack::unpack;
use boardsift::Puzzle;
use boardsift::internals::{LevelSurvey, ListedLevel, key_paths};
use boardsift::pipeline::{self, Command, Engine, Summary};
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

pub fn dispatch(call: Call, texts: &Texts, engine: &mut Engine) -> Answer {
    let request = |flags: &Flags| flags.settings(Command::Survey)?.request();
    let open = |flags: &Flags, name: &str| Some(unpack(name, flags.text(texts, name)?.clone()));
    Ok(match call {
        Call::Survey(flags) => rows(&engine.run_opened(&request(&flags)?, &|it| open(&flags, it))?),
        Call::Report(flags) => {
            report(&engine.run_opened(&request(&flags)?, &|it| open(&flags, it))?)
        }
        Call::ListLevels(flags) => {
            json!(engine.list_levels(&request(&flags)?, &|it| open(&flags, it))?)
        }
        Call::SurveyLevel(flags, listed) => {
            let LevelSurvey { row: values, rank, cards_left, traps, tally } =
                engine.survey_level(&request(&flags)?, *listed)?;
            json!({ "row": row(values), "rank": rank, "cardsLeft": cards_left, "traps": traps, "tally": tally })
        }
        Call::JoinLevels(flags, tallies) => {
            report(&engine.join_levels(&request(&flags)?, &tallies)?)
        }
        Call::ReadBoard(flags, text) => {
            match engine.read_text(&flags.settings(Command::Read)?, &text)? {
                (Puzzle::LianLianKan(board, rules), notation) => notation.write(&board, rules),
                (other, _) => other.to_string().into(),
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
    json!({ "rows": rows(summary), "csv": summary.levels_csv(), "html": summary.page(), "command": summary.command() })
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
