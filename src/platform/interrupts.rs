//! Holding back Ctrl-C for a moment, so that a file is never left half made.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Gate {
    is_open: Arc<AtomicBool>,
    /// The signal that came while it was shut, or 0.
    waiting: Arc<AtomicUsize>,
}

static GATE: LazyLock<Mutex<Gate>> = LazyLock::new(|| {
    let gate = Gate { is_open: Arc::new(true.into()), waiting: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Where no handler can be set, the signal simply isn't held back.
        _ = flag::register_usize(signal, gate.waiting.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, gate.is_open.clone()));
    }
    Mutex::new(gate)
});

/// From now on Ctrl-C ends the program, also if a library has set a handler of its own before.
pub fn end_on_interrupt() {
    LazyLock::force(&GATE);
}

/// Ctrl-C during `work` ends the program once that is done. Ever after, it ends it at once.
pub fn deferring<T>(work: impl FnOnce() -> T) -> T {
    let gate = GATE.lock().unwrap_or_else(PoisonError::into_inner);
    gate.is_open.store(false, SeqCst);
    let result = work();
    gate.is_open.store(true, SeqCst);
    if let signal @ 1.. = gate.waiting.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as _);
    }
    result
}
