//! Gives files to a program that uses them in place of its standard streams, and to no other.
//!
//! Many programs read `input.txt` only if it exists, and then print more or act otherwise. So the
//! program is first run without any file, as on a judge, to see whether it reads its input.

use std::path::PathBuf;

use super::Runnable;
use super::file_names::FileName;
use crate::exec::{Files, OutputFile, watch_reads};
use crate::note::{Note, READS_FILE};
use crate::stop::Stop;
use crate::text::pattern;

/// Only the first read matters, and zeros end most programs soonest.
const ANY_INPUT: &str = "0\n0\n0\n0\n0\n0\n0\n0\n";
/// How C and C++ keep a console open. It reads standard input even after a file failed to open.
const WAITS_FOR_KEY: &str = r"(^|[;{}])\s*(std::)?(getchar|cin\.(get|ignore))\(\s*\)\s*;";

pub fn adapt(
    runnable: &mut Runnable,
    named: &[FileName],
    is_strict: bool,
    stop: Stop,
) -> anyhow::Result<()> {
    let needed = needed_inputs(runnable, named, stop)?;
    let is_input = |file: &FileName| needed.iter().any(|input| input.name == file.name);
    let may_hold_answer = |file: &&FileName| match file.path {
        Some(_) => file.looks_like_output() || (file.is_written && !needed.is_empty()),
        None => file.is_written && file.looks_like_output(),
    };
    let mut outputs: Vec<_> = named.iter().filter(may_hold_answer).collect();
    outputs.retain(|file| !is_input(file));
    outputs.sort_by_key(|file| (!file.replaces_stdout, !file.looks_like_output()));
    let outputs = outputs.into_iter().map(|file| OutputFile {
        path: file.path.clone(),
        note: writes_file(file, is_strict),
    });
    let files = Files {
        inputs: paths_of(needed.iter().copied().filter(|_| !is_strict)),
        outputs: outputs.collect(),
        is_strict,
        ..Files::default()
    };
    for launch in runnable.launches() {
        launch.files = files.clone();
    }
    let notes = needed.iter().map(|file| reads_file(file, is_strict));
    runnable.notes.extend(notes.take(1));
    Ok(())
}

/// The files without which the program gets no input.
fn needed_inputs<'a>(
    runnable: &Runnable,
    named: &'a [FileName],
    stop: Stop,
) -> anyhow::Result<Vec<&'a FileName>> {
    let mut candidates: Vec<_> = named.iter().filter(|file| !file.is_written).collect();
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let watch = |inputs| {
        let mut launch = runnable.launch.clone();
        launch.files.inputs = inputs;
        watch_reads(&launch, runnable.limits, ANY_INPUT, stop)
    };
    let reads_stdin = watch(Vec::new())?.stdin;
    let source = runnable.source.as_ref();
    if reads_stdin && !source.is_some_and(|it| pattern(WAITS_FOR_KEY).is_match(&it.code)) {
        return Ok(Vec::new());
    }
    let with_files = watch(paths_of(candidates.iter().copied()))?;
    let was_read = |file: &&FileName| {
        with_files
            .files
            .iter()
            .any(|it| Some(it) == file.path.as_ref())
    };
    if reads_stdin {
        // A program that chooses between the two reads only one of them.
        let is_input = pattern(r"(?i)(^|[^a-z])in(p|put)?\d*([^a-z]|$)");
        candidates
            .retain(|file| with_files.stdin && was_read(file) && is_input.is_match(&file.name));
    } else if !with_files.files.is_empty() {
        candidates.retain(was_read);
    } else {
        // It opens a file that it never reads, or one that cannot be given to it.
        let may_help = with_files.stdin || !with_files.knows_files;
        candidates.retain(|file| !file.looks_like_output() && (may_help || file.path.is_none()));
    }
    Ok(candidates)
}

fn paths_of<'a>(files: impl Iterator<Item = &'a FileName>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files.filter_map(|file| file.path.clone()).collect();
    paths.sort();
    paths.dedup();
    paths
}

fn reads_file(file: &FileName, is_strict: bool) -> Note {
    let help = match file.path.is_some() && !is_strict {
        true => "Each case was put in that file, but a judge will not do so",
        false => "A judge has no such file",
    };
    let advice = advice(file, "read standard input");
    let message = format!("The program reads {}. {help}: {advice}.", cite(file));
    Note::new(READS_FILE, message)
}

fn writes_file(file: &FileName, is_strict: bool) -> Note {
    let help = match file.path.is_some() && !is_strict {
        true => "That file was judged, but most judges read only standard output",
        false => "A judge reads only standard output",
    };
    let advice = advice(file, "print the answer");
    let message = format!(
        "The program sends its output to {}. {help}: {advice}.",
        cite(file)
    );
    Note::new("writes-file", message)
}

fn cite(file: &FileName) -> String {
    match &file.place {
        Some(place) => format!("the file {} on {place}", file.name),
        None => format!("the file {}", file.name),
    }
}

fn advice(file: &FileName, instead: &str) -> String {
    match file.place {
        Some(_) => format!("remove that line and {instead}"),
        None => instead.into(),
    }
}
