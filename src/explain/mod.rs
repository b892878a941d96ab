//! Why one board has its verdict, as text, JSON or a picture.

pub mod draw;
#[cfg(feature = "cli")]
pub mod hint;
mod lianliankan;
mod matrix;

use crate::{Puzzle, Verdict};
use draw::{Picture, svg};
use serde_json::{Value, json};

/// A sheet stops at this many pictures; the text and the JSON have every move.
const MOST_FRAMES: usize = 120;

/// A verdict with its reason: a solution, a line of best play, or the cards that are stuck.
///
/// ```
/// use boardsift::{Explanation, Puzzle};
///
/// let explanation = Explanation::new(&Puzzle::LianLianKan("AB/BA".parse()?, Default::default()), 1000);
/// assert_eq!(explanation.reason(), "there is no opening move");
/// assert!(explanation.to_svg().starts_with("<svg"));
/// # Ok::<(), boardsift::Error>(())
/// ```
pub struct Explanation {
    puzzle: Puzzle,
    verdict: Verdict,
    story: Story,
}

/// What a game has to say about one of its boards.
struct Story {
    /// One phrase.
    reason: String,
    /// The board as dealt, with whatever the reason refers to marked.
    start: Picture,
    /// The game, a line for each move.
    steps: Vec<String>,
    /// The game again, in pictures. Empty where there is no game to show.
    frames: Vec<Picture>,
    /// The fields that the JSON has for this game alone.
    details: Value,
}

impl Explanation {
    /// Solves the puzzle within `budget` nodes.
    pub fn new(puzzle: &Puzzle, budget: u64) -> Self {
        let (verdict, story) = match puzzle {
            Puzzle::Matrix(board) => matrix::tell(board),
            Puzzle::LianLianKan(board, rules) => lianliankan::tell(board, *rules, budget),
        };
        Self { puzzle: puzzle.clone(), verdict, story }
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// One phrase, for people.
    pub fn reason(&self) -> &str {
        &self.story.reason
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_text(&self, colour: bool) -> String {
        use crate::explain::draw::terminal;
        let verdict = terminal::verdict_style(self.verdict)
            .bold()
            .force_styling(colour)
            .apply_to(self.verdict);
        let mut text = format!(
            "{}\n\n{}\n{verdict}: {}\n",
            self.title(),
            terminal::numbered(&self.story.start, colour),
            self.story.reason
        );
        if !self.story.steps.is_empty() {
            text += &format!("\n{}\n", self.story.steps.join("\n"));
        }
        if let Puzzle::Matrix(_) = self.puzzle {
            text += &terminal::strip(&self.story.frames, colour);
        }
        text
    }

    /// As `explain --json`. Rows and columns count from 1, so the ring outside the board is at 0 and at the size plus 1.
    pub fn to_json(&self) -> String {
        let Self { puzzle, verdict, story } = self;
        let mut fields = story.details.clone();
        fields["game"] = puzzle.game().name().into();
        fields["rules"] = puzzle.rules_text().into();
        fields["board"] = puzzle.to_string().into();
        fields["verdict"] = verdict.name().into();
        fields["reason"] = story.reason.as_str().into();
        format!("{fields}\n")
    }

    /// The fields that [`Self::to_json`] has for its game alone.
    pub(crate) fn details(&self) -> &Value {
        &self.story.details
    }

    /// A sheet of pictures.
    pub fn to_svg(&self) -> String {
        let Story { reason, start, frames, .. } = &self.story;
        let mut heading = vec![self.title(), format!("{}: {reason}", self.verdict)];
        if frames.len() > MOST_FRAMES {
            heading.push(format!(
                "The first {MOST_FRAMES} of {} pictures; the text has every move.",
                frames.len()
            ));
        }
        let shown = if frames.is_empty() {
            std::slice::from_ref(start)
        } else {
            &frames[..frames.len().min(MOST_FRAMES)]
        };
        svg::sheet(&heading, shown)
    }

    fn title(&self) -> String {
        match &self.puzzle {
            Puzzle::Matrix(_) => self.puzzle.game().title().to_owned(),
            Puzzle::LianLianKan(board, rules) => {
                let links =
                    if rules.outside { "links may run outside" } else { "links stay inside" };
                format!(
                    "{} {}x{}, {links}, gravity {}",
                    self.puzzle.game().title(),
                    board.rows(),
                    board.cols(),
                    rules.gravity
                )
            }
        }
    }
}

/// A cell counted from 0, as the JSON writes it.
fn to_json((row, col): (isize, isize)) -> Value {
    json!([row + 1, col + 1])
}

/// A cell counted from 0, as the text writes it.
fn to_text((row, col): (isize, isize)) -> String {
    format!("r{}c{}", row + 1, col + 1)
}
