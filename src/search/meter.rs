//! One thread's count of nodes, which it draws from the budget in instalments.

use super::Progress;
use super::context::Context;

/// Why a search was abandoned. It passes up through `?`, so nothing unproven is ever stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Another worker has finished a move on the way here, or the mate search has had its turn.
    CalledOff,
    LimitReached,
}

#[derive(Default)]
pub struct Meter {
    nodes: u64,
    reported: u64,
    /// The count at which the budget is asked for more.
    granted: u64,
}

impl Meter {
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the next node needs a new instalment.
    #[inline(always)]
    pub fn is_used_up(&self) -> bool {
        self.nodes >= self.granted
    }

    /// Counts the move that is about to be made, if the search may go on.
    #[inline(always)]
    pub fn count(&mut self, context: &Context) -> Result<(), Halt> {
        if self.is_used_up() {
            self.ask_for_nodes(context)?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Adds the latest nodes to the shared count.
    pub fn settle(&mut self, context: &Context) {
        context.budget.spend(self.nodes - self.reported);
        (self.reported, self.granted) = (self.nodes, self.nodes);
    }

    #[cold]
    fn ask_for_nodes(&mut self, context: &Context) -> Result<(), Halt> {
        self.settle(context);
        self.granted += context.budget.instalment().ok_or(Halt::LimitReached)?;
        if context.budget.is_pulse_due() {
            (context.report)(Progress::Pulse(context.statistics()));
        }
        Ok(())
    }
}
