//! Holding back Ctrl-C, a closed terminal and a request to end, so that no work is left unsaved.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use signal_hook::{consts, flag, low_level};

struct Gate {
    holds: usize,
    is_open: Arc<AtomicBool>,
    /// The signal that came while it was shut, or 0.
    waiting: Arc<AtomicUsize>,
}

static GATE: LazyLock<Mutex<Gate>> = LazyLock::new(|| {
    let gate = Gate { holds: 0, is_open: Arc::new(true.into()), waiting: Arc::default() };
    // Where no handler can be set, the signal simply isn't held back.
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(hangup()) {
        _ = flag::register_usize(signal, gate.waiting.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, gate.is_open.clone()));
    }
    // Neither a file that outgrows its limit nor a lease that is called in should end a save.
    #[cfg(unix)]
    for signal in [consts::SIGXFSZ, consts::SIGIO] {
        _ = flag::register(signal, Arc::default());
    }
    Mutex::new(gate)
});

fn gate() -> MutexGuard<'static, Gate> {
    GATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The signal of a closed terminal, unless `nohup` has asked for the work to go on.
#[cfg(unix)]
fn hangup() -> Option<c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only reads.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction
    };
    (handler != libc::SIG_IGN).then_some(consts::SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}

/// From now on Ctrl-C ends the program, also if a library has set a handler of its own before.
pub fn end_on_interrupt() {
    LazyLock::force(&GATE);
}

/// While one of these lives, interrupts wait. They end the program when the last is dropped.
pub struct Hold(());

impl Hold {
    pub fn begin() -> Self {
        let mut gate = gate();
        gate.holds += 1;
        gate.is_open.store(false, SeqCst);
        Self(())
    }

    /// For a command that looks out for interrupts itself, and then ends in its own way.
    pub fn until_exit() {
        std::mem::forget(Self::begin());
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let mut gate = gate();
        gate.holds -= 1;
        if gate.holds == 0 {
            gate.is_open.store(true, SeqCst);
            if let signal @ 1.. = gate.waiting.load(SeqCst) {
                _ = low_level::emulate_default_handler(signal as c_int);
            }
        }
    }
}

/// Whether an interrupt is being held back.
pub fn is_interrupted() -> bool {
    gate().waiting.load(SeqCst) != 0
}
