//! `run.json`: what a results folder is the result of.

use crate::base::error::{Error, ErrorKind, Result, ensure};
use crate::lianliankan::{Holes, Rules};
use crate::request::Request;
use crate::request::task::Task;
use crate::results::provenance::Provenance;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// The version of the results folder's format. Every later release must open this one.
pub const FORMAT_VERSION: u64 = 4;
const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub program_version: String,
    /// The other versions that solved some of its boards.
    #[serde(default)]
    pub other_versions: BTreeSet<String>,
    /// A command that gives the same results again.
    pub command: String,
    /// A digest of its [identity](super::identity), which its `tally.json` has too.
    #[serde(default)]
    pub identity: String,
    /// Once it has finished, the digest of its boards.
    #[serde(default)]
    pub boards: Option<String>,
    #[serde(flatten)]
    pub request: Request,
    /// The budget of the run whose `unknown` boards this one solves again.
    pub retried_from: Option<u64>,
    /// A digest of that run and its results.
    #[serde(default)]
    pub retry_of: Option<String>,
    /// The runs that this folder joins, if it is not one run.
    pub joins: Vec<Manifest>,
    pub finished: bool,
}

impl Manifest {
    pub fn new(request: Request) -> Self {
        let program_version = PROGRAM_VERSION.to_owned();
        Self { format_version: FORMAT_VERSION, program_version, request, ..Self::default() }
    }

    /// Of several different runs, which agree in rules and columns.
    pub fn of_join(runs: Vec<Self>) -> Self {
        let requests = || runs.iter().map(|run| &run.request);
        let budget = requests().map(|request| request.task.budget).max().unwrap_or(0);
        let task = Task { budget, expect: None, ..runs[0].request.task.clone() };
        let rules =
            requests().map(|request| request.rules).find(|&rules| rules != Rules::default());
        let mut whole =
            Self::new(Request { task, rules: rules.unwrap_or_default(), ..Request::default() });
        runs.iter().for_each(|run| whole.record_solver_versions(run));
        Self { joins: runs, ..whole }
    }

    /// Makes it the same run with another budget. Checks against answers are not made again.
    pub fn retry_with(&mut self, budget: u64) {
        let Request { task, source, .. } = &mut self.request;
        self.joins.iter_mut().for_each(|run| run.retry_with(budget));
        (self.retried_from, task.budget, task.expect) = (Some(task.budget), budget, None);
        source.input_mut().into_iter().for_each(|input| input.check = false);
    }

    pub fn has_levels(&self) -> bool {
        self.runs().iter().any(|run| run.request.level_options().is_some())
    }

    pub fn has_conditions(&self) -> bool {
        self.runs().iter().any(|run| run.request.experiment().is_some())
    }

    /// The single runs that it stands for.
    pub fn runs(&self) -> &[Self] {
        if self.joins.is_empty() { std::slice::from_ref(self) } else { &self.joins }
    }

    /// Whether one solver made both. A new format comes with a new solver.
    pub fn has_solver_of(&self, other: &Self) -> bool {
        (self.format_version, &self.program_version)
            == (other.format_version, &other.program_version)
    }

    /// Records that the versions behind `other` solved some of its boards.
    pub fn record_solver_versions(&mut self, other: &Self) {
        let own = (!self.has_solver_of(other)).then(|| other.program_version.clone());
        self.other_versions.extend(other.other_versions.iter().cloned().chain(own));
    }

    /// The manifest under which this version goes on with the run.
    pub fn upgraded(&self) -> Self {
        let program_version = PROGRAM_VERSION.to_owned();
        let mut run = Self { format_version: FORMAT_VERSION, program_version, ..self.clone() };
        run.record_solver_versions(self);
        run
    }

    /// Brings `command` and `identity` up to date with the other fields.
    pub fn sealed(mut self) -> Self {
        self.joins = self.joins.into_iter().map(Self::sealed).collect();
        let commands = Vec::from_iter(self.runs().iter().map(|run| run.request.command_line()));
        Self { command: commands.join("\n"), identity: self.identity_digest(), ..self }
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

    pub fn provenance(&self) -> Provenance {
        let pooling = (!self.joins.is_empty()).then(|| {
            format!(
                "This page pools {} runs, each weighted by its number of boards.",
                self.joins.len()
            )
        });
        let mut caveats = Vec::from_iter(self.version_caveat().into_iter().chain(pooling));
        let (mut seeds, mut rules) = (Vec::new(), Vec::new());
        for own in self.runs().iter().map(|run| Provenance::of(&run.request)) {
            caveats.extend(own.caveats);
            seeds.extend(own.seeds);
            rules.extend(own.rules);
        }
        caveats.dedup();
        seeds.sort_unstable();
        seeds.dedup();
        let (command, version) = (self.command.clone(), self.program_version.clone());
        Provenance {
            command,
            version,
            caveats,
            seeds,
            rules,
            ..Provenance::of(&self.runs()[0].request)
        }
    }

    pub fn parse(text: &[u8]) -> Result<Self> {
        let damaged = |cause: String| Error::new(ErrorKind::Damaged, cause);
        let value: Value =
            serde_json::from_slice(text).map_err(|error| damaged(error.to_string()))?;
        let version = value["format_version"]
            .as_u64()
            .ok_or_else(|| damaged("it has no format version".into()))?;
        ensure!(
            version <= FORMAT_VERSION,
            Damaged,
            "it has format version {version}, and this boardsift reads up to {FORMAT_VERSION}; use a newer boardsift"
        );
        let mut manifest: Self = serde_json::from_value(value)
            .map_err(|error| damaged(format!("it is not in format version {version}: {error}")))?;
        manifest.migrate();
        Ok(manifest)
    }

    /// Before format 4 there were no holes, so cards filled every empty cell.
    fn migrate(&mut self) {
        self.joins.iter_mut().for_each(Self::migrate);
        if let Some(holes) = self.request.holes_mut().filter(|_| self.format_version < 4) {
            *holes = Some(Holes::Fill);
        }
    }
}
