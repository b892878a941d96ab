//! The text of a movement in a few bytes, so that rules stay small and `Copy`.
//!
//! A text is stored as the numbers of its pieces. That holds 21 plain steps or four rectangles.
//! Anything longer, or spelt oddly, goes in a table that all movements share, and whose size is
//! limited, since nothing can ever leave it.

use crate::base::error::{Result, ensure};
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

const MOST_PIECES: usize = 21;
/// In the place of a first piece, this says that the next four bytes are a place in the table.
const IN_TABLE: u8 = u8::MAX;
const MOST_TABLE_BYTES: usize = 32 << 20;
/// About what the table takes for a text, beside its two copies.
const ENTRY_BYTES: usize = 128;

/// The first is empty, and fills the spare bytes.
static PIECES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let words =
        super::text::words().flat_map(|word| ["", "+", "/"].map(|joint| [joint, word].concat()));
    let numbers =
        (1..=64).flat_map(|number| ["@r", "-r", "c"].map(|prefix| format!("{prefix}{number}")));
    [String::new()].into_iter().chain(words).chain(numbers).collect()
});

static TABLE: Mutex<Spellings> = Mutex::new(Spellings::with_room(MOST_TABLE_BYTES));

/// Two are equal exactly if their texts are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spelling([u8; MOST_PIECES]);

impl Spelling {
    /// Fails only if the text needs a place in the table, and that is full.
    pub fn new(text: &str) -> Result<Self> {
        let (mut bytes, mut rest) = ([0; MOST_PIECES], text);
        for byte in &mut bytes {
            if rest.is_empty() {
                break;
            }
            let fitting = (0..IN_TABLE).zip(&*PIECES).filter(|(_, piece)| rest.starts_with(*piece));
            if let Some((number, piece)) = fitting.max_by_key(|(_, piece)| piece.len()) {
                (*byte, rest) = (number, &rest[piece.len()..]);
            }
        }
        if !rest.is_empty() {
            bytes = [IN_TABLE; MOST_PIECES];
            bytes[1..5].copy_from_slice(&table().place_of(text)?.to_le_bytes());
        }
        Ok(Self(bytes))
    }

    pub fn text(self) -> String {
        match self.0 {
            [IN_TABLE, a, b, c, d, ..] => {
                table().texts[u32::from_le_bytes([a, b, c, d]) as usize].clone()
            }
            pieces => pieces.iter().map(|&number| PIECES[usize::from(number)].as_str()).collect(),
        }
    }
}

struct Spellings {
    texts: Vec<String>,
    places: BTreeMap<String, u32>,
    free_bytes: usize,
}

fn table() -> MutexGuard<'static, Spellings> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Spellings {
    const fn with_room(free_bytes: usize) -> Self {
        Self { texts: Vec::new(), places: BTreeMap::new(), free_bytes }
    }

    fn place_of(&mut self, text: &str) -> Result<u32> {
        if let Some(&place) = self.places.get(text) {
            return Ok(place);
        }
        let (place, bytes) = (self.texts.len() as u32, ENTRY_BYTES + 2 * text.len());
        ensure!(
            bytes <= self.free_bytes,
            Options,
            "this process has read {place} different long movements, which is the limit"
        );
        self.free_bytes -= bytes;
        self.texts.push(text.to_owned());
        self.places.insert(text.to_owned(), place);
        Ok(place)
    }
}

#[test]
fn usual_movements_need_no_table_and_the_table_is_limited() {
    let rectangles = |count: usize| vec!["left@r10c2-r32c64"; count].join("+");
    let usual = ["down+gather-x/none".to_owned(), ["up"; 21].join("/"), rectangles(4)];
    let long = [["up"; 22].join("/"), rectangles(5), "down@r1c1-r99c04".to_owned()];
    for text in usual.iter().chain(&long) {
        let spelling = Spelling::new(text).unwrap();
        assert_eq!((&spelling.text(), spelling.0[0] == IN_TABLE), (text, long.contains(text)));
    }
    let mut table = Spellings::with_room(2 * (ENTRY_BYTES + 2));
    let places = ["a", "b", "c", "a"].map(|text| table.place_of(text).ok());
    assert_eq!(places, [Some(0), Some(1), None, Some(0)]);
}
