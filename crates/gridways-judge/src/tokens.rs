//! The words of a formula, for finding and changing its parts. Only the formula crate gives them
//! a meaning.

use std::ops::Range;

const PAIRS: [&str; 8] = ["<=", ">=", "==", "!=", "<<", ">>", "**", "//"];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its first byte in the formula.
    pub at: usize,
    /// How many brackets are around it.
    pub depth: usize,
}

impl Token<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

pub fn tokens(formula: &str) -> Vec<Token<'_>> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.');
    let (mut tokens, mut rest, mut depth) = (Vec::new(), formula.trim_start(), 0usize);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |end| end + 2),
            _ if is_in_word(first) => rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        depth = depth.saturating_sub(usize::from(matches!(first, ')' | ']' | '}')));
        tokens.push(Token { text: &rest[..length], at: formula.len() - rest.len(), depth });
        depth += usize::from(matches!(first, '(' | '[' | '{'));
        rest = rest[length..].trim_start();
    }
    tokens
}

pub fn has(formula: &str, word: &str) -> bool {
    tokens(formula).iter().any(|token| token.text == word)
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    (open + 1..tokens.len()).find(|&index| tokens[index].depth == tokens[open].depth)
}

/// The parts between each `word` that is outside all brackets.
pub fn split<'a>(formula: &'a str, word: &str) -> Vec<&'a str> {
    let (mut parts, mut from) = (Vec::new(), 0);
    for token in tokens(formula).iter().filter(|it| it.depth == 0 && it.text == word) {
        parts.push(formula[from..token.at].trim());
        from = token.bytes().end;
    }
    parts.push(formula[from..].trim());
    parts
}

/// The parts that must all be true for `formula` to be.
pub fn conjuncts(formula: &str) -> Vec<&str> {
    let has_choice = ["or", "if"].iter().any(|word| split(formula, word).len() > 1);
    if has_choice { vec![formula.trim()] } else { split(formula, "and") }
}

/// The whole numbers and the letters' codes that it spells out.
pub fn literals(formula: &str) -> Vec<i64> {
    let (mut found, mut before) = (Vec::new(), "");
    for token in tokens(formula) {
        if token.text.starts_with(['\'', '"']) {
            let letters = token.text.trim_matches(['\'', '"']).chars();
            found.extend(letters.map(code));
        } else if let Ok(number) = token.text.parse::<i64>() {
            found.extend([number].into_iter().chain((before == "-").then_some(-number)));
        }
        before = token.text;
    }
    found
}

pub fn code(letter: char) -> i64 {
    u32::from(letter).into()
}

pub fn spliced(formula: &str, bytes: Range<usize>, with: &str) -> String {
    [&formula[..bytes.start], with, &formula[bytes.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_and_quotes_hide_their_words() {
        assert_eq!(conjuncts("f(a and b) and w == ' and '"), ["f(a and b)", "w == ' and '"]);
        assert_eq!(conjuncts("a and b or c"), ["a and b or c"]);
        assert_eq!(literals("g[-1][0] in 'é.' or k2 <= 7"), [1, -1, 0, 233, 46, 7]);
    }
}
