//! The one object that `--json` prints. Fields are only ever added.

use serde::Serialize;

use super::{Report, console};
use crate::engine::Event;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    schema: u32,
    #[serde(flatten)]
    fields: T,
}

/// Prints the fields after the schema's version.
pub fn print(fields: impl Serialize) -> anyhow::Result<()> {
    let (schema, mut text) = (SCHEMA, String::new());
    for character in (serde_json::to_string_pretty(&Versioned { schema, fields })? + "\n").chars() {
        match character {
            // JSON allows these control characters unescaped, but a terminal obeys them.
            '\u{7f}'..='\u{9f}' => text += &format!("\\u{:04x}", character as u32),
            _ => text.push(character),
        }
    }
    // The GitHub Actions runner would obey this as a command. It can only stand in a string.
    console::emit(text.replace("##[", "#\\u0023[")).map(drop)
}

pub(super) struct Json;

impl Report for Json {
    fn send(&self, event: Event) -> anyhow::Result<()> {
        match event {
            Event::Ended(summary) => print(summary),
            _ => Ok(()),
        }
    }
}
