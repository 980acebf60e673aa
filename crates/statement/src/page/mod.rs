//! From Markdown, HTML or copied text to sentences by section, and samples.

mod copied;
mod html;
pub mod lines;
mod markdown;
mod sections;
mod sentences;

pub use sections::{Page, Section};

use sharkfuzz_base::pattern;

use crate::StatementError;

/// Formulas stand between `$`, and letters of the input between backticks.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Block {
    Heading(String),
    Paragraph(String),
    /// Lines kept as they are. The label is that of a Markdown fence, such as `input1`.
    Verbatim {
        label: String,
        text: String,
    },
}

pub fn read(text: &str) -> Result<Page, StatementError> {
    let (blocks, is_copied) = blocks(text)?;
    Page::of(blocks, is_copied)
}

/// The blocks, and whether the text was copied from a browser.
fn blocks(text: &str) -> Result<(Vec<Block>, bool), StatementError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}');
    let has_markdown =
        pattern!(r"(?m)^(#{1,6} +[^#. \n]|```|\*\*[^*\n]+\*\*:? *$|(===+|---+)\n\n)");
    let has_tags = pattern!(r"(?i)</(p|div|h[1-6]|pre|li|body)>");
    let is_html = has_tags.is_match(text);
    if is_html && (text.trim_start().starts_with('<') || !has_markdown.is_match(text)) {
        Ok((html::blocks(text)?, false))
    } else if is_html {
        let text = markdown::without_entities_in_fences(text);
        Ok((html::blocks(&markdown::to_html(&text))?, false))
    } else if has_markdown.is_match(text) {
        Ok((html::blocks(&markdown::to_html(text))?, false))
    } else {
        let lines = text.lines().map(|line| Block::Paragraph(line.into()));
        Ok((lines.collect(), true))
    }
}
