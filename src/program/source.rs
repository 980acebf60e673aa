//! A user's source file: its text in any encoding, and its code apart from comments and strings.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Context;
use regex_lite::NoExpand;

use crate::limits::MIB;
use crate::text::pattern;
use crate::{files, text};

/// Matches comments in the group `comment`, and string literals in the group `string`.
pub type Syntax = &'static str;

pub const C_SYNTAX: Syntax = r#"(?P<comment>//.*|/\*(?s:.*?)\*/)|'(?:\\.|[^'\\\n])'|(?P<string>"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|`[^`]*`)"#;
pub const JAVASCRIPT_SYNTAX: Syntax = r#"(?P<comment>//.*|/\*(?s:.*?)\*/)|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)"#;
pub const PYTHON_SYNTAX: Syntax = r#"(?P<comment>#.*)|(?P<string>"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#;

#[derive(Clone)]
pub struct Source {
    /// As the user wrote it.
    pub name: String,
    pub folder: PathBuf,
    pub bytes: Vec<u8>,
    pub text: String,
    /// `text` with comments and the insides of strings blanked, byte for byte.
    pub code: String,
    /// The insides of the string literals.
    pub strings: Vec<Range<usize>>,
}

impl Source {
    pub fn read(path: &Path, syntax: Syntax) -> anyhow::Result<Self> {
        let bytes = files::read(path, 16 * MIB)?;
        // A pipe, such as the shell's `<(...)`, has no real path.
        let full = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
        let full = full.with_context(|| format!("cannot find {}", path.display()))?;
        let folder = full.parent().unwrap_or(&full).to_owned();
        Ok(Source::new(
            path.display().to_string(),
            folder,
            bytes,
            syntax,
        ))
    }

    pub fn new(name: String, folder: PathBuf, bytes: Vec<u8>, syntax: Syntax) -> Self {
        let text = text::decode(&bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut code = text.clone();
        let mut strings = Vec::new();
        for found in pattern(syntax).captures_iter(&text) {
            let hidden = match (found.name("comment"), found.name("string")) {
                (Some(comment), _) => comment.range(),
                (_, Some(string)) => {
                    strings.push(string.start() + 1..string.end() - 1);
                    string.start() + 1..string.end() - 1
                }
                _ => found.get(0).map_or(0..0, |character| character.range()),
            };
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            let blanks: String = text[hidden.clone()].bytes().map(blank).collect();
            code.replace_range(hidden, &blanks);
        }
        Source {
            name,
            folder,
            bytes,
            text,
            code,
            strings,
        }
    }

    /// The byte range of the line that holds `offset`.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let rest = &self.text[offset..];
        start..offset + rest.find('\n').unwrap_or(rest.len())
    }

    /// The code of the same line before `offset`, up to about `most` bytes of it.
    pub fn code_before(&self, offset: usize, most: usize) -> &str {
        let mut starts = offset.saturating_sub(most)..offset;
        let start = starts.find(|&at| self.code.is_char_boundary(at));
        let before = &self.code[start.unwrap_or(offset)..offset];
        before.rsplit('\n').next().unwrap_or_default()
    }

    /// The code outside all braces. Of each pair, only the closing one is left.
    pub fn top_level(&self) -> String {
        let mut depth = 0;
        let is_outside = |character: &char| {
            depth += i32::from(*character == '{') - i32::from(*character == '}');
            depth == 0
        };
        self.code.chars().filter(is_outside).collect()
    }

    /// ``line 12 (`the code`)``
    pub fn cite(&self, offset: usize) -> String {
        let number = self.text[..offset].split('\n').count();
        let line = self.text[self.line_around(offset)].trim();
        format!("line {number} (`{}`)", text::shorten(line, 80))
    }

    /// The innermost line of this file that a stack trace or a sanitizer's report names.
    pub fn line_blamed_by(&self, report: &str) -> Option<String> {
        let before = self.text.split_inclusive('\n');
        let before = before.take(self.line_number_blamed_by(report)? - 1);
        Some(self.cite(before.map(str::len).sum()))
    }

    pub fn line_number_blamed_by(&self, report: &str) -> Option<usize> {
        let name = regex_lite::escape(&self.name);
        let number = |found: regex_lite::Captures| found[1].parse::<usize>().ok();
        // Python lists the innermost frame last, and everything else lists it first.
        let python = pattern(&format!(r#"{name}", line (\d+)"#));
        let line = match python.captures_iter(report).last() {
            Some(found) => number(found),
            None => number(pattern(&format!(r"{name}:(\d+)")).captures(report)?),
        }?;
        (1..=self.text.lines().count())
            .contains(&line)
            .then_some(line)
    }

    pub fn rename_in(&self, messages: &str, staged_name: &str) -> String {
        let staged = regex_lite::escape(staged_name);
        pattern(&format!(r#"(?:[^\s"'(]*[/\\])?{staged}"#))
            .replace_all(messages, NoExpand(&self.name))
            .into_owned()
    }
}
