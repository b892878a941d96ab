//! Tests through the binary. They are one crate, so that they are linked once.

mod check;
mod commands;
mod corpus;
#[cfg(unix)]
mod docs;
mod engines;
mod experiments;
mod filters;
#[cfg(unix)]
mod fuzz;
mod hint;
mod holes;
#[cfg(unix)]
mod identity;
mod inputs;
#[cfg(unix)]
mod interruption;
mod level_files;
mod levels;
#[cfg(unix)]
mod memory;
mod mending;
mod movement;
mod pages;
#[cfg(unix)]
mod pipes;
mod questions;
mod readings;
mod real_games;
mod requests;
mod results;
#[cfg(unix)]
mod suite;
mod totals;
mod users_files;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const BOARDSIFT: &str = env!("CARGO_BIN_EXE_boardsift");

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

type Row = HashMap<String, String>;

fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// One column, joined by spaces.
fn column(text: &str, name: &str) -> String {
    rows(text).iter().map(|row| row[name].as_str()).collect::<Vec<_>>().join(" ")
}

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words) || self.out.contains(words), "no {words:?} in {self:#?}");
        self
    }
}

/// An empty folder to run commands in.
struct Place(tempfile::TempDir);

impl Place {
    fn new() -> Self {
        // A shell starts a background job with SIGINT ignored, and the program would leave it so.
        #[cfg(unix)]
        // SAFETY: the default action is no handler of ours, so it can break no invariant.
        unsafe {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
        }
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would. `DATA/` stands for the folder of test data.
    fn command(&self, line: &str) -> Command {
        let expand = |word: String| word.strip_prefix("DATA/").map_or(word.clone().into(), data);
        let mut command = Command::new(BOARDSIFT);
        command
            .args(shlex::split(line).unwrap().into_iter().map(expand))
            .current_dir(self.0.path());
        command
    }

    /// Starts it with a pipe at each end, and no messages.
    #[cfg(unix)]
    fn start(&self, line: &str) -> std::process::Child {
        use std::process::Stdio;
        self.command(line)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// Copies a folder of the test data here.
    #[cfg(unix)]
    fn copy(&self, folder: &str) {
        self.shell(&format!("cp -Rp '{}'/. .", data(folder).display())).exits(0);
    }

    fn pipe(&self, input: &str, line: &str) -> Ran {
        finish(self.command(line), input)
    }

    fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    #[cfg(unix)]
    fn shell(&self, script: &str) -> Ran {
        let mut command = Command::new("sh");
        let path = format!(
            "{}:{}",
            Path::new(BOARDSIFT).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command.args(["-c", script]).env("PATH", path).current_dir(self.0.path());
        finish(command, "")
    }

    #[track_caller]
    fn assert_same(&self, a: &str, b: &str, files: &[&str]) {
        for file in files {
            assert!(
                self.read(&format!("{a}/{file}")) == self.read(&format!("{b}/{file}")),
                "{file} differs in {a} and {b}"
            );
        }
    }
}

fn finish(command: Command, input: &str) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { code: output.status.code().unwrap_or(-1), out, err }
}

/// Waits for something that must come about.
#[cfg(unix)]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !condition() {
        assert!(start.elapsed().as_secs() < 120, "it never came about");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[cfg(unix)]
fn signal(child: &std::process::Child, signal: rustix::process::Signal) {
    rustix::process::kill_process(rustix::process::Pid::from_child(child), signal).unwrap();
}
