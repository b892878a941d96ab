//! Pictures as text. Nothing depends on colour: a marked tile is also put in brackets.

use super::{Look, Picture, Tile};
use crate::Verdict;
use console::{Alignment, Style, measure_text_width, pad_str};

/// Light colours of the 256-colour palette that black text reads well on.
const CARD_COLOURS: [u8; 12] = [117, 216, 151, 183, 229, 210, 123, 186, 147, 218, 114, 223];
/// The width that pictures side by side may fill.
const SCREEN: usize = 80;

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Escape | Verdict::Yes => Style::new().color256(39),
        Verdict::Eliminated | Verdict::No => Style::new().color256(208),
        Verdict::Trapped | Verdict::Unknown => Style::new().color256(245),
    }
}

fn paint(tile: &Tile, width: usize, colour: bool) -> String {
    let style = match tile.look {
        Look::Floor | Look::Hole | Look::Wall | Look::SlidingStone => Style::new().dim(),
        Look::Phone => Style::new().green().bold(),
        Look::Runner => verdict_style(Verdict::Escape).bold(),
        Look::Agent => verdict_style(Verdict::Eliminated).bold(),
        Look::Card(kind) => {
            Style::new().black().on_color256(CARD_COLOURS[kind % CARD_COLOURS.len()])
        }
    };
    let label = pad_str(&tile.label, width, Alignment::Right, None);
    style.force_styling(colour).apply_to(label).to_string()
}

/// One picture with its rows and columns numbered.
pub fn numbered(picture: &Picture, colour: bool) -> String {
    let labels = picture.tiles.iter().map(|tile| measure_text_width(&tile.label));
    let width = labels.max().unwrap_or(1);
    let heading: String = (1..=picture.cols).map(|col| format!("{col:>0$} ", width + 1)).collect();
    let mut text = format!("   {}\n", heading.trim_end());
    for (index, row) in picture.tiles.chunks(picture.cols).enumerate() {
        let cells = row.iter().map(|tile| {
            let (open, close) = match (tile.is_marked, tile.is_frozen) {
                (true, true) => ('{', '}'),
                (true, false) => ('[', ']'),
                (false, true) => ('<', '>'),
                (false, false) => (' ', ' '),
            };
            format!("{open}{}{close}", paint(tile, width, colour))
        });
        text += format!("{:>2} {}", index + 1, cells.collect::<String>()).trim_end();
        text += "\n";
    }
    type Applies = fn(&Tile) -> bool;
    let keys: [(Applies, _); 4] = [
        (|tile| tile.is_frozen && !tile.is_marked, "< > frozen"),
        (|tile| tile.is_frozen && tile.is_marked, "{ } frozen and marked"),
        (|tile| tile.look == Look::SlidingStone, "% a stone that slides"),
        (|tile| tile.look == Look::Hole, "_ a hole, which no card enters"),
    ];
    let keys = keys.into_iter().filter(|(applies, _)| picture.tiles.iter().any(applies));
    text.extend(keys.map(|(_, key)| format!("    {key}\n")));
    text
}

/// Small pictures of one size side by side, each under its caption.
pub fn strip(pictures: &[Picture], colour: bool) -> String {
    let width =
        pictures.iter().map(|picture| picture.caption.len().max(picture.cols)).max().unwrap_or(0)
            + 3;
    let mut text = String::new();
    for band in pictures.chunks((SCREEN / width).max(1)) {
        text += "\n";
        for line in 0..=band[0].rows() {
            let part = |picture: &Picture| match line.checked_sub(1) {
                None => picture.caption.clone(),
                Some(row) => picture.tiles[row * picture.cols..][..picture.cols]
                    .iter()
                    .map(|tile| paint(tile, 1, colour))
                    .collect(),
            };
            let parts = band
                .iter()
                .map(|picture| pad_str(&part(picture), width, Alignment::Left, None).into_owned());
            text += parts.collect::<String>().trim_end();
            text += "\n";
        }
    }
    text
}
