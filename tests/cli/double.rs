//! Tests tiny programs on a problem whose answer is twice its input.

use serde_json::Value;

use crate::common::{Output, Sandbox, assert_verdict, note};

pub const PROBLEM: &str = "@/tests/fixtures/double/problem.toml";

/// A C or C++ program that reads `n`, runs `body` and prints the answer.
pub fn c(body: &str) -> String {
    let headers = ["signal", "stdio", "stdlib", "string", "unistd"];
    let headers = headers
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    format!(
        "{headers}int main(void) {{\nint n; scanf(\"%d\", &n);\n{body}\nprintf(\"%d\\n\", 2 * n);\n}}\n"
    )
}

/// The line of [`c`]'s program on which the body starts.
pub const C_BODY_LINE: usize = 8;

/// A Java class whose `main` is `body`, in which `read()` gives `n`.
pub fn java(class: &str, body: &str) -> String {
    format!(
        "import java.io.*;\nimport java.util.*;\npublic class {class} {{\n\
         static int calls;\n\
         static int read() {{ return new Scanner(System.in).nextInt(); }}\n\
         public static void main(String[] args) throws Exception {{\n{body}\n}}\n}}\n"
    )
}

pub const JAVA_ANSWER: &str = "System.out.println(2 * read());";
pub const PYTHON_ANSWER: &str = "print(2 * int(input()))\n";

impl Sandbox {
    /// `rest` names the programs, and any flags.
    pub fn double(&self, rest: &str) -> Output {
        self.run(&format!(
            "run {PROBLEM} --seed 1 --cases 6 --no-corpus {rest}"
        ))
    }

    pub fn double_result(&self, rest: &str) -> Value {
        self.double(&format!("{rest} --json")).result()
    }

    /// Asserts that the verdict is the same warm and cold, and returns the warm result.
    #[track_caller]
    pub fn gets(&self, verdict: &str, rest: &str) -> Value {
        let cold = self.double_result(&format!("{rest} --cold"));
        assert_verdict(&cold, verdict);
        assert_eq!(cold["execution"], "cold");
        let warm = self.double_result(rest);
        assert_verdict(&warm, verdict);
        warm
    }
}

/// Writes the program to a new sandbox, and asserts its verdict both warm and cold.
#[track_caller]
pub fn gets(verdict: &str, name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    let path = sandbox.write(name, &source);
    let result = sandbox.gets(verdict, &format!("'{name}' {flags}"));
    assert_eq!(std::fs::read(path).unwrap(), source.as_ref());
    result
}

#[track_caller]
pub fn passes_warm(name: &str, source: impl AsRef<[u8]>, flags: &str) -> Value {
    let result = gets("AC", name, source, flags);
    assert_warm(&result);
    result
}

#[track_caller]
pub fn assert_warm(result: &Value) {
    assert_eq!(result["execution"], "warm", "{result:#}");
    assert_eq!(note(result, "cold-fallback"), None);
}
