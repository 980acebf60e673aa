//! Cases on disk: saved failures and regression corpora.

pub mod saved;
