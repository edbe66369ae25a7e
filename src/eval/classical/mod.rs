//! The classical evaluation.

pub type Classical = super::Simple;
