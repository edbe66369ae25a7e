//! Answers that are looked up rather than searched for: the opening book and the tablebases.
