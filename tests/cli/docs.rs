//! Runs the `sh` blocks of each page in order, in a folder with a copy of `examples/`.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::common::{Output, Sandbox, has, in_repository};

/// `cargo run` is the binary under test. `.ci/run` covers cargo's other commands.
const PRELUDE: &str = r#"cargo() { if [ "$1" = run ]; then shift 3; sharkfuzz "$@"; fi; }"#;
const TOOLS: [&str; 6] = ["bash", "g++", "javac", "python3", "rustc", "parallel"];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(in_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = docs.chain([in_repository("README.md").into()]);
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn the_commands_in_the_docs_work() {
    if !TOOLS.into_iter().all(has) {
        return;
    }
    let (block, mut blocks) = (Regex::new(r"(?s)```sh\n(.*?)```").unwrap(), 0);
    for (path, text) in pages() {
        let sandbox = Sandbox::new();
        Output::of(
            sandbox
                .tool("cp")
                .args(["-R", &in_repository("examples"), "."]),
        )
        .exits(0);
        for found in block.captures_iter(&text) {
            let script = format!("{PRELUDE}\n{}", &found[1]);
            let output = Output::of(
                sandbox
                    .tool("bash")
                    .env_remove("SHARKFUZZ_NO_SANITIZE")
                    .args(["-eo", "pipefail", "-c", &script]),
            );
            assert_eq!(
                output.code,
                0,
                "{}:\n{}\n{output:?}",
                path.display(),
                &found[1]
            );
            blocks += 1;
        }
    }
    assert!(blocks >= 10, "only {blocks} blocks were found");
}

#[test]
fn no_command_hides_in_a_block_that_is_not_run() {
    let block = Regex::new(r"(?s)```(\w*)\n(.*?)```").unwrap();
    for (path, text) in pages() {
        for found in block.captures_iter(&text).filter(|it| &it[1] != "sh") {
            let has_command = found[2].lines().any(|it| it.starts_with("sharkfuzz "));
            assert!(!has_command, "{}: {}", path.display(), &found[0]);
        }
    }
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    for (path, text) in pages() {
        for found in link.captures_iter(&text) {
            let target = match &found[1] {
                "" => path.clone(),
                file => path.parent().unwrap().join(file),
            };
            let is_there = found
                .get(2)
                .map_or(target.exists(), |it| has_heading(&target, it.as_str()));
            assert!(is_there, "{}: {}", path.display(), &found[0]);
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap_or_default();
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|line| {
        line.trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            == anchor
    })
}
