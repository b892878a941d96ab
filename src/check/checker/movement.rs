//! The checker's own reading of a movement, from its text in the `rules` column.

use std::ops::Range;

/// The cells of one row or column that slide together, from the end that they slide to.
pub type Line = Vec<usize>;

/// For each phase, the lines that slide in turn. `text` must be a legal movement.
pub fn phases(text: &str, rows: usize, cols: usize) -> Vec<Vec<Line>> {
    let phase =
        |text: &str| text.split('+').flat_map(|step| lines(step.trim(), rows, cols)).collect();
    text.to_ascii_lowercase().split('/').map(phase).collect()
}

fn lines(step: &str, rows: usize, cols: usize) -> Vec<Line> {
    let (name, rectangle) = step.split_once('@').unzip();
    let [tall, wide] = rectangle.map_or([0..rows, 0..cols], |text| area(text, rows, cols));
    let halves = |all: &Range<usize>| {
        let middle = all.start + all.len() / 2;
        [all.start..middle, middle..all.end]
    };
    let ([top, bottom], [left, right]) = (halves(&tall), halves(&wide));
    let slide = |way: &str, rows: &Range<usize>, cols_in: &Range<usize>| -> Vec<Line> {
        let row = |row: usize| cols_in.clone().map(move |col| row * cols + col);
        let column = |col: usize| rows.clone().map(move |row| row * cols + col);
        match way {
            "up" => cols_in.clone().map(|col| column(col).collect()).collect(),
            "down" => cols_in.clone().map(|col| column(col).rev().collect()).collect(),
            "left" => rows.clone().map(|at| row(at).collect()).collect(),
            "right" => rows.clone().map(|at| row(at).rev().collect()).collect(),
            _ => unreachable!("the checker does not know the movement {way}"),
        }
    };
    match name.unwrap_or(step).trim() {
        "none" => Vec::new(),
        "split-x" => [slide("left", &tall, &left), slide("right", &tall, &right)].concat(),
        "gather-x" => [slide("right", &tall, &left), slide("left", &tall, &right)].concat(),
        "split-y" => [slide("up", &top, &wide), slide("down", &bottom, &wide)].concat(),
        "gather-y" => [slide("down", &top, &wide), slide("up", &bottom, &wide)].concat(),
        way => slide(way, &tall, &wide),
    }
}

/// The rows and columns of `r2c1-r7c4` that lie on the board, counted from 0.
fn area(text: &str, rows: usize, cols: usize) -> [Range<usize>; 2] {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers = Vec::from_iter(numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)));
    [numbers[0] - 1..numbers[2].min(rows), numbers[1] - 1..numbers[3].min(cols)]
}
