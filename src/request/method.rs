//! How a request is described to people: the command that repeats it, and what limits its figures.

use super::Request;
use crate::generators::families;
use crate::lianliankan::Gravity;
use crate::parameters::{Parameters, Setting};
use crate::reading::NamedRules;
use crate::report::page::Method;
use crate::text::shell_words;

/// The flags that make `settings`, but for the one that is `left_out`.
fn flags<T: Parameters>(settings: &T, left_out: &str) -> Vec<String> {
    let words = settings.changed().filter(|it| it.name != left_out).flat_map(|it| {
        let value = (!it.placeholder.is_empty()).then(|| (it.show)(settings));
        // A filter that starts with @ would be taken for the name of a file.
        let value = value.map(|text| if text.starts_with('@') { format!(" {text}") } else { text });
        [format!("--{}", it.name)].into_iter().chain(value)
    });
    words.collect()
}

impl Request {
    pub(crate) fn command_line(&self) -> String {
        if let Some(input) = self.input.as_ref().filter(|input| input.takes_verdicts) {
            let paths = input.paths.iter().map(|path| path.to_string_lossy());
            let words = ["boardsift", "report", "--out", "DIR", "--"].map(Into::into);
            return shell_words(&Vec::from_iter(words.into_iter().chain(paths)));
        }
        let command = if self.is_random() { "survey" } else { "solve" };
        let mut words = vec!["boardsift".to_owned(), command.to_owned()];
        if let Some(recipe) = &self.generator {
            words.push(recipe.game.to_string());
            words.extend(flags(&recipe.options, ""));
        }
        words.extend(self.levels.iter().flat_map(|levels| flags(levels, "")));
        words.extend(flags(&self.rules, ""));
        let numbers = self.run_settings().filter(|(name, _)| *name != "check");
        words.extend(numbers.flat_map(|(name, value)| [format!("--{name}"), value]));
        words.extend(flags(&self.task, "budget"));
        words.extend(self.compress.then(|| "--compress".to_owned()));
        if let Some(input) = &self.input {
            let paths = || input.paths.iter().map(|path| path.to_string_lossy().into_owned());
            words.extend(flags(&input.reading, ""));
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
            if self.levels.is_some() {
                words.extend(paths().map(|path| format!("--levels={path}")));
            } else {
                words.extend(paths().any(|path| path.starts_with('-')).then(|| "--".to_owned()));
                words.extend(paths());
            }
        }
        shell_words(&words)
    }

    pub(crate) fn method(&self) -> Method {
        let shard = self.shard.map(|shard| format!("This is shard {shard} of a run."));
        Method {
            command: self.command_line(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            caveats: shard.into_iter().chain(self.sample_caveats()).collect(),
            player: self.task.player.show(),
            gates: self.gates(),
            is_shard: self.shard.is_some(),
            takes_verdicts: self.takes_verdicts(),
        }
    }

    fn sample_caveats(&self) -> Vec<String> {
        if self.levels.is_some() {
            return Vec::new();
        }
        let Some(recipe) = &self.generator else {
            let given = "These boards were given, not drawn. The intervals mean something only if they are a random sample.";
            let taken = "Their verdicts were taken from the file as they stand; `boardsift check` checks them.";
            return [given]
                .into_iter()
                .chain(self.takes_verdicts().then_some(taken))
                .map(str::to_owned)
                .collect();
        };
        let family = families(recipe.game)
            .skip(1)
            .find(|(name, _)| Some(*name) == recipe.options.family.as_deref());
        let reasons = [
            family.map(|(name, purpose)| format!("the family is {name} ({purpose})")),
            recipe
                .options
                .verdict
                .map(|verdict| format!("only boards with the verdict {verdict} were kept")),
        ];
        reasons
            .into_iter()
            .flatten()
            .map(|reason| format!("Not a uniform sample: {reason}."))
            .collect()
    }
}
