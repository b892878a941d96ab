//! Room for parsers and filters that recurse as deeply as their input nests.
//!
//! With the feature `batch`, they borrow the stack of a new thread. Without it there are no threads,
//! so they run on the caller's stack, within much lower limits.

use crate::Stop;
use std::thread::Result as Unwound;

/// The stack that a filter may use.
pub const FILTER_STACK: usize = if cfg!(feature = "batch") { 16 << 20 } else { 256 << 10 };

/// The stack to give work on these texts. Only the part that is used takes memory.
#[cfg(feature = "batch")]
pub fn room_for(texts: &[&str]) -> Result<usize, String> {
    let bytes = texts.iter().flat_map(|text| text.bytes());
    let openings = bytes.filter(|byte| b"<[{(-.:?|".contains(byte)).count();
    Ok(openings.saturating_mul(2048).saturating_add(4 * FILTER_STACK))
}

/// Does `work`, and catches its panic. A stop ends the wait, even if the work does not notice it.
#[cfg(feature = "batch")]
pub fn run<T: Send + 'static>(
    room: usize,
    stop: &Stop,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Unwound<T>, String> {
    use std::sync::mpsc::{RecvTimeoutError, channel};
    let (running, has_ended) = channel::<()>();
    let thread = std::thread::Builder::new().stack_size(room).spawn(move || {
        let _running = running;
        work()
    });
    let thread = thread.map_err(|_| "there is too little memory for it")?;
    while has_ended.recv_timeout(std::time::Duration::from_millis(50))
        == Err(RecvTimeoutError::Timeout)
    {
        stop.check().map_err(|error| error.to_string())?;
    }
    Ok(thread.join())
}

/// Fails if the texts nest too deeply for the caller's stack.
#[cfg(not(feature = "batch"))]
pub fn room_for(texts: &[&str]) -> Result<usize, String> {
    let text = texts.concat();
    const DEEPEST: usize = 200;
    // Brackets and tags nest, and so does YAML by its indent and dashes.
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-', '?']).len();
    let open = text.as_bytes().windows(2).scan(0_usize, |open, pair| {
        *open = match pair {
            [b']' | b'}' | b')', _] | b"</" | b"/>" => open.saturating_sub(1),
            [b'[' | b'{' | b'(', _] => *open + 1,
            [b'<', next] => *open + usize::from(next.is_ascii_alphabetic()),
            _ => *open,
        };
        Some(*open)
    });
    if open.chain(text.lines().map(indent)).any(|depth| depth > DEEPEST) {
        return Err(format!("found text nested past the limit of {DEEPEST}"));
    }
    Ok(FILTER_STACK)
}

/// Does `work`, and catches its panic where the target can. WebAssembly cannot: it traps, and its caller starts it again.
#[cfg(not(feature = "batch"))]
pub fn run<T>(_room: usize, _stop: &Stop, work: impl FnOnce() -> T) -> Result<Unwound<T>, String> {
    Ok(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)))
}
