//! Ctrl-C and its like.

use super::Exit;
use crate::Stop;
use signal_hook::consts::signal;
use std::ffi::c_int;
use std::time::Duration;

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

/// A stop that the signals request. If the work has not ended `grace` after that, as when its
/// output is blocked, the process ends anyway; results folders are built to survive that.
pub fn stop_on_signals(grace: Duration) -> Stop {
    let stop = Stop::new();
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        // Without a handler the signal still ends the process, as a kill would.
        let _ = signal_hook::flag::register(signal, stop.flag());
    }
    let watched = stop.clone();
    std::thread::spawn(move || {
        while !watched.is_requested() {
            std::thread::sleep(Duration::from_millis(50));
        }
        std::thread::sleep(grace);
        std::process::exit(Exit::INTERRUPTED.0.into());
    });
    stop
}

/// Whether whoever started us, such as `nohup`, wants this signal ignored.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
