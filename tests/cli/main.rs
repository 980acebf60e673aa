//! Tests of the binary, with real compilers and real processes. One target keeps linking short.

#[path = "../common/mod.rs"]
mod common;

mod boards;
mod building;
mod commands;
mod double;
mod examples;
mod forms;
mod interruptions;
mod languages;
mod main_job;
mod misbehaviour;
mod reports;
mod warm;
