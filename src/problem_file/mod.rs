//! The TOML file in which users state a problem of their own.

mod generator;
mod source;
pub mod template;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, ensure};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::limits::{Limits, MIB, parse_bytes, parse_duration};
use crate::problem::Info;
use crate::problem::described::{Description, DescriptionError, MAX_INPUT_BYTES};
use crate::text::{did_you_mean, shorten};
use crate::verdict::compare::Comparison;
pub use generator::GeneratorCommand;
use source::Source;

/// What the file is called when a folder stands for it.
pub const FILE_NAME: &str = "problem.toml";
const VERSION: u64 = 1;
const KEYS: [&str; 11] = [
    "input",
    "reference",
    "time_limit",
    "memory_limit",
    "checker",
    "tolerance",
    "ignore_case",
    "generator",
    "validator",
    "title",
    "version",
];
const DEFAULT_LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory: 256 * MIB,
    output: 64 * MIB,
};

#[derive(Debug)]
pub struct ProblemFile {
    pub path: PathBuf,
    pub info: Info,
    pub description: Option<Description>,
    pub reference: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub generators: Vec<GeneratorCommand>,
    pub validator: Option<PathBuf>,
    pub comparison: Comparison,
}

impl ProblemFile {
    /// `path` is the file or a folder that holds [`FILE_NAME`]. `sets` are texts such as `n=1..8`.
    pub fn load(path: &Path, sets: &[String]) -> anyhow::Result<Self> {
        let path = if path.is_dir() {
            &path.join(FILE_NAME)
        } else {
            path
        };
        let source = &Source::read(path)?;
        let table = DeTable::parse(&source.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            let cause = source.pasted_flaw(span.start).unwrap_or(error.message());
            source.error(span, format!("this is not valid TOML: {cause}"))
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let keys = Keys {
            source,
            folder,
            table: table.get_ref(),
        };
        keys.check()?;
        let name = name_of(path);
        let limits = Limits {
            time: keys
                .read("time_limit", parse_duration)?
                .unwrap_or(DEFAULT_LIMITS.time),
            memory: keys
                .read("memory_limit", parse_bytes)?
                .unwrap_or(DEFAULT_LIMITS.memory),
            ..DEFAULT_LIMITS
        };
        let title = keys.read("title", |title| Ok(title.to_owned()))?;
        let info = Info {
            title: title.unwrap_or_else(|| name.clone()),
            limits,
            ..default_info(&name)
        };
        let file = ProblemFile {
            path: path.into(),
            description: keys.description(sets)?,
            info,
            reference: keys.program("reference")?,
            checker: keys.program("checker")?,
            generators: keys.generators()?,
            validator: keys.program("validator")?,
            comparison: Comparison {
                tolerance: keys.read("tolerance", parse_tolerance)?,
                ignores_case: keys.switch("ignore_case")?,
            },
        };
        ensure!(
            file.description.is_some() || sets.is_empty(),
            "--set needs an `input` description, and {} has none",
            path.display()
        );
        Ok(file)
    }
}

/// What holds for a problem whose file says nothing else.
pub fn default_info(name: &str) -> Info {
    Info {
        name: name.into(),
        aliases: &[],
        title: name.into(),
        limits: DEFAULT_LIMITS,
        max_input_bytes: MAX_INPUT_BYTES,
    }
}

struct Keys<'a> {
    source: &'a Source,
    folder: &'a Path,
    table: &'a DeTable<'a>,
}

