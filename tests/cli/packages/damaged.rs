//! Zips, and what is refused.

use std::io::Write;

use zip::write::SimpleFileOptions;

use super::layouts::{POLYGON, POLYGON_FILES};
use crate::common::*;

/// Content that starts with `->` makes a link.
fn zip(sandbox: &Sandbox, name: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path(name)).unwrap());
    for (name, content) in files {
        let options = SimpleFileOptions::default();
        if let Some(target) = content.strip_prefix("->") {
            zip.add_symlink(*name, target, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            writeln!(zip, "{content}").unwrap();
        }
    }
    zip.finish().unwrap();
}

#[test]
fn a_zip_may_have_a_top_folder_and_links_inside_it() {
    let sandbox = Sandbox::with_programs();
    let names = POLYGON_FILES.map(|(name, _)| format!("top/{name}"));
    let mut files = Vec::from_iter(
        names
            .iter()
            .zip(POLYGON_FILES)
            .map(|(name, it)| (&**name, it.1)),
    );
    files.extend([
        ("top/tests/02", "->../kept/02"),
        ("top/kept", "->real"),
        ("top/real/02", "60"),
    ]);
    zip(&sandbox, "p$linux.zip", &files);
    let result = sandbox.result("judge p$linux.zip wrong.sh");
    assert_eq!(result["failure"]["input"], "60\n");
}

#[test]
fn a_zip_cannot_reach_outside_or_unpack_to_any_size() {
    let sandbox = Sandbox::new();
    let outside = sandbox.path("outside").display().to_string();
    for (files, cause) in [
        (&[("../outside", "x")][..], "../outside leads outside"),
        (&[(&*outside, "x")], "leads outside"),
        (
            &[("a", &*format!("->{outside}")), ("a/b", "x")],
            "link a leads outside",
        ),
        (&[("a", "->b"), ("b", "->a")], "in a circle"),
        (&[("notes.txt", "x")], "holds no package"),
    ] {
        zip(&sandbox, "p.zip", files);
        sandbox
            .run("problems p.zip")
            .exits(2)
            .says("p.zip")
            .says(cause);
        assert!(!sandbox.path("outside").exists());
    }
    zip(&sandbox, "p.zip", &[("large", "0123456789")]);
    let mut bytes = std::fs::read(sandbox.path("p.zip")).unwrap();
    let size = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24;
    for (stated, cause) in [
        (3u32 << 30, "unpacks to more than 1024 MB"),
        (2, "its entry large"),
    ] {
        bytes[size..size + 4].copy_from_slice(&stated.to_le_bytes());
        sandbox.write("p.zip", &bytes);
        sandbox.run("problems p.zip").exits(2).says(cause);
    }
    sandbox.write("p.zip", &bytes[..20]);
    sandbox
        .run("problems p.zip")
        .exits(2)
        .says("cannot unpack p.zip");
}

#[test]
fn damaged_or_unsupported_metadata_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let level = |at: usize| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at},").repeat(9));
    let aliases = format!("a0: &a0 x\n{}", String::from_iter((0..12).map(level)));
    let nested = format!("{}{}", "<a>".repeat(100_000), "</a>".repeat(100_000));
    let changed = |old, new| POLYGON.replace(old, new);
    let grader = "<files><resources><file path=\"g.cpp\"><assets><asset name=\"solution\"/></assets></file></resources>";
    let cases = [
        ("problem.yaml", "name: [".into(), "bad YAML"),
        ("problem.yaml", aliases, "bad YAML"),
        (
            "problem.yaml",
            format!("a: {}{}", "[".repeat(99), "]".repeat(99)),
            "bad YAML",
        ),
        ("problem.yaml", "#\n".repeat(3 << 20), "too large"),
        (
            "problem.yaml",
            "limits: {memory: lots}".into(),
            "`limits.memory` is `lots`",
        ),
        (
            "problem.yaml",
            "type: [interactive, multi-pass]".into(),
            "multi-pass",
        ),
        ("problem.yaml", "validation: custom".into(), "there is none"),
        (
            "problem.yaml",
            "validator_flags: float_tolerance".into(),
            "needs a number",
        ),
        ("metadata.yaml", "timeLimitMs: -5".into(), "`timeLimitMs`"),
        ("info.toml", "timelimit = ".into(), "line 1"),
        ("problem.xml", "<problem>".into(), "bad XML"),
        (
            "problem.xml",
            "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>".into(),
            "DTD",
        ),
        ("problem.xml", nested, "64 deep"),
        (
            "problem.xml",
            changed("files/check.sh", "../check.sh"),
            "outside the package",
        ),
        (
            "problem.xml",
            changed("main.sh", "lost.sh"),
            "solutions/lost.sh",
        ),
        ("problem.xml", changed("%02d<", "%03d<"), "tests/001"),
        (
            "problem.xml",
            changed("<files>", grader),
            "g.cpp is a grader",
        ),
    ];
    for (number, (name, content, cause)) in cases.iter().enumerate() {
        let root = format!("p{number}");
        if *name == "problem.xml" {
            sandbox.package(&root, &POLYGON_FILES);
        }
        sandbox.package(&root, &[(name, content)]);
        let refused = sandbox.run(&format!("gen {root}")).exits(2);
        refused.says(&format!("{root}/{name}")).says(cause);
    }
}
