//! What Linux adds: the usage of processes that still run, and the adoption of those that stray.

use super::Usage;
use rustix::process::{self, Pid, Signal, WaitOptions};
use std::fs;
use std::time::Duration;

/// Some fields of `/proc/PID/stat`, as proc_pid_stat(5) has them.
struct Stat {
    pid: Pid,
    is_running: bool,
    parent: Option<Pid>,
    group: Option<Pid>,
    /// Its own, and those of the children that it has waited for.
    ticks: u64,
}

impl Stat {
    fn of(folder: &str, pid: Pid) -> Option<Self> {
        let text = fs::read(format!("{folder}/{pid}/stat")).ok()?;
        // The name, in brackets, may hold anything. Field 3 comes after it.
        let fields: Vec<&str> = str::from_utf8(text.rsplit(|&byte| byte == b')').next()?)
            .ok()?
            .split_whitespace()
            .collect();
        let process = |field: usize| {
            Pid::from_raw(fields.get(field - 3)?.parse().ok().filter(|&pid| pid > 0)?)
        };
        let ticks =
            fields.get(14 - 3..=17 - 3)?.iter().filter_map(|ticks| ticks.parse::<u64>().ok()).sum();
        Some(Self {
            pid,
            is_running: fields[0] == "R",
            parent: process(4),
            group: process(5),
            ticks,
        })
    }

    /// The ids of the processes, or of the threads, that a folder lists.
    fn all_in(folder: &str) -> impl Iterator<Item = Self> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(move |entry| {
            Self::of(folder, Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?)
        })
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::all_in("/proc")
    }
}

/// A process's own state is only that of its main thread, which may be waiting for another.
fn has_a_running_thread(pid: Pid) -> bool {
    Stat::all_in(&format!("/proc/{pid}/task")).any(|thread| thread.is_running)
}

fn peak_memory(pid: Pid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(1024 * kilobytes)
}

/// That of the leader's memory alone, unless the look is `thorough`.
pub fn usage(leader: Pid, thorough: bool) -> Usage {
    let mut usage = Usage { memory: peak_memory(leader).unwrap_or(0), ..Usage::default() };
    for member in
        thorough.then(Stat::all).into_iter().flatten().filter(|stat| stat.group == Some(leader))
    {
        usage.cpu +=
            Duration::from_secs(member.ticks) / rustix::param::clock_ticks_per_second() as u32;
        usage.memory = usage.memory.max(peak_memory(member.pid).unwrap_or(0));
        usage.is_busy |= has_a_running_thread(member.pid);
    }
    usage
}

/// While this lives, orphaned descendants become our children. Dropping it kills them.
///
/// A shell may hand us children of its own, such as the `tee` of `> >(tee log)`. They are spared,
/// and so is whatever else is in our own process group, which no program under test starts in.
pub struct Guardian {
    inherited: Vec<Pid>,
}

fn children() -> impl Iterator<Item = Stat> {
    Stat::all().filter(|stat| stat.parent == Some(process::getpid()))
}

impl Guardian {
    pub fn new() -> Self {
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: children().map(|child| child.pid).collect() }
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        let is_ours = |child: &Stat| {
            !self.inherited.contains(&child.pid) && child.group != Some(process::getpgrp())
        };
        // Killing a child makes its children ours, so go round until there are none.
        loop {
            let ours = children().filter(is_ours).map(|child| child.pid);
            let killed: Vec<Pid> =
                ours.filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok()).collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}

#[test]
fn a_process_is_busy_while_its_main_thread_waits_for_another() {
    let look = || {
        let pid = process::getpid();
        while Stat::of("/proc", pid).unwrap().is_running {}
        has_a_running_thread(pid)
    };
    assert!(std::thread::spawn(look).join().unwrap());
}
