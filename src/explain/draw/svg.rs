//! Pictures as SVG. `maud` escapes every label and caption.

use super::{Look, Picture, Stroke, Tile};
use crate::Puzzle;
use maud::{Markup, PreEscaped, html};
use std::collections::BTreeMap;

const CELL: usize = 24;
/// The width that a sheet of pictures fills before it starts a new row.
const SHEET_WIDTH: usize = 1100;
const GAP: usize = 18;
const SHADE: &str = "#b3001b";
const ICE: &str = "#005a9e";

/// The rules that every picture needs.
pub const STYLE: &str = "\
.board text{font:600 13px system-ui,sans-serif;text-anchor:middle;fill:#1c2128}\
.board .long{font-size:9px}.board .light{fill:#fff}\
.board .marked{fill:none;stroke:#c4002f;stroke-width:2.5}\
.board polyline{fill:none;stroke:#1c2128;stroke-width:2;stroke-linejoin:round;stroke-linecap:round}";

/// One picture, to stand in a page that has [`STYLE`].
pub fn inline(picture: &Picture) -> Markup {
    let (width, height) = size(picture);
    html! { svg viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) role="img" { (board(picture)) } }
}

/// The cells' colours alone, in a square of `side` pixels. It is small enough to show by the thousand.
pub fn thumbnail(picture: &Picture, side: usize) -> Markup {
    let mut paths: BTreeMap<String, String> = BTreeMap::new();
    for (row, tiles) in picture.tiles.chunks(picture.cols).enumerate() {
        let mut col = 0;
        for run in tiles.chunk_by(|a, b| a.look == b.look) {
            if !matches!(run[0].look, Look::Floor | Look::SlidingStone) {
                *paths.entry(colour(run[0].look)).or_default() +=
                    &format!("M{col} {row}.5h{}", run.len());
            }
            col += run.len();
        }
    }
    let (rows, cols) = (picture.rows(), picture.cols);
    let cell = (side as f64 / rows.max(cols) as f64).min(side as f64 / 6.0);
    html! {
        svg viewBox={ "0 0 " (cols) " " (rows) } width=((cell * cols as f64).round()) height=((cell * rows as f64).round()) role="img" style="background:#eef0f3" {
            @for (colour, path) in paths { path stroke=(colour) stroke-width=".86" stroke-dasharray=".86 .14" stroke-dashoffset="-.07" d=(path) {} }
            @for (index, tile) in picture.tiles.iter().enumerate() {
                @let (x, y) = (index % cols, index / cols);
                @if tile.shade > 0.0 { rect x={ (x) ".07" } y={ (y) ".07" } width=".86" height=".86" fill=(SHADE) opacity=(format!("{:.2}", tile.shade)) {} }
                @if tile.is_frozen { path d={ "M" (x) ".5 " (y) ".1l.4 .4-.4 .4-.4-.4z" } fill="#fff" stroke=(ICE) stroke-width=".09" {} }
                @if tile.look == Look::SlidingStone { circle cx={ (x) ".5" } cy={ (y) ".5" } r=".43" fill=(colour(tile.look)) {} }
            }
        }
    }
}

fn colour(look: Look) -> String {
    match look {
        Look::Floor => "none".to_owned(),
        Look::Hole => "#fff".to_owned(),
        Look::Wall | Look::SlidingStone => "#4a5361".to_owned(),
        Look::Phone => "#f0e442".to_owned(),
        Look::Runner => "#0072b2".to_owned(),
        Look::Agent => "#d55e00".to_owned(),
        // Hues a golden angle apart. The label tells kinds apart where colour cannot.
        Look::Card(kind) => format!("hsl({},70%,{}%)", (200 + kind * 137) % 360, 80 - kind % 2 * 7),
    }
}

/// A file that shows pictures of one size in reading order, below some lines of heading.
pub fn sheet(heading: &[String], pictures: &[Picture]) -> String {
    let (width, height) = pictures.first().map_or((0, 0), size);
    let longest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| text.chars().count()).max().unwrap_or(0)
    };
    let step_x = width.max(8 * longest(&mut pictures.iter().map(|picture| &picture.caption))) + GAP;
    let step_y = height + 2 * GAP + 6;
    let across = (SHEET_WIDTH / step_x).clamp(1, pictures.len().max(1));
    let top = GAP + 22 * heading.len();
    let full_width = GAP + (across * step_x).max(9 * longest(&mut heading.iter()) + GAP);
    let full_height = top + pictures.len().div_ceil(across) * step_y + 6;
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (full_width) " " (full_height) } width=(full_width) height=(full_height)
            font-family="system-ui,sans-serif" fill="#1c2128" {
            style { (PreEscaped(STYLE)) }
            rect width="100%" height="100%" fill="#fff" {}
            @for (index, line) in heading.iter().enumerate() {
                text x=(GAP) y=(28 + 22 * index) font-size="15" font-weight=(if index == 0 { 700 } else { 400 }) { (line) }
            }
            @for (index, picture) in pictures.iter().enumerate() {
                g transform={ "translate(" (GAP + index % across * step_x) " " (top + index / across * step_y + GAP + 6) ")" } {
                    text y="-6" font-size="13" { (picture.caption) }
                    (board(picture))
                }
            }
        }
    };
    markup.into_string() + "\n"
}

