//! Markdown with TeX, as HTML.

use pulldown_cmark::{Event, Options, Parser};

/// A page that was turned into Markdown and has kept its tags has kept the entities in its samples too.
pub fn without_entities_in_fences(text: &str) -> String {
    let parts = text.split("```").enumerate().map(|(place, part)| {
        if place % 2 == 1 && !part.contains(['<', '>']) {
            (part.replace("&lt;", "<").replace("&gt;", ">")).replace("&amp;", "&")
        } else {
            part.to_owned()
        }
    });
    Vec::from_iter(parts).join("```")
}

pub fn to_html(text: &str) -> String {
    let text = with_formulas_escaped(text);
    // People break lines where a template or a list of limits does.
    let is_break = |last: &str| !last.ends_with(|c: char| c.is_alphabetic() || ",、，".contains(c));
    let (mut html, mut ends_line) = (String::new(), false);
    let events = Parser::new_ext(&text, Options::ENABLE_TABLES).map(|event| {
        match &event {
            Event::SoftBreak if ends_line => return Event::HardBreak,
            Event::Text(text) => ends_line = is_break(text),
            _ => ends_line = false,
        }
        event
    });
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Hides the signs of formulas that Markdown would take for its own. The parser's option for
/// formulas misses those that judges write with spaces inside the `$`, or with `\(`.
fn with_formulas_escaped(text: &str) -> String {
    let (mut escaped, mut in_fence) = (String::new(), false);
    for line in text.lines() {
        in_fence ^= line.trim_start().starts_with("```");
        if in_fence {
            escaped += line;
        } else {
            escape_line(&line.replace("\\(", "$").replace("\\)", "$"), &mut escaped);
        }
        escaped.push('\n');
    }
    escaped
}

fn escape_line(line: &str, escaped: &mut String) {
    let (mut in_formula, mut in_code, mut previous) = (false, false, ' ');
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '`' if !in_formula => in_code = !in_code,
            '$' if !in_code && previous != '$' => in_formula = !in_formula,
            _ => {}
        }
        let is_product = letter == '*' && previous.is_ascii_digit() && !in_code;
        let is_product = is_product && letters.peek().is_some_and(char::is_ascii_digit);
        if is_product || (in_formula && "\\*_[]<|~`".contains(letter)) {
            *escaped += &format!("&#{};", u32::from(letter));
        } else {
            escaped.push(letter);
        }
        previous = letter;
    }
}
