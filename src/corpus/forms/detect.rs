//! Tells a file's form from its first lines. `docs/formats.md` has the same rules as a table.

use super::{Form, Input, grid, line, matrix, numbers, sized, verdicts};
use crate::Game;
use crate::corpus::lines::{Fault, Line};

/// The most lines of title above the first board.
const TITLE_LINES: usize = 8;
/// The lines that a rule may look at.
const SIGHT: usize = 10;

/// Finds the form, and uses up the title lines above the first row that fits it.
pub fn form(input: &mut Input, is_json: bool) -> Result<Option<Form>, Fault> {
    let (asked, game) = (input.reading.format, input.reading.game);
    if asked == Some(Form::Json) || asked.is_none() && is_json {
        return Ok(Some(Form::Json));
    }
    let candidates =
        [Form::Verdicts, Form::Matrix, Form::Sized, Form::Numbers, Form::Line, Form::Grid];
    let allowed = |&form: &Form| match asked {
        Some(asked) => form == asked,
        None => game.is_none_or(|game| form.holds(game)),
    };
    for titles in 0..=TITLE_LINES {
        if input.lines.peek(titles)?.is_none() {
            break;
        }
        let lines = &input.lines.preview(titles + SIGHT)[titles..];
        if let Some(form) = candidates.into_iter().filter(allowed).find(|&form| starts(form, lines))
        {
            for title in input.lines.take(titles).iter().filter(|title| !title.text().is_empty()) {
                input.skip_title(title);
            }
            return Ok(Some(form));
        }
    }
    // The form's own reader says best what is wrong.
    Ok(asked.or((game == Some(Game::Matrix)).then_some(Form::Matrix)))
}

/// Whether `lines`, of which there is at least one, start a board in this form.
fn starts(form: Form, lines: &[Line]) -> bool {
    match form {
        Form::Verdicts => verdicts::delimiter(lines[0].text()).is_some(),
        Form::Matrix => matrix::starts(lines),
        Form::Sized => sized::starts(lines),
        Form::Numbers => numbers::starts(lines),
        Form::Line => line::starts(lines[0].text()),
        // A one-word title must not turn the board below it into a grid.
        Form::Grid => {
            let below = &lines[1..];
            let is_numbers = || below.iter().take(2).all(numbers::is_row) && numbers::starts(below);
            grid::starts(lines) && !matrix::starts(below) && !sized::starts(below) && !is_numbers()
        }
        Form::Json => false,
    }
}
