//! How a run is described to people: the command that repeats it, and what limits its figures.

use super::manifest::Manifest;
use crate::Game;
use crate::generators::families;
use crate::parameters::{Parameters, Setting};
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

impl Manifest {
    /// One line for each of its runs.
    pub fn command_lines(&self) -> String {
        self.runs().iter().map(|run| shell_words(&run.words())).collect::<Vec<_>>().join("\n")
    }

    fn words(&self) -> Vec<String> {
        let mut words = vec!["boardsift".to_owned()];
        match &self.generator {
            Some(recipe) => {
                words.extend(["survey".to_owned(), recipe.game.to_string()]);
                words.extend(flags(&recipe.options, ""));
            }
            None => words.push(if self.levels.is_some() { "survey" } else { "solve" }.to_owned()),
        }
        words.extend(self.levels.iter().flat_map(|levels| flags(levels, "")));
        words.extend(flags(&self.rules, ""));
        let numbers = [
            ("--count", self.count.map(|count| count.to_string())),
            ("--seed", self.seed.map(|seed| seed.to_string())),
            ("--budget", (self.game() != Some(Game::Matrix)).then(|| self.task.budget.to_string())),
            ("--shard", self.shard.map(|shard| shard.to_string())),
        ];
        words.extend(
            numbers
                .into_iter()
                .filter_map(|(flag, value)| Some([flag.to_owned(), value?]))
                .flatten(),
        );
        words.extend(flags(&self.task, "budget"));
        if let Some(input) = &self.input {
            words.extend(flags(&input.reading, ""));
            words.extend(input.check.then(|| "--check".to_owned()));
            if self.levels.is_some() {
                words.extend(input.paths.iter().map(|path| format!("--levels={path}")));
            } else {
                words.extend(
                    input.paths.iter().any(|path| path.starts_with('-')).then(|| "--".to_owned()),
                );
                words.extend(input.paths.iter().cloned());
            }
        }
        words
    }

    /// What to say if more than one version solved its boards.
    pub fn version_caveat(&self) -> Option<String> {
        let others: Vec<&str> = self.other_versions.iter().map(String::as_str).collect();
        (!others.is_empty()).then(|| {
            format!(
                "Some rows are kept from boardsift {}, so which boards are unknown, and their nodes, may differ from a fresh run.",
                others.join(" and ")
            )
        })
    }

    pub fn method(&self) -> Method {
        let mut caveats = Vec::new();
        caveats.extend((!self.finished).then(|| "Partial: this run has not finished.".to_owned()));
        caveats.extend(self.shard.map(|shard| format!("This is shard {shard} of a run.")));
        caveats.extend(self.version_caveat());
        if !self.joins.is_empty() {
            let runs = self.joins.len();
            caveats.push(format!(
                "This page pools {runs} runs, each weighted by its number of boards."
            ));
        }
        caveats.extend(self.runs().iter().flat_map(Self::sample_caveats));
        caveats.dedup();
        Method {
            command: self.command.clone(),
            version: self.program_version.clone(),
            caveats,
            player: self.task.player.show(),
            gate: self.gate(),
        }
    }

    fn sample_caveats(&self) -> Vec<String> {
        if self.levels.is_some() {
            return Vec::new();
        }
        let Some(recipe) = &self.generator else {
            return vec!["These boards were given, not drawn. The intervals mean something only if they are a random sample.".to_owned()];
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
