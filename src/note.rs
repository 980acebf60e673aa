use serde::{Deserialize, Serialize};

/// A program with this note has a reason to ignore its standard input.
pub const READS_FILE: &str = "reads-file";

/// Something that the user should know about a program, beside its verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// Stable, for scripts: `reads-file`.
    pub code: String,
    pub message: String,
}

impl Note {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Note {
            code: code.into(),
            message: message.into(),
        }
    }
}
