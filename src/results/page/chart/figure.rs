//! A chart with its words, for the page or as a file of its own.

use super::axes::text_width;
use crate::base::text::printable;
use maud::{Markup, html};

const LINE_HEIGHT: f64 = 17.0;
const MARGIN: f64 = 12.0;

pub struct Figure {
    /// Its file is named after these words.
    pub name: String,
    pub title: String,
    /// Whole sentences, on how to read it.
    pub notes: Vec<String>,
    pub width: f64,
    pub height: f64,
    pub body: Markup,
}

impl Figure {
    pub fn inline(&self) -> Markup {
        let Self { title, notes, width, height, body, .. } = self;
        html! {
            figure style={ "flex-basis:" (width) "px" } {
                figcaption { b { (title) } }
                svg.chart viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(title) { (body) }
                @if !notes.is_empty() { p.notes { (notes.join(" ")) } }
            }
        }
    }

    /// Only ASCII letters, digits and dashes, whatever its words were.
    pub fn file_stem(&self) -> String {
        let name = self.name.to_ascii_lowercase();
        let words =
            name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        Vec::from_iter(words).join("-").chars().take(80).collect()
    }

    /// On white, with its title, its game and the run's `setting` above it, and its notes below.
    pub fn standalone(&self, game: &str, setting: &str) -> String {
        let Self { title, notes, width, height, body, .. } = self;
        let [titles, settings, notes] = [&format!("{game}. {title}"), setting, &notes.join(" ")]
            .map(|text| wrapped(text, *width));
        let top = MARGIN + LINE_HEIGHT * (titles.len() + settings.len()) as f64 + 8.0;
        let full_width = width + 2.0 * MARGIN;
        let full_height = top + height + LINE_HEIGHT * notes.len() as f64 + MARGIN;
        let lines = |lines: &[String], top: f64| {
            html! {
                @for (line, number) in lines.iter().zip(1..) {
                    text x=(MARGIN) y=(top + LINE_HEIGHT * f64::from(number) - 4.0) { (line) }
                }
            }
        };
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(full_width) height=(full_height)
                viewBox={ "0 0 " (full_width) " " (full_height) }
                font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1c2128" {
                title { (title) }
                rect width=(full_width) height=(full_height) fill="#fff" {}
                g font-weight="bold" { (lines(&titles, MARGIN)) }
                (lines(&settings, MARGIN + LINE_HEIGHT * titles.len() as f64))
                g transform={ "translate(" (MARGIN) " " (top) ")" } { (body) }
                g font-size="12" fill="#59636e" { (lines(&notes, top + height)) }
            }
        };
        printable(&svg.into_string()) + "\n"
    }
}

/// SVG breaks no lines by itself.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
