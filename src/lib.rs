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
pub mod program;
pub mod problem_file;
pub mod shrink;
pub mod text;
pub mod report;
pub mod search;
pub mod task;
pub mod verdict;
