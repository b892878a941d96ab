//! How bytes cross the border. JavaScript fills one `input` with a call as JSON and one for each of
//! its texts, runs `call`, and reads the answer.

use crate::answer::answer;
use std::cell::RefCell;

thread_local! {
    static INPUTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static ANSWER: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Room for the next input of the coming call.
#[unsafe(no_mangle)]
pub extern "C" fn input(length: usize) -> *mut u8 {
    let mut bytes = vec![0; length];
    let start = bytes.as_mut_ptr();
    INPUTS.with_borrow_mut(|inputs| inputs.push(bytes));
    start
}

/// Leaves its answer as JSON. If it traps, the answer is the panic's message, or else empty.
#[unsafe(no_mangle)]
pub extern "C" fn call() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload().downcast_ref::<String>().map(String::as_str);
        ANSWER.set(
            message
                .or(panic.payload().downcast_ref::<&str>().copied())
                .unwrap_or_default()
                .to_owned(),
        );
    }));
    ANSWER.take();
    let mut texts = INPUTS.take();
    let call = texts.remove(0);
    ANSWER.set(answer(&call, texts));
}

#[unsafe(no_mangle)]
pub extern "C" fn answer_start() -> *const u8 {
    ANSWER.with_borrow(|answer| answer.as_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn answer_length() -> usize {
    ANSWER.with_borrow(String::len)
}
