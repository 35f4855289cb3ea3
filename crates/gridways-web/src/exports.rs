//! What the page calls. One buffer holds first a request and then its reply.
#![allow(unsafe_code, reason = "an export needs an unmangled name")]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer `length` bytes long, for a request.
#[unsafe(no_mangle)]
extern "C" fn buffer_resize(length: usize) {
    BUFFER.set(vec![0; length]);
}

#[unsafe(no_mangle)]
extern "C" fn buffer_start() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the request by its reply. A panic leaves a reply and traps; a lack of memory traps with
/// the buffer empty.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    let leave = |reply: serde_json::Value| BUFFER.set(reply.to_string().into_bytes());
    std::panic::set_hook(Box::new(move |panic| leave(crate::fault::internal(panic))));
    leave(crate::reply(&BUFFER.take()));
}
