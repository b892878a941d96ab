//! Tells a file's form from its first lines. `docs/board-files.md` has the same rules as a table.

use super::input::Input;
use super::titles::{is_broken_position, stray_row};
use super::{grid, line, matrix, numbers, sized};
use crate::Game;
use crate::base::text::quoted;
use crate::input::levels::{SCRIPT_HINT, is_declaration, json};
use crate::input::lines::{Fault, Line};
use crate::input::{Entry, Form, table};

/// The most lines of title above the first board.
pub const TITLE_LINES: usize = 1000;
/// The lines that a rule may look at.
const LOOK_AHEAD: usize = 10;

/// Finds the form, and uses up the title lines above the first row that fits it.
pub fn form(input: &mut Input) -> Result<Option<Form>, Fault> {
    let (asked, game) = (input.context.reading.format, input.context.reading.game);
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
    let found = first_fit(input)?;
    let above = match found {
        Some((Form::Line | Form::Json, titles)) => titles,
        None if input.context.reading.format.is_none() => 1,
        _ => return Ok(found),
    };
    let broken = input.lines.preview(above).iter().position(is_broken_position);
    Ok(broken.map(|titles| (Form::Line, titles)).or(found))
}

fn first_fit(input: &mut Input) -> Result<Option<(Form, usize)>, Fault> {
    let (asked, game) = (input.context.reading.format, input.context.reading.game);
    use Form::{Grid, Json, Levels, Line, Matrix, Numbers, Sized, Verdicts};
    let candidates = [Json, Verdicts, Levels, Matrix, Sized, Line, Numbers, Grid];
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
            .find(|&form| starts(form, std::slice::from_ref(line)))
    };
    let (form, place) =
        lines.iter().enumerate().find_map(|(place, line)| Some((form(line)?, place)))?;
    let are_rows = |pair: &[Line]| {
        let [above, below] = [pair[0].text(), pair[1].text()];
        let are_cards = above.len() == below.len() && !above.contains([' ', ',', ';', '\t']);
        !table::is_void(above)
            && !table::is_void(below)
            && (are_cards || pair.iter().all(numbers::is_row))
    };
    (!lines[..place].windows(2).any(are_rows)).then_some((form, place))
}

/// Whatever may be part of a board becomes an invalid entry instead.
fn skip_titles(input: &mut Input, count: usize, is_above_table: bool) {
    let stray = stray_row(input.lines.preview(count + 1)).filter(|_| !is_above_table);
    let titles = input.lines.take(count);
    if let Some(entry) = stray {
        return input.queue.push_back(entry);
    }
    for title in titles.iter().filter(|title| !table::is_void(title.text())) {
        let refusal = input.skip_title(title);
        input.queue.extend(refusal);
    }
}

/// Whether `lines`, of which there is at least one, start a board in this form.
fn starts(form: Form, lines: &[Line]) -> bool {
    match form {
        Form::Verdicts => table::names_boards(lines[0].text()),
        Form::Levels => table::names_levels(lines[0].text()),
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
        Form::Json => json::starts(lines[0].text()),
    }
}