impl Keys<'_> {
    fn get(&self, key: &str) -> Option<&Spanned<DeValue<'_>>> {
        self.table.get(key)
    }

    /// The version comes first, because a newer file may well have keys that are unknown here.
    fn check(&self) -> anyhow::Result<()> {
        self.read("version", |text| match text.parse::<u64>() {
            Ok(VERSION) => Ok(()),
            Ok(newer @ 1..) => Err(format!(
                "version {newer} needs a newer sharkfuzz; this one reads version {VERSION}"
            )),
            _ => Err(format!("expected {VERSION}")),
        })?;
        let unknown = self
            .table
            .keys()
            .filter(|key| !KEYS.contains(&key.get_ref().as_ref()));
        if let Some(key) = unknown.min_by_key(|key| key.span().start) {
            let mut hint = did_you_mean(key.get_ref(), KEYS);
            if hint.is_empty() {
                hint = format!("; the keys are {}", KEYS.join(", "));
            }
            let message = format!("unknown key `{}`{hint}", shorten(key.get_ref(), 40));
            bail!(self.source.error(key.span(), message));
        }
        for key in ["tolerance", "ignore_case"] {
            if let (Some(_), Some(value)) = (self.get("checker"), self.get(key)) {
                let message =
                    format!("a `checker` decides alone, so `{key}` would do nothing; keep one");
                bail!(self.source.error(value.span(), message));
            }
        }
        Ok(())
    }

    /// Reads a string, or a number as it is written.
    fn read<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> anyhow::Result<Option<T>> {
        let read = |value| self.value(key, value, parse);
        self.get(key).map(read).transpose()
    }

    fn value<T>(
        &self,
        key: &str,
        value: &Spanned<DeValue>,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> anyhow::Result<T> {
        let parsed = match value.get_ref() {
            DeValue::String(text) => parse(text),
            DeValue::Integer(_) | DeValue::Float(_) => {
                parse(&self.source.text[value.span()].replace('_', ""))
            }
            other => Err(format!(
                "expected text in quotes or a number, not this {}",
                other.type_str()
            )),
        };
        let located = |cause| self.source.error(value.span(), format!("`{key}`: {cause}"));
        parsed.map_err(located)
    }

    fn switch(&self, key: &str) -> anyhow::Result<bool> {
        let Some(value) = self.get(key) else {
            return Ok(false);
        };
        let message = format!("`{key}`: expected true or false, without quotes");
        (value.get_ref().as_bool()).ok_or_else(|| self.source.error(value.span(), message))
    }

    fn program(&self, key: &str) -> anyhow::Result<Option<PathBuf>> {
        self.read(key, |text| {
            let path = self.folder.join(text);
            match path.is_file() {
                true => Ok(path),
                false => Err(format!("there is no file {}", path.display())),
            }
        })
    }

    /// Prints its warnings, so that every command shows them.
    fn description(&self, sets: &[String]) -> anyhow::Result<Option<Description>> {
        let Some(value) = self.get("input") else {
            return Ok(None);
        };
        let DeValue::String(text) = value.get_ref() else {
            bail!(
                self.source
                    .error(value.span(), "`input`: expected a description in quotes")
            );
        };
        let in_file = |offset| self.source.offset_in_string(value.span(), offset);
        let located = |flaw: &DescriptionError| {
            let span = in_file(flaw.span.start)..in_file(flaw.span.end);
            self.source.error(span, &flaw.message)
        };
        let description = Description::parse(text).map_err(|error| located(&error))?;
        let description = description.narrowed(sets)?;
        for warning in description.warnings() {
            let _ = writeln!(std::io::stderr(), "warning: {}", located(warning));
        }
        Ok(Some(description))
    }
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text
        .trim()
        .parse()
        .ok()
        .filter(|it| (0.0..1.0).contains(it));
    tolerance.ok_or_else(|| "expected a number from 0 to below 1, such as 1e-6".into())
}

/// The file's name, or its folder's, in characters that are safe in a path and a shell.
fn name_of(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = match whole.file_name().is_some_and(|name| name == FILE_NAME) {
        true => whole.parent().and_then(Path::file_name),
        false => whole.file_stem(),
    };
    let name = name.unwrap_or_default().to_string_lossy();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    match words.is_empty() {
        true => "problem".into(),
        false => words.join("-").chars().take(60).collect(),
    }
}
