//! Room for parsers and filters that recurse as deeply as their input nests.
//!
//! With the feature `batch`, they borrow the stack of a new thread. Without it there are no threads,
//! so they run on the caller's stack, within much lower limits.

use std::thread::Result as Unwound;

/// The stack that a filter may use.
pub const FILTER_STACK: usize = if cfg!(feature = "batch") { 16 << 20 } else { 256 << 10 };

/// Does `work`, and catches its panic. Only the part of the stack that is used takes memory.
#[cfg(feature = "batch")]
pub fn run<T: Send>(text: &str, work: impl FnOnce() -> T + Send) -> Result<Unwound<T>, String> {
    let openings = text.bytes().filter(|byte| b"<[{(-.:?|".contains(byte)).count();
    let size = openings.saturating_mul(2048).saturating_add(4 * FILTER_STACK);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(size).spawn_scoped(scope, work);
        Ok(thread.map_err(|_| "there is too little memory for it")?.join())
    })
}

/// Does `work`, and catches its panic where the target can. WebAssembly cannot, and traps.
#[cfg(not(feature = "batch"))]
pub fn run<T: Send>(text: &str, work: impl FnOnce() -> T + Send) -> Result<Unwound<T>, String> {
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
    Ok(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)))
}
