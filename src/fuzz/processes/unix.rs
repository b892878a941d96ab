//! On Unix, each run is a process group.

use super::Usage;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// What `ru_maxrss` counts in.
const RSS_BYTES: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// A child and its descendants, which are killed when this is dropped.
pub struct Family {
    leader: Pid,
    /// A child's peak starts as the size of its parent, so one up to this says nothing of the child.
    inherited_memory: u64,
    has_ended: bool,
}

impl Family {
    /// Its stack may grow to `stack` bytes, as far as the system allows, and no less than ours.
    pub fn spawn(command: &mut Command, stack: u64) -> io::Result<Self> {
        command.process_group(0);
        let Rlimit { current, maximum } = process::getrlimit(Resource::Stack);
        let current = current.map(|ours| stack.max(ours).min(maximum.unwrap_or(u64::MAX)));
        // SAFETY: the closure only makes system calls, and neither allocates nor takes a lock.
        unsafe {
            command.pre_exec(move || {
                // A system that refuses leaves the stack as it was, which is no reason not to run.
                let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
                #[cfg(target_os = "linux")]
                process::set_parent_process_death_signal(Some(Signal::KILL))?;
                Ok(())
            });
        }
        let leader = Pid::from_child(&command.spawn()?);
        // SAFETY: the pointer is to a whole `rusage`.
        let (_, own) = measured(|usage| unsafe { libc::getrusage(libc::RUSAGE_SELF, usage) });
        let inherited_memory = if cfg!(target_os = "linux") { own.memory + (1 << 20) } else { 0 };
        Ok(Self { leader, inherited_memory, has_ended: false })
    }

    /// Leaves the child unreaped, so that its number still names its group and no other.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader), options)?.is_some())
    }

    /// Only Linux tells this of a process that still runs. A `thorough` look includes the children.
    pub fn usage(&self, _thorough: bool) -> Usage {
        #[cfg(target_os = "linux")]
        return super::linux::usage(self.leader, _thorough);
        #[cfg(not(target_os = "linux"))]
        return Usage::default();
    }

    /// Kills whatever still runs. Returns how the child itself ended, and what they all took.
    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        self.has_ended = true;
        // These fail only if there is nothing left to kill.
        let _ = (
            process::kill_process_group(self.leader, Signal::KILL),
            process::kill_process(self.leader, Signal::KILL),
        );
        let (status, mut total) = reap(self.leader.as_raw_pid())?;
        while let Ok((_, orphan)) = reap(-self.leader.as_raw_pid()) {
            total = Usage { cpu: total.cpu + orphan.cpu, ..total.or(orphan) };
        }
        Ok((
            status,
            Usage {
                memory: if total.memory > self.inherited_memory { total.memory } else { 0 },
                ..total
            },
        ))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.has_ended {
            let _ = self.end();
        }
    }
}

/// Waits for a process, or for one of a group. Its usage includes the children that it waited for.
fn reap(target: libc::pid_t) -> io::Result<(ExitStatus, Usage)> {
    loop {
        let mut status = 0;
        // SAFETY: both pointers are to whole values of their types.
        match measured(|usage| unsafe { libc::wait4(target, &raw mut status, 0, usage) }) {
            (0.., usage) => return Ok((ExitStatus::from_raw(status), usage)),
            _ if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
}

fn measured(call: impl FnOnce(*mut libc::rusage) -> libc::c_int) -> (libc::c_int, Usage) {
    // SAFETY: all zeros is a valid `rusage`.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    let result = call(&raw mut usage);
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    (
        result,
        Usage {
            cpu: time(usage.ru_utime) + time(usage.ru_stime),
            memory: usage.ru_maxrss as u64 * RSS_BYTES,
            is_busy: false,
        },
    )
}
