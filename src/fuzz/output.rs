//! How a program's output is cut into answers.

use crate::Verdict;

/// What a judge forgives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Comparison {
    /// Ignore only line ends and trailing spaces
    #[default]
    Lines,
    /// Ignore letter case and all spacing, as Kattis's default validator does
    Tokens,
}

impl Comparison {
    /// Each answer that this comparison takes for a verdict is spelt as the statement spells it.
    pub fn answers(self, output: &str) -> Vec<String> {
        let output = output.replace("\r\n", "\n");
        let mut rest = output.trim_end_matches(is_space);
        let mut answers = Vec::new();
        while !rest.is_empty() {
            let mut answer = None;
            if self == Self::Tokens {
                rest = rest.trim_start_matches(is_space);
                let mut lines = Verdict::PROVED.into_iter().map(Verdict::judge_line);
                answer = lines.find_map(|line| Some((line, after_words(rest, line)?)));
            }
            let (answer, after) = answer.unwrap_or_else(|| {
                let (line, after) = rest.split_once(['\n', '\r']).unwrap_or((rest, ""));
                (line.trim_end_matches(is_space), after)
            });
            answers.push(answer.to_owned());
            rest = after;
        }
        answers
    }
}

/// As C's `isspace` has it.
fn is_space(c: char) -> bool {
    c.is_ascii() && c.is_whitespace()
}

/// The rest of `text`, if it starts with the words of `line` in any case and spacing.
fn after_words<'a>(text: &'a str, line: &str) -> Option<&'a str> {
    line.split(' ').try_fold(text, |text, word| {
        let text = text.trim_start_matches(is_space);
        let (token, rest) = text.split_at(text.find(is_space).unwrap_or(text.len()));
        token.eq_ignore_ascii_case(word).then_some(rest)
    })
}

#[test]
fn tokens_forgive_case_and_spacing_and_nothing_else() {
    let output = "\n YES no\r\n\nyou  CAN\nescape.\nYou can escape\nyesno \n\n";
    assert_eq!(
        Comparison::Tokens.answers(output),
        ["yes", "no", "You can escape.", "You can escape", "yesno"]
    );
    assert_eq!(
        Comparison::Lines.answers(output),
        ["", " YES no", "", "you  CAN", "escape.", "You can escape", "yesno"]
    );
}
