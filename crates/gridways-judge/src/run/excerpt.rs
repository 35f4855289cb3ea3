//! The telling part of what a program wrote to standard error.

const MOST_BYTES: usize = 1 << 11;
/// The lines kept at each end of a stack trace.
const FRAMES: usize = 3;

/// The end of `errors`, with the middle of each stack trace left out: Java names an exception before
/// its trace, which can be a thousand lines long.
pub fn ending(errors: &str) -> String {
    let lines: Vec<&str> = errors.lines().collect();
    let is_frame = |line: &str| line.starts_with([' ', '\t']);
    let mut text = String::new();
    for block in lines.chunk_by(|a, b| is_frame(a) && is_frame(b)) {
        text += &match block.len().saturating_sub(2 * FRAMES) {
            0 | 1 => block.join("\n"),
            more => {
                let (first, last) = (block[..FRAMES].join("\n"), block[FRAMES + more..].join("\n"));
                format!("{first}\n    ({more} more lines)\n{last}")
            }
        };
        text.push('\n');
    }
    let first = (text.len().saturating_sub(MOST_BYTES)..).find(|&at| text.is_char_boundary(at));
    text.split_off(first.unwrap_or(0))
}
