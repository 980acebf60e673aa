//! Signals and broken surroundings lose no failure and leave nothing behind.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::*;
use crate::double::*;

/// Only bounds how long a failing test hangs.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// `pids` has one process id on each line.
#[track_caller]
pub fn assert_ended(pids: &str) {
    assert!(!pids.trim().is_empty());
    for pid in pids.lines() {
        wait_until(|| {
            let state = Output::of(Command::new("ps").args(["-o", "state=", "-p", pid])).stdout;
            matches!(state.trim(), "" | "Z")
        });
    }
}

/// Starts a run, and returns when the program has reached `stall()`.
fn stalled_run(sandbox: &Sandbox, body: &str, arguments: &str) -> Child {
    let (draft, pid) = (sandbox.path("draft"), sandbox.path("pid"));
    let stall = format!(
        "#define stall() {{ FILE *f = fopen({draft:?}, \"w\"); fprintf(f, \"%d\", getpid()); \
         fclose(f); rename({draft:?}, {pid:?}); sleep(600); }}\n"
    );
    sandbox.write("a.c", stall + &c(body));
    let mut command = sandbox.command(&format!("{arguments} a.c --time-limit 5m --jobs 1 --json"));
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| pid.exists());
    child
}

fn end(child: Child, signal: Signal) -> Output {
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}

fn is_clean(sandbox: &Sandbox) -> bool {
    sandbox.scratch().read_dir().unwrap().next().is_none()
}

#[test]
fn an_interrupted_search_is_no_pass() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let sandbox = Sandbox::new();
        let child = stalled_run(&sandbox, "stall();", &format!("run {PROBLEM}"));
        let output = end(child, signal).exits(130);
        assert!(output.result()["verdict"].is_null() && output.json()["interrupted"] == true);
        assert_ended(&sandbox.read("pid"));
        assert!(is_clean(&sandbox));
    }
}

#[test]
fn interrupted_shrinking_saves_and_shows_the_best_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("large.in", "900\n");
    let seen = sandbox.path("seen");
    // Stalls on the first new input after one smaller input has failed.
    let body = format!(
        "int first = 0; FILE *seen = fopen({seen:?}, \"a+\"); fscanf(seen, \"%d\", &first);\n\
         if (first && n != first && n != 900) stall();\n\
         if (!first && n > 100 && n < 900) fprintf(seen, \"%d\", n);\n\
         n += n > 100;"
    );
    let child = stalled_run(
        &sandbox,
        &body,
        &format!("shrink {PROBLEM} --input large.in"),
    );
    let result = end(child, Signal::INT).exits(130).result();
    assert_verdict(&result, "WA");
    let best = sandbox.read("seen") + "\n";
    assert_eq!(result["failure"]["input"], best);
    assert_eq!(sandbox.read(text(&result["failure"]["file"])), best);
    assert_ended(&sandbox.read("pid"));
    assert!(is_clean(&sandbox));
}

#[test]
fn programs_and_scratch_files_go_when_the_tool_is_killed_outright() {
    for mode in ["", "--cold"] {
        let sandbox = Sandbox::new();
        let child = stalled_run(&sandbox, "stall();", &format!("run {PROBLEM} {mode}"));
        end(child, Signal::KILL);
        assert_ended(&sandbox.read("pid"));
        wait_until(|| is_clean(&sandbox));
    }
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", c("n++;"));
    let result = sandbox
        .double("a.c --out a.c/below --json")
        .exits(1)
        .result();
    assert_eq!(result["failure"]["input"], "1\n");
    assert_note(&result, "not-saved", "a.c/below");
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_goes_to_standard_error_when_the_output_is_full() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", c("n++;"));
    let mut command = sandbox.command(&format!("run {PROBLEM} a.c"));
    let output = Output::of(command.stdout(File::create("/dev/full").unwrap()));
    output
        .exits(2)
        .says("No space left")
        .says("prints `4`, not `2`");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", c("n++;"));
    let (run, endless) = (
        format!("run {PROBLEM} a.c"),
        "gen baby-shark --seed 1 --count 9999999999",
    );
    for (line, code) in [(&*run, 1), (endless, 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Output::of(sandbox.command(line).stdout(writer))
                .exits(code)
                .stderr,
            ""
        );
    }
}

#[test]
fn a_scratch_folder_that_cannot_be_made_is_not_the_programs_fault() {
    let sandbox = Sandbox::new();
    let file = sandbox.write("a.c", c(""));
    let mut command = sandbox.command("run baby-shark a.c");
    Output::of(command.env("TMPDIR", file))
        .exits(2)
        .says("TMPDIR");
}
