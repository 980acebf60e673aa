//! The folder that `new` writes: a small problem that runs at once.

use super::FILE_NAME;

/// Each file's name and text. `name` becomes the title.
pub fn files(name: &str) -> Vec<(&'static str, String)> {
    let title = toml::Value::from(name);
    vec![
        (
            FILE_NAME,
            format!("title = {title}\n{}", include_str!("problem.toml")),
        ),
        ("brute.py", include_str!("brute.py").into()),
        ("solution.py", include_str!("solution.py").into()),
    ]
}
