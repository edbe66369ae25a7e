//! Running out of memory as an error with an exit code, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

/// The system's allocator, for a program that ends with a message when memory runs out.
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
    if block.is_null() { run_out(bytes) } else { block }
}

/// Ends the process. It allocates nothing.
#[cold]
pub(super) fn run_out(bytes: usize) -> ! {
    let kibibytes = bytes.div_ceil(1024);
    _ = writeln!(io::stderr(), "error: there is not enough memory: can't get {kibibytes} KiB more");
    std::process::exit(1)
}
