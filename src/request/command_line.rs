//! The command that repeats a request.

use super::{Experiment, Request};
use crate::base::parameters::{Parameters, ValueKind};
use crate::base::text::shell_words;
use crate::input::NamedRules;
use crate::lianliankan::Gravity;

/// The flags that make `settings`, but for those that are `left_out`.
fn flags<T: Parameters>(settings: &T, left_out: &[&str]) -> Vec<String> {
    let words = settings
        .changed()
        .filter(|parameter| !left_out.contains(&parameter.name))
        .flat_map(|parameter| {
            let value = (parameter.kind != ValueKind::Switch).then(|| (parameter.show)(settings));
            // A filter that starts with @ would be taken for the name of a file.
            let value =
                value.map(|text| if text.starts_with('@') { format!(" {text}") } else { text });
            [format!("--{}", parameter.name)].into_iter().chain(value)
        });
    words.collect()
}

fn words_of_experiment(Experiment { game, fixed, varied }: &Experiment) -> Vec<String> {
    let mut words = vec![game.to_string()];
    for (name, text) in &fixed.0 {
        match (name.as_str(), text.as_str()) {
            ("outside", "false") => words.push("--inside".to_owned()),
            (_, "false") => {}
            (_, "true") => words.push(format!("--{name}")),
            _ => words.extend([format!("--{name}"), text.clone()]),
        }
    }
    words.extend(varied.iter().flat_map(|variation| ["--vary".to_owned(), variation.to_string()]));
    words
}

impl Request {
    pub(crate) fn command_line(&self) -> String {
        if let Some(input) = self.input().filter(|input| input.takes_verdicts) {
            let paths = input.paths.iter().map(|path| path.to_string_lossy());
            let words = ["boardsift", "report", "--out", "DIR", "--"].map(Into::into);
            return shell_words(&Vec::from_iter(words.into_iter().chain(paths)));
        }
        let command = if self.is_random() { "survey" } else { "solve" };
        let mut words = vec!["boardsift".to_owned(), command.to_owned()];
        if let Some(recipe) = self.recipe() {
            words.push(recipe.game.to_string());
            words.extend(flags(&recipe.options, &[]));
        }
        words.extend(self.experiment().into_iter().flat_map(words_of_experiment));
        words.extend(self.level_options().into_iter().flat_map(|levels| flags(levels, &[])));
        words.extend(flags(&self.rules, &[]));
        let numbers = self.run_settings().filter(|(name, _)| *name != "check");
        words.extend(numbers.flat_map(|(name, value)| [format!("--{name}"), value]));
        // An experiment keeps its own column, which no flag asks for.
        let implied: &[&str] = if self.is_random() { &["budget", "keep"] } else { &["budget"] };
        words.extend(flags(&self.task, implied));
        words.extend(self.compress.then(|| "--compress".to_owned()));
        if let Some(input) = self.input() {
            let paths = || input.paths.iter().map(|path| path.to_string_lossy().into_owned());
            words.extend(flags(&input.reading, &[]));
            // The lists above leave out what is at its default.
            let NamedRules { outside, gravity } = input.overrides.unwrap_or(input.rule_flags);
            let [empty, stone] = input.reading.named_ids();
            let defaults = [
                (empty == Some(0), "--empty=0"),
                (stone == Some(-1), "--stone=-1"),
                (outside == Some(false), "--inside"),
                (gravity == Some(Gravity::None), "--gravity=none"),
                (input.overrides.is_some(), "--override"),
            ];
            words.extend(
                defaults.iter().filter(|(is_given, _)| *is_given).map(|(_, flag)| flag.to_string()),
            );
            words.extend(input.check.then(|| "--check".to_owned()));
            if self.level_options().is_some() {
                words.extend(paths().map(|path| format!("--levels={path}")));
            } else {
                words.extend(paths().any(|path| path.starts_with('-')).then(|| "--".to_owned()));
                words.extend(paths());
            }
        }
        shell_words(&words)
    }
}
