//! Finds the smallest input that breaks a programming-contest submission.

pub mod cause;
pub mod draw;
pub mod limits;
pub mod parallel;
pub mod problem;
pub mod shrink;
pub mod text;
