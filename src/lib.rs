//! Finds the smallest input that breaks a programming-contest submission.

pub mod cause;
pub mod draw;
pub mod exec;
pub mod files;
pub mod limits;
pub mod note;
pub mod parallel;
pub mod problem;
pub mod program;
pub mod shrink;
pub mod text;
