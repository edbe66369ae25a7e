//! Running out of memory as an error with an exit code, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;

static ON_SHORTAGE: OnceLock<fn(usize) -> !> = OnceLock::new();

/// Sets how the process ends when so many bytes can't be had. `end` must not allocate or unwind.
pub fn on_memory_shortage(end: fn(usize) -> !) {
    _ = ON_SHORTAGE.set(end);
}

/// The system's allocator, which reports a failure to `on_memory_shortage`.
pub struct Allocator;

// SAFETY: every call is passed on to `System` unchanged, and none unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block came from `System`.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

fn granted(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        report_shortage(bytes);
    }
    block
}

/// Returns only if nobody has asked to hear of it, as in a program that uses the library.
#[cold]
pub(super) fn report_shortage(bytes: usize) {
    if let Some(end) = ON_SHORTAGE.get() {
        end(bytes);
    }
}