fn margin(picture: &Picture) -> usize {
    if picture.has_ring { CELL } else { 2 }
}

fn size(picture: &Picture) -> (usize, usize) {
    (picture.cols * CELL + 2 * margin(picture), picture.rows() * CELL + 2 * margin(picture))
}

fn board(picture: &Picture) -> Markup {
    let corner = |index: usize| (index % picture.cols * CELL, index / picture.cols * CELL);
    html! {
        g.board transform={ "translate(" (margin(picture)) " " (margin(picture)) ")" } {
            rect x="-1" y="-1" width=(picture.cols * CELL + 2) height=(picture.rows() * CELL + 2) rx="3" fill="#eef0f3" stroke="#b6bdc7" {}
            @for stroke in &picture.strokes { (line(stroke)) }
            @for (index, tile) in picture.tiles.iter().enumerate() { (cell(tile, corner(index))) }
            @for stroke in &picture.strokes { (badges(stroke)) }
        }
    }
}

fn cell(tile: &Tile, (x, y): (usize, usize)) -> Markup {
    let (fill, is_piece) = (colour(tile.look), matches!(tile.look, Look::Runner | Look::Agent));
    let radius = match tile.look {
        Look::Floor => return html! {},
        // It has no fill, so that the links which cross it show.
        Look::Hole => {
            return html! { rect x=(x + 4) y=(y + 4) width=(CELL - 8) height=(CELL - 8) rx="3" fill="none" stroke="#6b7583" stroke-dasharray="2 2" {} };
        }
        Look::Wall => {
            return html! { rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(fill) shape-rendering="crispEdges" {} };
        }
        Look::SlidingStone => {
            return html! { circle cx=(x + CELL / 2) cy=(y + CELL / 2) r=(CELL / 2 - 1) fill=(fill) {} };
        }
        _ if is_piece => 10,
        _ => 4,
    };
    html! {
        rect x=(x + 2) y=(y + 2) width=(CELL - 4) height=(CELL - 4) rx=(radius) fill=(fill) {}
        @if tile.is_frozen { path d={ "M" (x + CELL / 2) " " (y) "l12 12-12 12-12-12z" } fill="#fff" fill-opacity=".8" stroke=(ICE) stroke-width="1.5" {} }
        text.light[is_piece].long[tile.label.chars().count() > 2] x=(x + CELL / 2) y=(y + 17) { (tile.label) }
        @if tile.is_marked { rect.marked x=(x + 1) y=(y + 1) width=(CELL - 2) height=(CELL - 2) rx="4" {} }
    }
}

fn middle((row, col): (isize, isize)) -> (isize, isize) {
    let cell = CELL as isize;
    (col * cell + cell / 2, row * cell + cell / 2)
}

fn line(stroke: &Stroke) -> Markup {
    let points: Vec<String> =
        stroke.points.iter().map(|&point| middle(point)).map(|(x, y)| format!("{x},{y}")).collect();
    // Links that run along the same cells lie side by side.
    let aside = stroke.number.map_or(0, |number| [0, 4, -4, 7, -7][number % 5]);
    html! { polyline points=(points.join(" ")) transform={ "translate(" (aside) " " (aside) ")" } {} }
}

/// Frames both cards of a move and puts its number on them.
fn badges(stroke: &Stroke) -> Markup {
    let ends = [stroke.points.first(), stroke.points.last()]
        .into_iter()
        .flatten()
        .map(|&point| middle(point));
    html! {
        @if let Some(number) = stroke.number {
            @for (x, y) in ends {
                rect x=(x - 10) y=(y - 10) width="20" height="20" rx="4" fill="none" stroke="#1c2128" stroke-width="2" {}
                @let half = 2 + 3 * number.to_string().len() as isize;
                rect x=(x + 8 - half) y=(y - 15) width=(2 * half) height="10" rx="5" fill="#1c2128" {}
                text.light.long x=(x + 8) y=(y - 7) { (number) }
            }
        }
    }
}

impl Puzzle {
    /// A picture of the board. [`Explanation`](crate::Explanation) draws its verdict too.
    pub fn to_svg(&self) -> String {
        alone(&Picture::of(self))
    }
}

impl crate::matrix::steps::MatrixPlay {
    /// A picture of its position.
    pub fn to_svg(&self) -> String {
        alone(&Picture::of_position(&self.board, self.position))
    }
}

/// A file of one picture.
fn alone(picture: &Picture) -> String {
    let (width, height) = size(picture);
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width) height=(height) {
            style { (PreEscaped(STYLE)) }
            (board(picture))
        }
    };
    markup.into_string()
}
