//! Headless Chromium, driven over its debugging pipe, so that keys and clicks are real ones.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(120);
const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    session: Option<Value>,
    events: Vec<Value>,
    _profile: TempDir,
}

fn find_chromium() -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let found = names.iter().find_map(|name| which::which(name).ok());
    crate::common::is_available(found.is_some(), "Chromium");
    found
}

impl Browser {
    /// `None` if Chromium is not installed.
    pub fn showing(page: &Path) -> Option<Browser> {
        let profile = TempDir::new().unwrap();
        // Chromium reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 <&- >&2"#, "sh"])
            .arg(find_chromium()?)
            .args(FLAGS)
            .args(
                rustix::process::geteuid()
                    .is_root()
                    .then_some("--no-sandbox"),
            )
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let answers = BufReader::new(process.stdout.take().unwrap());
        std::thread::spawn(move || {
            (answers.split(0).map_while(Result::ok))
                .try_for_each(|message| sender.send(serde_json::from_slice(&message).unwrap()))
        });
        let mut browser = Browser {
            process,
            messages,
            calls: 0,
            session: None,
            events: Vec::new(),
            _profile: profile,
        };
        browser.open(page);
        Some(browser)
    }

    fn open(&mut self, page: &Path) {
        let tab = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        self.session = Some(self.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Network", "Runtime", "Log"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        let url = format!("file://{}", page.display());
        self.call("Page.navigate", json!({ "url": url }));
        self.evaluate(
            "new Promise(done => document.readyState === 'complete' ? done() : onload = done)",
        );
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{call}\0").as_bytes()).unwrap();
        loop {
            let mut message = (self.messages.recv_timeout(PATIENCE)).expect("Chromium answers");
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let call = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", call);
        assert!(
            answer["exceptionDetails"].is_null(),
            "{expression}: {answer}"
        );
        answer["result"]["value"].take()
    }

    /// The text of every element that matches.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll('{selector}')].map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).concat()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key }),
            );
        }
    }

    pub fn click(&mut self, selector: &str) {
        let mut mouse = self.evaluate(&format!(
            "{{ const it = document.querySelector('{selector}');
                it.scrollIntoView({{ block: 'center' }});
                const box = it.getBoundingClientRect();
                ({{ x: box.x + box.width / 2, y: box.y + box.height / 2,
                    button: 'left', clickCount: 1 }}) }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            mouse["type"] = kind.into();
            self.call("Input.dispatchMouseEvent", mouse.clone());
        }
    }

    /// The details of every event of this kind so far.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        let matching = self.events.iter().filter(|event| event["method"] == method);
        matching.map(|event| &event["params"]).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes the pipe, on which Chromium quits with all its helpers.
        let _ = self.process.wait();
    }
}
