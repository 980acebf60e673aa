//! Leftovers of local testing in a source file: reading a file, or a string, in place of the input.

use std::path::{Component, Path, PathBuf};

use super::source::Source;
use crate::note::Note;
use crate::text::pattern;

const OPENS: &str = r"(?i)open|File|fstream|Paths?\b|read_to_string|\bfin\b";
const WRITES: &str =
    r#"["'][wa][bt+]*["']|stdout|ofstream|Writer|Output|PrintStream|setOut|[wW]riteFile|[cC]reate"#;
const REDIRECTS_OUTPUT: &str = r"\bstdout\b|\bsetOut\b";
const IMPORTS: &str = r"^\s*(#\s*include|import\b|from\b)|require\s*\(\s*.\.";
/// With one of these, the program reads the file only away from a judge.
const GUARDS: &str =
    r"process\.platform|ONLINE_JUDGE|\bexists(Sync)?\s*\(|\bis_?file\s*\(|sys\.platform";
const READS_STRING: &str = r"\b(StringReader|StringIO|ByteArrayInputStream|fmemopen|strings\.NewReader)\s*\(|\bnew Scanner\s*\(\s*(\x22|[a-z]\w*\s*\))";

#[derive(Default)]
pub struct FileUse {
    pub inputs: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub notes: Vec<Note>,
}

/// `compiled` is the built program, from which the preprocessor may have removed a line.
pub fn file_use(source: &Source, compiled: Option<&[u8]>, strict: bool) -> FileUse {
    let (opens, writes, imports) = (pattern(OPENS), pattern(WRITES), pattern(IMPORTS));
    let data_file = pattern(r"(?i)^[^\n*?%]{0,200}\w\.(txt|in|inp|dat|out)$");
    let any_file = pattern(r"^[^\n*?%]{0,200}[^\s/.]$");
    let opening_call = pattern(r"(open|Stream|Reader|File|FileSync)\s*\(\s*r?.$");
    let is_guarded = compiled.is_none() && pattern(GUARDS).is_match(&without_comments(source));
    let mut found = FileUse::default();
    for string in &source.strings {
        let name = &source.text[string.clone()];
        let line = source.line_around(string.start);
        let (code, text) = (&source.code[line.clone()], &source.text[line.clone()]);
        let before = &source.code[line.start..string.start];
        let is_file = data_file.is_match(name)
            || (opens.is_match(code) && opening_call.is_match(before) && any_file.is_match(name));
        let is_live = || compiled.is_none_or(|bytes| !is_plain(name) || contains(bytes, name));
        if !is_file || name.starts_with("/dev/") || imports.is_match(text) || !is_live() {
            continue;
        }
        // Only this statement, since one line may open both files.
        let start = before.rfind(';').map_or(line.start, |end| line.start + end);
        let end = source.code[string.start..line.end].find(';');
        let statement = &source.text[start..end.map_or(line.end, |end| string.start + end)];
        let statement = statement.replace(name, "");
        let path = relative_path(name, before);
        let place = source.cite(string.start);
        if !writes.is_match(&statement) {
            let help = match (&path, strict) {
                (Some(_), false) => "Each case was put in that file, but a judge will not do so",
                _ => "A judge has no such file",
            };
            let message = format!(
                "The program reads the file {name} on {place}. {help}: remove that line and read \
                 standard input."
            );
            found
                .notes
                .push(Note::new(crate::note::READS_FILE, message));
            found.inputs.extend(path);
        } else if pattern(REDIRECTS_OUTPUT).is_match(&statement) {
            let message = format!(
                "The program sends its output to the file {name} on {place}. A judge reads only \
                 standard output: remove that line."
            );
            found.notes.push(Note::new("writes-file", message));
            found.output = found.output.or(path);
        }
    }
    found
        .inputs
        .retain(|path| Some(path) != found.output.as_ref());
    if strict {
        (found.inputs, found.output) = (Vec::new(), None);
    }
    if is_guarded {
        found.notes.clear();
    }
    found
}

fn without_comments(source: &Source) -> String {
    let strings = source.strings.iter();
    let strings = strings.map(|string| &source.text[string.clone()]);
    strings.fold(source.code.clone(), |text, string| text + string)
}

/// Whether the literal has the same bytes in the source and in the built program.
fn is_plain(name: &str) -> bool {
    name.is_ascii() && !name.contains('\\')
}

pub fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

/// `None` for an absolute path, Windows ones included.
fn relative_path(literal: &str, code_before: &str) -> Option<PathBuf> {
    let mut name = literal.replace("\\\\", "\\");
    // In `__dirname + "/input.txt"` the slash only joins. Scripts run from their scratch folder.
    if pattern(r"\+\s*.$").is_match(code_before) {
        name = name.trim_start_matches('/').to_owned();
    } else if let Some((_, rest)) = name.split_once("}/") {
        name = rest.to_owned();
    }
    let path = Path::new(&name);
    let mut after_parents = path
        .components()
        .skip_while(|part| matches!(part, Component::ParentDir | Component::CurDir));
    let is_relative = after_parents.all(|part| matches!(part, Component::Normal(_)));
    (is_relative && path.file_name().is_some() && !pattern(r"^([A-Za-z]:[\\/]|~)").is_match(&name))
        .then(|| path.to_owned())
}

impl Source {
    /// The line on which the program takes its input from a string of its own.
    pub fn embedded_input(&self) -> Option<String> {
        let numbers = pattern(r"^[\x22'\s]*(-?\d+(\s|\\n|\\r)+){4}");
        let literal = || {
            let mut strings = self.strings.iter();
            let found = strings.find(|string| numbers.is_match(&self.text[(*string).clone()]));
            found.map(|string| string.start)
        };
        let reader = pattern(READS_STRING).find(&self.code);
        let offset = reader.map(|found| found.start()).or_else(literal)?;
        Some(self.cite(offset))
    }
}
