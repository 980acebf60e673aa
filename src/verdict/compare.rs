//! Compares outputs token by token, so that spacing and line ends do not matter.

use crate::text::shorten;

fn tokens(output: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let parts = output.split(|byte| byte.is_ascii_whitespace());
    parts.filter(|token| !token.is_empty())
}

/// How the outputs differ, if they do. `tolerance` bounds the absolute or the relative error.
pub fn difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<String> {
    let quoted = |token: &[u8]| format!("`{}`", shorten(&String::from_utf8_lossy(token), 40));
    let (mut wanted, mut found) = (tokens(expected), tokens(actual));
    let mut position = 0;
    loop {
        position += 1;
        return Some(match (wanted.next(), found.next()) {
            (None, None) => return None,
            (Some(wanted), Some(found)) if agree(wanted, found, tolerance) => continue,
            (Some(right), Some(wrong)) => {
                let is_only = position == 1 && wanted.next().or(found.next()).is_none();
                let place = format!(" as token {position}");
                let place = if is_only { "" } else { &place };
                format!("prints {}{place}, not {}", quoted(wrong), quoted(right))
            }
            (Some(_), None) if position == 1 => "prints nothing".into(),
            (Some(right), None) => format!("stops before token {position}, {}", quoted(right)),
            (None, Some(extra)) => format!("prints {} after the answer", quoted(extra)),
        });
    }
}

fn agree(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> bool {
    let number = |token| {
        let number = str::from_utf8(token).ok()?.parse::<f64>().ok()?;
        number.is_finite().then_some(number)
    };
    // Two whole numbers are counts or indices, where being near is being wrong.
    let is_whole = |token: &[u8]| token.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-'));
    let is_near = || {
        let (expected, actual) = (number(expected)?, number(actual)?);
        Some((expected - actual).abs() <= tolerance? * expected.abs().max(1.0) * (1.0 + 1e-9))
    };
    expected == actual || (!(is_whole(expected) && is_whole(actual)) && is_near() == Some(true))
}

/// Whether the output is the right answer with something else before or after it.
pub fn has_extra_output(expected: &[u8], actual: &[u8]) -> bool {
    let wanted = tokens(expected).count();
    let ends_right = || tokens(actual).rev().take(wanted).eq(tokens(expected).rev());
    let starts_right = || tokens(actual).take(wanted).eq(tokens(expected));
    wanted > 0 && tokens(actual).count() > wanted && (ends_right() || starts_right())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_does_not_matter_but_every_token_does() {
        assert_eq!(difference(b"1 2\n", b" 1\r\n2", None), None);
        for wrong in ["", "1", "1 2 3", "1 02", "12", "1 2.0"] {
            assert!(difference(b"1 2\n", wrong.as_bytes(), None).is_some());
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_spares_whole_numbers() {
        let agrees =
            |a: &str, b: &str| difference(a.as_bytes(), b.as_bytes(), Some(1e-6)).is_none();
        assert!(agrees("0.5", "0.5000009") && agrees("3", "3.0") && agrees("1e9", "1000000900"));
        assert!(!agrees("0.5", "0.500002") && !agrees("1000000000", "1000000001"));
        assert!(!agrees("0.5", "nan") && !agrees("inf", "1e308"));
    }
}
