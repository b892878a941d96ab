//! Starts a program so that it and its children can be measured, and ended together.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::Guardian;
#[cfg(unix)]
pub use unix::Family;
#[cfg(windows)]
pub use windows::Family;

use std::time::Duration;

/// What a family of processes has taken so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// That of all of them.
    pub cpu: Duration,
    /// The peak of the largest, in bytes.
    pub memory: u64,
    /// Whether one is known to be running or waiting for a core, and so not asleep.
    pub is_busy: bool,
}

impl Usage {
    /// The larger of each measure.
    pub fn or(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
            is_busy: other.is_busy,
        }
    }
}

/// Only Linux can adopt a process that has left its group.
#[cfg(not(target_os = "linux"))]
pub struct Guardian;

#[cfg(not(target_os = "linux"))]
impl Guardian {
    pub fn new() -> Self {
        Self
    }
}
