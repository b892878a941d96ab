//! Tells a file's form from its first lines. `docs/formats.md` has the same rules as a table.

use super::input::Input;
use super::{grid, line, matrix, numbers, sized, verdicts};
use crate::Game;
use crate::reading::levels::{SCRIPT_HINT, is_declaration, json, table};
use crate::reading::lines::{Fault, Line};
use crate::reading::{Entry, Form, sheet};
use crate::text::quoted;

/// The most lines of title above the first board.
pub const TITLE_LINES: usize = 1000;
/// The lines that a rule may look at.
const LOOK_AHEAD: usize = 10;

/// Finds the form, and uses up the title lines above the first row that fits it.
pub fn form(input: &mut Input) -> Result<Option<Form>, Fault> {
    let (asked, game) = (input.reading.format, input.reading.game);
    if asked.is_none() && json::starts(&input.lines.start_of_next()?) {
        return Ok(Some(Form::Json));
    }
    let found = find(input)?;
    let is_table = matches!(found, Some((Form::Verdicts | Form::Levels, _)));
    let looked_at =
        input.lines.preview(found.map_or(TITLE_LINES, |(_, titles)| titles + LOOK_AHEAD));
    if let Some(line) = looked_at.iter().find(|line| is_declaration(line.text()))
        && asked.is_none()
        && !is_table
        && !matches!(found, Some((Form::Matrix | Form::Sized, _)))
    {
        let refusal = Entry::invalid(None, line.number, SCRIPT_HINT);
        input.queue.push_back(refusal);
        return Ok(None);
    }
    if let Some((form, titles)) = found {
        // Rows of names and of their types would pass for a grid.
        let lines = input.lines.preview(titles + LOOK_AHEAD);
        let row = lines[titles..]
            .iter()
            .position(numbers::is_row)
            .filter(|_| asked.is_none() && matches!(form, Form::Numbers | Form::Grid));
        let (above, rows) = lines.split_at(titles + row.unwrap_or(0));
        if let Some(header) =
            above.iter().find(|line| row.is_some() && numbers::is_header(line, &rows[0]))
        {
            let message = format!(
                "found a table under the header {}, and no board; say what its columns are, with a `map` such as '.[] | {{rows: .ROWS, cols: .COLS, kinds: .KINDS}}', or pass `format=numbers` if it is cards",
                quoted(header.text())
            );
            input.queue.push_back(Entry::invalid(None, header.number, message));
            return Ok(None);
        }
        if titles > 0 {
            skip_titles(input, titles, is_table);
        }
        return Ok(Some(form));
    }
    if asked.is_none() && game != Some(Game::Matrix) {
        input.queue.extend(stray_row(input.lines.preview(2)));
    }
    // The form's own reader says best what is wrong.
    Ok(asked.or((game == Some(Game::Matrix)).then_some(Form::Matrix)))
}

/// The form, and the number of lines above the first that fits it. No line is used up.
pub fn find(input: &mut Input) -> Result<Option<(Form, usize)>, Fault> {
    let (asked, game) = (input.reading.format, input.reading.game);
    use Form::{Grid, Levels, Line, Matrix, Numbers, Sized, Verdicts};
    let candidates = [Verdicts, Levels, Matrix, Sized, Numbers, Line, Grid];
    let allowed = |&form: &Form| match asked {
        Some(asked) => form == asked,
        None => game.is_none_or(|game| form.holds(game)),
    };
    for titles in 0..=TITLE_LINES {
        if input.lines.peek(titles)?.is_none() {
            break;
        }
        let lines = &input.lines.preview(titles + LOOK_AHEAD)[titles..];
        // A board of one row has no `/` to be told by.
        let is_one_row = asked == Some(Form::Line) && !lines[0].text().contains(' ');
        let fits = |&form: &Form| is_one_row || starts(form, lines);
        if let Some(form) = candidates.into_iter().filter(allowed).find(fits) {
            let may_be_title = asked.is_none() && matches!(form, Numbers | Line | Grid);
            let table = may_be_title.then(|| table_below_titles(lines)).flatten();
            let (form, more) = table.filter(|(form, _)| allowed(form)).unwrap_or((form, 0));
            return Ok(Some((form, titles + more)));
        }
    }
    Ok(None)
}

/// The form and the place of a table's header, if the lines above it make no board.
fn table_below_titles(lines: &[Line]) -> Option<(Form, usize)> {
    let form = |line| {
        [Form::Verdicts, Form::Levels]
            .into_iter()
            .find(|&it| starts(it, std::slice::from_ref(line)))
    };
    let (form, place) =
        lines.iter().enumerate().find_map(|(place, line)| Some((form(line)?, place)))?;
    let are_rows = |pair: &[Line]| {
        let [above, below] = [pair[0].text(), pair[1].text()];
        let are_cards = above.len() == below.len() && !above.contains([' ', ',', ';', '\t']);
        !sheet::is_void(above)
            && !sheet::is_void(below)
            && (are_cards || pair.iter().all(numbers::is_row))
    };
    (!lines[..place].windows(2).any(are_rows)).then_some((form, place))
}

/// A title is dropped with only a note, so what may be part of a board must not pass for one.
fn skip_titles(input: &mut Input, count: usize, is_above_table: bool) {
    let stray = stray_row(input.lines.preview(count + 1)).filter(|_| !is_above_table);
    let titles = input.lines.take(count);
    match stray {
        Some(entry) => input.queue.push_back(entry),
        None => titles
            .iter()
            .filter(|title| !sheet::is_void(title.text()))
            .for_each(|title| input.skip_title(title)),
    }
}

/// The first of `lines` that reads like spaced cards, not words, and is as wide as the one below.
fn stray_row(lines: &[Line]) -> Option<Entry> {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    let is_cards = |text: &str| {
        let is_prose = text.split_whitespace().any(is_word)
            && text.contains(|c: char| c.is_lowercase() || c.is_ascii_digit());
        !is_prose && text.chars().filter(|c| c.is_alphabetic()).count() >= 2
    };
    let pair = lines.windows(2).find(|pair| {
        let [above, below] = [&pair[0], &pair[1]].map(Line::text);
        above.contains(' ')
            && pair[1].number == pair[0].number + 1
            && above.chars().count() == below.chars().count()
            && is_cards(above)
            && below.contains(char::is_alphanumeric)
    })?;
    let message = format!(
        "found {}, expected a row without spaces; write * for an empty cell",
        quoted(pair[0].text())
    );
    Some(Entry::invalid(None, pair[0].number, message))
}

/// Whether `lines`, of which there is at least one, start a board in this form.
fn starts(form: Form, lines: &[Line]) -> bool {
    match form {
        Form::Verdicts => verdicts::delimiter(lines[0].text()).is_some(),
        Form::Levels => table::starts(lines[0].text()),
        Form::Matrix => matrix::starts(lines),
        Form::Sized => sized::starts(lines),
        Form::Numbers => numbers::starts(lines),
        Form::Line => line::starts(lines[0].text()),
        // A one-word title must not turn the board below it into a grid.
        Form::Grid => {
            let below = &lines[1..];
            let is_title = |line: &&Line| line.text().contains(' ') && !numbers::is_row(line);
            let rows = &below[below.iter().take_while(is_title).count()..];
            let is_numbers = || rows.iter().take(2).all(numbers::is_row) && numbers::starts(rows);
            grid::starts(lines) && !matrix::starts(below) && !sized::starts(below) && !is_numbers()
        }
        Form::Json => false,
    }
}
