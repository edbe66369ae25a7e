//! The nodes and time that all workers of a search spend together.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::node_clock::time_of;
use super::{Limits, Settings, Signals, time_allowed};

/// How many nodes a worker searches between looks at the clock: about a fifth of a millisecond.
const NODES_PER_INSTALMENT: u64 = 384;
/// The nodes that the first depth may use whatever the limits, so that there is a sensible move.
const GRACE_NODES: u64 = 4096;
const PULSE: Duration = Duration::from_secs(2);

pub struct Budget<'a> {
    signals: &'a Signals,
    started: Instant,
    time_limit: Option<Duration>,
    node_limit: u64,
    nodes_per_ms: u64,
    nodes: AtomicU64,
    tablebase_hits: AtomicU64,
    has_move: AtomicBool,
    pulses: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(signals: &'a Signals, limits: &Limits, settings: &Settings) -> Self {
        Self {
            signals,
            started: Instant::now(),
            time_limit: time_allowed(limits, settings.move_overhead),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes_per_ms: settings.nodes_per_ms,
            nodes: 0.into(),
            tablebase_hits: 0.into(),
            has_move: false.into(),
            pulses: 0.into(),
        }
    }

    /// The nodes that a worker may search before it asks again; none once a limit is reached.
    pub fn instalment(&self) -> Option<u64> {
        if !self.has_move.load(Relaxed) && self.nodes() < GRACE_NODES {
            return Some(NODES_PER_INSTALMENT);
        }
        let is_late = self.time_limit.is_some_and(|limit| self.has_used(limit));
        let nodes_left = self.node_limit.saturating_sub(self.nodes());
        (nodes_left > 0 && !is_late && !self.signals.is_stopped())
            .then(|| nodes_left.min(NODES_PER_INSTALMENT))
    }

    /// From now on the limits hold without grace.
    pub fn note_first_move(&self) {
        self.has_move.store(true, Relaxed);
    }

    /// Whether so much of the player's own time has passed. Pondering is free.
    pub fn has_used(&self, time: Duration) -> bool {
        self.signals.clock_start().is_some_and(|start| match self.nodes_per_ms {
            0 => start.elapsed() >= time,
            rate => time_of(self.nodes(), rate) >= time,
        })
    }

    /// Whether it is time to show that the search is alive. Only one caller is told so.
    pub fn is_pulse_due(&self) -> bool {
        let due = self.elapsed().as_secs() / PULSE.as_secs();
        due > self.pulses.load(Relaxed) && due > self.pulses.fetch_max(due, Relaxed)
    }

    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn note_tablebase_hits(&self, hits: u64) {
        self.tablebase_hits.fetch_add(hits, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn tablebase_hits(&self) -> u64 {
        self.tablebase_hits.load(Relaxed)
    }

    /// The time since the search began, pondering included.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
