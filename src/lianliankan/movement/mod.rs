//! How cards slide after a move. The four plain directions are the simplest cases of one model:
//! a cycle of phases, each a list of steps, each of which slides the cards of some rectangles.

mod spelling;
mod text;

use super::board::MAX_SIDE;
use crate::Error;
use crate::base::row_col::{PathPoint, RowCol};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use spelling::Spelling;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::str::FromStr;

/// The way that cards slide until they meet the edge, a stone or a card.
///
/// Parsing gives every other movement. Two spellings of the same steps are equal, and one that
/// comes to a plain direction is that direction.
///
/// ```
/// use boardsift::lianliankan::Gravity;
///
/// let turning: Gravity = "down/left+up@r1c1-r4c2".parse()?;
/// assert_eq!(turning.to_string(), "down/left+up@r1c1-r4c2");
/// assert_eq!("down/down".parse(), Ok(Gravity::Down));
/// # Ok::<(), boardsift::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gravity {
    /// Cards stay where they are.
    #[default]
    None,
    /// Towards the last row.
    Down,
    /// Towards the first row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Halves, rectangles, steps or phases.
    Other(Movement),
}

/// A [`Gravity`] that is no plain direction.
#[derive(Clone, Copy, Eq)]
pub struct Movement {
    spelling: Spelling,
    /// The phase of that text which follows the next move.
    first_phase: u8,
    /// Whether it prints in the one spelling that all equal movements share.
    is_canonical: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Down,
    Up,
    Left,
    Right,
}

/// Rows and columns, from 0.
pub(crate) type Area = [Range<usize>; 2];

/// Which way the cards of a rectangle slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flow {
    All(Direction),
    /// Its first half slides this way, and its second half the opposite way.
    Halves(Direction),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Step {
    flow: Flow,
    area: Area,
}

/// The area of a step that names no rectangle.
const WHOLE: Area = [0..MAX_SIDE, 0..MAX_SIDE];

/// The cards of one rectangle sliding one way. Its sides act as edges.
#[derive(Clone, Debug)]
pub(crate) struct Slide {
    pub way: Direction,
    pub area: Area,
}

impl Slide {
    /// The rows or columns of its rectangle, each from the end that cards slide to.
    pub fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = RowCol>> {
        let Self { way, area } = self;
        let [rows, cols] = area.clone();
        let (lines, along) = if way.is_vertical() { (cols, rows) } else { (rows, cols) };
        lines.map(move |line| {
            let last = (along.start + along.end).saturating_sub(1);
            along.clone().map(move |at| match way {
                Direction::Down => (last - at, line),
                Direction::Up => (at, line),
                Direction::Left => (line, at),
                Direction::Right => (line, last - at),
            })
        })
    }
}

impl Direction {
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Down | Self::Up)
    }

    /// The change of row and column in one cell of sliding.
    pub fn offset(self) -> PathPoint {
        [(1, 0), (-1, 0), (0, -1), (0, 1)][self as usize]
    }

    fn opposite(self) -> Self {
        [Self::Up, Self::Down, Self::Right, Self::Left][self as usize]
    }
}

impl Step {
    /// A rectangle is cut to the board before it is halved.
    fn slides(&self, size: [usize; 2]) -> Vec<Slide> {
        let area = [0, 1].map(|axis| self.area[axis].start..self.area[axis].end.min(size[axis]));
        match self.flow {
            _ if area.iter().any(Range::is_empty) => Vec::new(),
            Flow::All(way) => vec![Slide { way, area }],
            Flow::Halves(way) => {
                let axis = usize::from(!way.is_vertical());
                let middle = area[axis].start + area[axis].len() / 2;
                let [mut first, mut second] = [area.clone(), area];
                (first[axis].end, second[axis].start) = (middle, middle);
                vec![Slide { way, area: first }, Slide { way: way.opposite(), area: second }]
            }
        }
    }
}

impl Gravity {
    const PLAIN: [(Self, Direction); 4] = [
        (Self::Down, Direction::Down),
        (Self::Up, Direction::Up),
        (Self::Left, Direction::Left),
        (Self::Right, Direction::Right),
    ];

    fn plain() -> impl Iterator<Item = Self> {
        [Self::None].into_iter().chain(Self::PLAIN.map(|(plain, _)| plain))
    }

    fn steps(self) -> Vec<Vec<Step>> {
        let way = Self::PLAIN.iter().find(|&&(plain, _)| plain == self).map(|&(_, way)| way);
        match self {
            Self::Other(movement) => movement.phases(),
            _ => vec![Vec::from_iter(way.map(|way| Step { flow: Flow::All(way), area: WHOLE }))],
        }
    }

    /// What slides in each phase, in order, on a board of this size.
    pub(crate) fn phases(self, rows: usize, cols: usize) -> Vec<Vec<Slide>> {
        let slides =
            |steps: Vec<Step>| steps.iter().flat_map(|step| step.slides([rows, cols])).collect();
        self.steps().into_iter().map(slides).collect()
    }

    /// Its cycle, from its second phase on.
    pub(crate) fn after_move(self) -> Self {
        let Self::Other(movement) = self else { return self };
        let phases = movement.spelling.text().split('/').count() as u8;
        Self::Other(Movement { first_phase: (movement.first_phase + 1) % phases, ..movement })
    }

    /// In the one spelling that all equal movements share.
    pub(crate) fn canonical(self) -> Self {
        let Self::Other(movement) = self else { return self };
        Self::Other(Movement { is_canonical: true, ..movement })
    }

    /// If this is true the two print alike, which equal ones need not.
    #[inline]
    pub(crate) fn is_spelt_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Other(a), Self::Other(b)) => a.is_spelt_as(&b),
            _ => self == other,
        }
    }
}

impl Movement {
    fn text_as_given(&self) -> String {
        let text = self.spelling.text();
        let mut phases: Vec<&str> = text.split('/').collect();
        phases.rotate_left(self.first_phase.into());
        phases.join("/")
    }

    fn phases(&self) -> Vec<Vec<Step>> {
        text::read(&self.text_as_given()).expect("it was read when the movement was made")
    }

    #[inline]
    fn is_spelt_as(&self, other: &Self) -> bool {
        (self.spelling, self.first_phase, self.is_canonical)
            == (other.spelling, other.first_phase, other.is_canonical)
    }
}

impl PartialEq for Movement {
    fn eq(&self, other: &Self) -> bool {
        self.is_spelt_as(other) || self.phases() == other.phases()
    }
}

impl Hash for Movement {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.phases().hash(state);
    }
}

impl fmt::Debug for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Gravity::Other(*self).to_string().fmt(f)
    }
}

impl fmt::Display for Gravity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Other(movement) if !movement.is_canonical => {
                f.write_str(&movement.text_as_given())
            }
            _ => f.write_str(&text::write(&self.steps())),
        }
    }
}

impl FromStr for Gravity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let phases = text::read(text)?;
        if let Some(plain) = Self::plain().find(|plain| plain.steps() == phases) {
            return Ok(plain);
        }
        let spelling = Spelling::new(&text.to_ascii_lowercase().replace(char::is_whitespace, ""))?;
        Ok(Self::Other(Movement { spelling, first_phase: 0, is_canonical: false }))
    }
}

impl Serialize for Gravity {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Gravity {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}
