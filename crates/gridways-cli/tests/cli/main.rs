//! Runs the binary as a user does.

mod answers;
mod bad_input;
mod files;
mod help;
mod run;
