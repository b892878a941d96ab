//! The cells of a line: what parts them, and the numbers in them.

/// What may part the columns of a CSV file, the likeliest first.
const COLUMN_MARKS: [char; 4] = [',', ';', '\t', '|'];

/// The one of `marks` that parts the cells of `line`, if it has any of them.
///
/// That is the mark by which the largest share of the cells `is_expected`, and the first of equals.
/// Where none is under any mark, it is the one that gives the most cells.
pub fn separator(
    line: &str,
    marks: impl IntoIterator<Item = char>,
    is_expected: impl Fn(&str) -> bool,
) -> Option<char> {
    let score = |mark: char| {
        let (all, expected) = split(line, mark).fold((0, 0), |(all, expected), cell| {
            (all + 1, expected + u64::from(is_expected(cell)))
        });
        ((expected << 32) / all, if expected == 0 { all } else { 0 })
    };
    let present = marks.into_iter().filter(|&mark| line.contains(mark));
    present.reduce(|best, mark| if score(mark) > score(best) { mark } else { best })
}

/// The cells, without the spaces and the quotes around each.
pub fn split(line: &str, mark: char) -> impl Iterator<Item = &str> {
    line.split(mark).map(|cell| cell.trim().trim_matches('"').trim())
}

/// The separator of a CSV file whose header may have these columns, and those of them that it has.
pub fn header<'a>(line: &str, columns: &[&'a str]) -> (u8, Vec<&'a str>) {
    let column = |cell: &str| columns.iter().copied().find(|it| it.eq_ignore_ascii_case(cell));
    let mark = separator(line, COLUMN_MARKS, |cell| column(cell).is_some()).unwrap_or(',');
    (mark as u8, split(line, mark).filter_map(column).collect())
}

/// Also as spreadsheets write it: `3.0`, `3,00`, `3E+00`, or with a typeset minus.
pub fn integer(cell: &str) -> Option<i64> {
    cell.parse().ok().or_else(|| {
        let plain = cell.replace('\u{2212}', "-").replace(',', ".");
        // Three digits after the mark may be thousands.
        let is_clear = plain.split_once('.').is_none_or(|(_, fraction)| fraction.len() != 3);
        let number: f64 = plain.parse().ok().filter(|_| is_clear)?;
        (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}

#[test]
fn the_separator_is_the_mark_that_makes_sense_of_the_line() {
    let of_numbers = |line| separator(line, [';', ',', '\t'], |cell| integer(cell).is_some());
    let lines = ["1,0;2,0", "1,0\t2,0", "1,\t2,\t3", "1 2"];
    assert_eq!(lines.map(of_numbers), [Some(';'), Some('\t'), Some(','), None]);
    assert_eq!(header("Board;notes, if any, here", &["board"]), (b';', vec!["board"]));
    assert_eq!(header("a|b|c, or d", &["board"]), (b'|', vec![]));
}
