use serde::{Deserialize, Serialize};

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
