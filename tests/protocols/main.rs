//! The program, driven through its standard input as a GUI drives it.

mod client;
mod faults;
mod races;
mod uci;
mod variety;
mod xboard;
