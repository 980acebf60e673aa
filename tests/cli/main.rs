//! Tests of the binary, with real compilers and real processes. One target keeps linking short.

mod boards;
mod building;
mod cache;
mod ci_reports;
mod commands;
mod common;
mod corpus;
mod docs;
mod double;
mod example_problems;
mod examples;
mod forms;
mod html_page;
mod in_place;
mod interruptions;
mod judge;
mod languages;
mod main_job;
mod misbehaviour;
mod problem_files;
mod release;
mod reports;
mod warm;
