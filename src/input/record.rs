//! One row of a CSV file, as its fields without the spaces around them.

use crate::base::bits::{ones, positions_of};
use std::ops::Range;
use wide::i8x16;

/// The bytes that are looked at together.
const WINDOW: usize = 64;

#[derive(Debug, Default)]
pub struct Record {
    text: String,
    fields: Vec<Range<usize>>,
}

impl Record {
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// A field that the row lacks is blank.
    #[inline]
    pub fn get(&self, place: usize) -> &str {
        self.fields.get(place).map_or("", |field| &self.text[field.clone()])
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &self.text[field.clone()])
    }

    pub fn set<'a>(&mut self, fields: impl Iterator<Item = &'a str>) {
        self.text.clear();
        self.fields.clear();
        for field in fields.map(str::trim) {
            self.fields.push(self.text.len()..self.text.len() + field.len());
            self.text.push_str(field);
        }
    }

    /// The fast path: a whole line of printable ASCII with no quotes, in which no field has a space
    /// at either end. Returns the bytes that it takes with its line end. If it fails, the record is
    /// left in no useful state.
    #[inline]
    pub fn set_if_plain(&mut self, bytes: &[u8], separator: u8) -> Option<usize> {
        // Any other line may be blank, or the edge of a code block.
        bytes.first().filter(|first| first.is_ascii_graphic() && !b"`~".contains(first))?;
        self.fields.clear();
        let (mut start, mut has_spaces) = (0, false);
        for (base, window) in (0..).step_by(WINDOW).zip(bytes.as_chunks::<WINDOW>().0) {
            let separators = positions_of(separator, window);
            let others = (unprintable(window) | positions_of(b'"', window)) & !separators;
            let in_line = others.wrapping_sub(1) & !others;
            has_spaces |= positions_of(b' ', window) & in_line != 0;
            for at in ones(separators & in_line) {
                self.fields.push(start..base + at);
                start = base + at + 1;
            }
            if others != 0 {
                let end = base + others.trailing_zeros() as usize;
                let line_end = [&b"\n"[..], b"\r\n"]
                    .into_iter()
                    .find(|text| bytes[end..].starts_with(text))?;
                self.fields.push(start..end);
                self.text.clear();
                self.text.push_str(str::from_utf8(&bytes[..end]).ok()?);
                let is_padded = |field: &str| field.starts_with(' ') || field.ends_with(' ');
                return (!has_spaces || !self.iter().any(is_padded))
                    .then_some(end + line_end.len());
            }
        }
        None
    }
}

/// A bit for each control character, and each byte that is not ASCII.
#[inline]
fn unprintable(window: &[u8; WINDOW]) -> u64 {
    // As signed numbers, the bytes that are not ASCII are negative.
    let blocks: [i8x16; WINDOW / 16] = bytemuck::cast(*window);
    let below_space = |block: &i8x16| block.simd_lt(i8x16::splat(b' ' as i8)).to_bitmask();
    blocks.iter().rev().fold(0, |set, block| set << 16 | u64::from(below_space(block)))
}

#[test]
fn the_fast_path_splits_as_the_csv_crate_does() {
    let taken = crate::base::testing::Seen::default();
    crate::base::testing::for_cases(1, 3000, |rng| {
        let separator = rng.pick(b",;\t|");
        let mut piece = || match rng.below(60) {
            0 => rng.pick(&["\"", " ", "é", "\t", "\r", "\u{1a}", "\0", "\u{a0}"]),
            _ => rng.pick(&["a b", "12", ",", ";", "|", "AB/BA"]),
        };
        let line = String::from_iter((0..90).map(|_| piece()));
        let line = String::from_iter(line.chars().take(rng.between(1, 200)));
        let text = format!("{line}{}{}", rng.pick(&["\n", "\r\n"]), "next\n".repeat(20));
        let (mut fast, mut plain) = (Record::default(), Record::default());
        if let Some(length) = fast.set_if_plain(text.as_bytes(), separator) {
            let mut parser = csv::ReaderBuilder::new();
            let mut rows =
                parser.delimiter(separator).has_headers(false).from_reader(text.as_bytes());
            plain.set(rows.records().next().unwrap().unwrap().iter());
            assert!(fast.iter().eq(plain.iter()), "{line:?}");
            assert!(text[length..].starts_with("next"), "{line:?}");
            taken.add();
        }
    });
    taken.at_least(1000);
}
