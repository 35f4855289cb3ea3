//! Makes an allocation that the system refuses an error with its status, and no abort.
#![allow(unsafe_code, reason = "an allocator has no safe form")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_int;
use std::io::{self, Write};

const OUT_OF_MEMORY: &str = "error: the system gave no more memory; raise its limit (ulimit -v), \
                             or ask about a smaller map\n";

#[global_allocator]
static ALLOCATOR: ExitsWhenFull = ExitsWhenFull;

struct ExitsWhenFull;

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for ExitsWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block came from `System`.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

unsafe extern "C" {
    /// Unlike `process::exit`, it runs no clean-up, which might allocate.
    safe fn _exit(status: c_int) -> !;
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        // The lock is kept, so that only one thread tells of it.
        let mut errors = io::stderr().lock();
        let _ = errors.write_all(OUT_OF_MEMORY.as_bytes());
        _exit(crate::REFUSED.into());
    }
    block
}
