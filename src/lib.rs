//! Finds the smallest input that breaks a programming-contest submission.

pub mod cause;
pub mod cli;
pub mod corpus;
pub mod draw;
pub mod engine;
pub mod exec;
pub mod files;
pub mod limits;
pub mod note;
pub mod parallel;
pub mod problem;
pub mod problem_file;
pub mod program;
pub mod report;
pub mod search;
pub mod shrink;
pub mod task;
pub mod text;
pub mod verdict;
