//! Where each family of tools expects a case's files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::limits::MIB;
use crate::problem::Info;
use crate::verdict::compare::Comparison;

pub const KATTIS_METADATA: &str = "problem.yaml";
const LONGEST_LABEL: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// NAME.in and NAME.ans
    Plain,
    /// online-judge-tools: NAME.in and NAME.out
    Oj,
    /// A Kattis problem package: problem.yaml and data/secret
    Kattis,
    /// Polygon: 01 and 01.a
    Polygon,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Layout::Plain => "plain",
            Layout::Oj => "oj",
            Layout::Kattis => "kattis",
            Layout::Polygon => "polygon",
        }
    }

    /// The path of a new input within the corpus. Names sort by number, and suit Kattis's rule.
    pub fn input_path(self, number: usize, label: &str) -> String {
        let words = label.split(|letter: char| !letter.is_ascii_alphanumeric());
        let label: String = words
            .filter(|word| !word.is_empty())
            .flat_map(|word| ["-", word])
            .collect();
        let label = label[..label.len().min(LONGEST_LABEL)].trim_end_matches('-');
        match self {
            Layout::Plain | Layout::Oj => format!("{number:03}{label}.in"),
            Layout::Kattis => format!("data/secret/{number:03}{label}.in"),
            Layout::Polygon => format!("{number:02}"),
        }
    }

    pub fn answer_path(self, input: &Path) -> PathBuf {
        input.with_extension(match self {
            Layout::Plain | Layout::Kattis => "ans",
            Layout::Oj => "out",
            Layout::Polygon => "a",
        })
    }
}

/// The legacy version of the format, which has no key for the time limit.
pub fn kattis_metadata(info: &Info, comparison: Comparison) -> String {
    // A JSON string is a YAML string too.
    let name = serde_json::Value::from(info.title.as_str());
    let memory = info.limits.memory.div_ceil(MIB);
    let case = (!comparison.ignores_case).then(|| "case_sensitive".into());
    let spaces = comparison
        .minds_spaces
        .then(|| "space_change_sensitive".into());
    let tolerances = [
        ("float_tolerance", comparison.tolerance),
        ("float_absolute_tolerance", comparison.absolute_error),
        ("float_relative_tolerance", comparison.relative_error),
    ];
    let tolerances = tolerances.map(|(flag, error)| error.map(|it| format!("{flag} {it:e}")));
    let flags = Vec::from_iter([case, spaces].into_iter().chain(tolerances).flatten()).join(" ");
    let flags = (!flags.is_empty()).then(|| format!("validator_flags: {flags}\n"));
    format!(
        "name: {name}\nlimits:\n  memory: {memory}\n{}",
        flags.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_label_gives_a_portable_name() {
        assert_eq!(Layout::Oj.input_path(7, "../my 보드_2!"), "007-my-2.in");
        assert_eq!(Layout::Kattis.input_path(7, "상어"), "data/secret/007.in");
        assert_eq!(Layout::Polygon.input_path(7, "trip-99"), "07");
    }
}
