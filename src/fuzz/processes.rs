//! Makes sure that no process that we start, or that it starts, outlives us.
//!
//! On Unix each run is a process group, killed whole. On Linux, processes that leave their group
//! are adopted and killed at the end. Elsewhere only the program itself is killed.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// A child and its descendants, which are killed when this is dropped.
pub struct Family {
    child: Child,
    status: Option<ExitStatus>,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        system::prepare(command);
        Ok(Self { child: command.spawn()?, status: None })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        system::has_exited(&mut self.child)
    }

    /// Kills whatever still runs, and returns how the child itself ended.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        let status = self.status.map_or_else(|| system::end(&mut self.child), Ok)?;
        Ok(*self.status.insert(status))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

#[cfg(unix)]
mod system {
    use super::{Child, Command, ExitStatus, io};
    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
    use std::os::unix::process::CommandExt;

    pub fn prepare(command: &mut Command) {
        command.process_group(0);
        // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
        #[cfg(target_os = "linux")]
        unsafe {
            command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?));
        }
    }

    /// Leaves the child unreaped, so that its number still names its group and no other.
    pub fn has_exited(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub fn end(child: &mut Child) -> io::Result<ExitStatus> {
        let group = Pid::from_child(child);
        // These fail only if there is nothing left to kill.
        let _ = (process::kill_process_group(group, Signal::KILL), child.kill());
        let status = child.wait();
        while let Ok(Some(_)) = process::waitpgid(group, WaitOptions::empty()) {}
        status
    }
}

#[cfg(not(unix))]
mod system {
    use super::{Child, Command, ExitStatus, io};

    pub fn prepare(_command: &mut Command) {}

    pub fn has_exited(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub fn end(child: &mut Child) -> io::Result<ExitStatus> {
        let _ = child.kill();
        child.wait()
    }
}

/// While this lives, orphaned descendants become our children. Dropping it kills them.
///
/// A shell may hand us children of its own, such as the `tee` of `> >(tee log)`. They are spared,
/// and so is whatever else is in our own process group, which no program under test starts in.
pub struct Guardian {
    #[cfg(target_os = "linux")]
    inherited: Vec<rustix::process::Pid>,
}

impl Guardian {
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self {
            #[cfg(target_os = "linux")]
            inherited: children().collect(),
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> impl Iterator<Item = rustix::process::Pid> {
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
        let pid = rustix::process::Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // After the name in brackets come the state and the parent.
        let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent: u32 = stat.rsplit(')').next()?.split_whitespace().nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(pid)
    })
}

#[cfg(target_os = "linux")]
impl Drop for Guardian {
    fn drop(&mut self) {
        use rustix::process::{self, Pid, Signal, WaitOptions};
        let is_ours = |pid: &Pid| {
            !self.inherited.contains(pid) && process::getpgid(Some(*pid)) != Ok(process::getpgrp())
        };
        // Killing a child makes its children ours, so go round until there are none.
        loop {
            let killed: Vec<Pid> = children()
                .filter(is_ours)
                .filter(|&pid| process::kill_process(pid, Signal::KILL).is_ok())
                .collect();
            if killed.is_empty() {
                return;
            }
            for pid in killed {
                let _ = process::waitpid(Some(pid), WaitOptions::empty());
            }
        }
    }
}
