//! The WebAssembly behind the JavaScript package. It keeps nothing between calls, so no caller
//! frees anything, and an instance that traps is simply replaced. The options' rules are all in the
//! library.

mod answer;
mod caller;
mod calls;
mod exchange;

#[cfg(not(feature = "levels"))]
mod boards;
#[cfg(not(feature = "levels"))]
mod position;

#[cfg(feature = "levels")]
mod packs;
#[cfg(feature = "levels")]
mod unpack;
