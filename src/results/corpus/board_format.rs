//! The formats that boards are written in.

use crate::base::parameters::settings_by_name;
use crate::results::tables::value::field;
use crate::{Game, Puzzle};

/// How generated boards are written.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::EnumMessage,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum BoardFormat {
    /// The contest's input, which holds no rules
    Judge,
    /// A row for each board, with its game and its rules
    Csv,
    /// Lian Lian Kan: one array of levels, each with its rules
    Json,
}

settings_by_name!(BoardFormat);

/// What stands around and between the boards of one file.
#[derive(Clone, Copy)]
pub struct Frame {
    pub format: BoardFormat,
    pub game: Game,
    /// Whether the rows of a CSV file have the names of levels.
    pub has_names: bool,
    /// Whether each board is written with the moves that clear it.
    pub has_solutions: bool,
}

impl Frame {
    pub fn of_judge(game: Game) -> Self {
        Self { format: BoardFormat::Judge, game, has_names: false, has_solutions: false }
    }

    /// For a file of so many boards.
    pub fn head(self, count: u64) -> String {
        match (self.format, self.game) {
            (BoardFormat::Judge, Game::Matrix) => format!("{count}\n"),
            (BoardFormat::Judge, Game::LianLianKan) => String::new(),
            (BoardFormat::Csv, _) => {
                let name = if self.has_names { ",name" } else { "" };
                let solution = if self.has_solutions { ",solution" } else { "" };
                format!("game,rules,board{name}{solution}\n")
            }
            (BoardFormat::Json, _) => "[".to_owned(),
        }
    }

    pub fn between(self) -> &'static str {
        if self.format == BoardFormat::Json { "," } else { "" }
    }

    pub fn tail(self) -> &'static str {
        match (self.format, self.game) {
            (BoardFormat::Judge, Game::LianLianKan) => "0 0\n",
            (BoardFormat::Json, _) => "\n]\n",
            _ => "",
        }
    }

    /// The extensions of one file of boards, and of its answers if it has any.
    pub fn extensions(self) -> &'static [&'static str] {
        match self.format {
            BoardFormat::Judge => &["in", "ans"],
            BoardFormat::Csv => &["csv"],
            BoardFormat::Json => &["json"],
        }
    }
}

impl Game {
    /// A whole input file for the judge.
    pub(crate) fn judge_input(self, puzzles: &[Puzzle]) -> Vec<u8> {
        let frame = Frame::of_judge(self);
        let mut text = frame.head(puzzles.len() as u64).into_bytes();
        puzzles.iter().for_each(|puzzle| puzzle.write_for_judge(&mut text));
        text.extend_from_slice(frame.tail().as_bytes());
        text
    }
}

impl Puzzle {
    /// Appends the board as it stands among others in the judge's input.
    pub(crate) fn write_for_judge(&self, out: &mut Vec<u8>) {
        if let Self::LianLianKan(board, _) = self {
            out.extend_from_slice(format!("{} {}\n", board.rows(), board.cols()).as_bytes());
        }
        self.write_rows(b'\n', out);
        out.extend_from_slice(if self.game() == Game::Matrix { b"\n\n" } else { b"\n" });
    }

    /// Appends its row of a CSV file, with `more` columns after the board.
    pub(crate) fn write_as_row(
        &self,
        more: impl Iterator<Item = impl AsRef<str>>,
        out: &mut Vec<u8>,
    ) {
        out.extend_from_slice(format!("{},{},", self.game(), self.rules_text()).as_bytes());
        self.write_rows(b'/', out);
        for text in more {
            out.push(b',');
            out.extend(field(text.as_ref()));
        }
        out.push(b'\n');
    }
}
