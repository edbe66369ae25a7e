//! Fitting the weights of the classical evaluation.
