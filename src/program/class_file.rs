//! Finds where a Java program starts from its compiled classes, which are surer than its source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use cafebabe::{MethodAccessFlags, ParseOptions};

use super::jvm::Entry;
use crate::limits::MIB;

struct Class {
    /// With slashes: `bj/gold/Main`.
    name: String,
    main: Option<Main>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Main {
    Classic,
    /// Without `static` or without arguments, as recent versions of Java allow.
    Relaxed,
}

fn read(path: &Path) -> anyhow::Result<Class> {
    let bytes = crate::files::read(path, 16 * MIB)?;
    let class =
        cafebabe::parse_class_with_options(&bytes, ParseOptions::default().parse_bytecode(false))
            .map_err(|error| anyhow!("not a Java class: {error}"))?;
    let mains = class.methods.iter().filter(|method| method.name == "main");
    let main = mains.filter_map(|method| {
        let is_static = method.access_flags.contains(MethodAccessFlags::STATIC);
        match &*method.descriptor.to_string() {
            "([Ljava/lang/String;)V" if is_static => Some(Main::Classic),
            "([Ljava/lang/String;)V" | "()V" => Some(Main::Relaxed),
            _ => None,
        }
    });
    Ok(Class {
        name: class.this_class.to_string(),
        main: main.min(),
    })
}

/// How to start the class in this file.
pub fn entry(path: &Path) -> anyhow::Result<Entry> {
    let class = read(path)?;
    ensure!(class.main.is_some(), "this class has no `main` method");
    let expected = format!("{}.class", class.name);
    let folder = path.ancestors().nth(class.name.split('/').count());
    let folder = folder.filter(|_| path.ends_with(&expected));
    Ok(Entry::Class {
        folder: folder
            .with_context(|| format!("Java needs this class at the path {expected}"))?
            .into(),
        name: class.name.replace('/', "."),
    })
}

/// The class in `folder` that has a `main` method. Of several, one named `preferred` or `Main`.
pub fn main_class(folder: &Path, preferred: &str) -> anyhow::Result<Option<String>> {
    let mut candidates = Vec::new();
    for path in class_files(folder)? {
        let class = read(&path)?;
        let simple = class.name.rsplit('/').next();
        let rank = (simple != Some(preferred), simple != Some("Main"));
        candidates.extend(
            class
                .main
                .map(|main| (main, rank, class.name.replace('/', "."))),
        );
    }
    Ok(candidates.into_iter().min().map(|(_, _, name)| name))
}

fn class_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(class_files(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "class") {
            found.push(path);
        }
    }
    Ok(found)
}
