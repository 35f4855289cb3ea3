//! Small pieces of English.

use gridways_core::Offset;
pub use gridways_core::wording::counted;

const NO_BREAK: &str = "\u{a0}";

/// `a`, `a or b`, `a, b or c`. A long list ends in how many were left out.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    const MOST: usize = 8;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).collect();
    match items.count() {
        0 => {}
        more => shown.push(counted(more, "other")),
    }
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// All the digits if there are at most `most`; otherwise the two ends, as in `123…456789`.
pub fn elided(digits: &str, most: usize) -> String {
    match digits.len() <= most {
        true => digits.into(),
        false => format!("{}…{}", &digits[..most / 4], &digits[digits.len() - most / 2..]),
    }
}

/// `right`, `up-left`, or `by 2,1` for a jump.
pub fn direction((down, right): Offset) -> String {
    const NAMES: [[&str; 3]; 3] =
        [["up-left", "up", "up-right"], ["left", "", "right"], ["down-left", "down", "down-right"]];
    match down.abs().max(right.abs()) {
        0 => "by staying".into(),
        1 => NAMES[(down + 1) as usize][(right + 1) as usize].into(),
        _ => format!("by {down},{right}"),
    }
}

/// Escapes control characters, so that a user's text cannot steer a terminal or break a line.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(shown).collect()
}

/// Keeps a formula on one line when it is [`wrapped`].
pub fn unbroken(formula: &str) -> String {
    formula.replace(' ', NO_BREAK)
}

/// Breaks `text` between words. The first line opens with `lead` and the others line up under it.
pub fn wrapped(text: &str, lead: &str, width: usize) -> String {
    let indent = lead.chars().count();
    let (mut lines, mut used) = (lead.to_string(), indent);
    for word in text.split_ascii_whitespace() {
        let length = word.chars().count();
        if used > indent && used + 1 + length > width {
            lines += &format!("\n{:indent$}", "");
            used = indent;
        } else if used > indent {
            lines.push(' ');
            used += 1;
        }
        lines += &word.replace(NO_BREAK, " ");
        used += length;
    }
    lines + "\n"
}
