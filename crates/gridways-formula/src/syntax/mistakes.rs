//! What the parser says when it cannot go on.

use super::parser::Parser;
use crate::mistake::{Span, printable, shortened};
use crate::token::Token;
use crate::{MAX_NESTING, Mistake, hints};

impl Parser<'_> {
    pub fn too_deep(&self) -> Mistake {
        Mistake::new(self.source, self.last, format!("the formula nests over {MAX_NESTING} deep"))
    }

    pub fn caret(&self, symbol: Span) -> Mistake {
        Mistake::new(self.source, symbol, "`^` is exclusive or, not a power")
            .with_remedy("write a power with `**`")
    }

    pub fn no_value(&self) -> Mistake {
        let remedy = match self.text() {
            "not" => Some("put `not` and what it denies in parentheses"),
            "if" => Some("write `A if CONDITION else B`"),
            "|" => Some("for a number's size, write `abs(x)`"),
            _ => None,
        };
        self.unexpected("a value", remedy)
    }

    pub fn not_closed(&self, open: Span, close: &str) -> Mistake {
        match (&self.token, self.text()) {
            (Token::End, _) => Mistake::new(self.source, open, "this bracket is never closed")
                .with_remedy(format!("add `{close}`")),
            (_, ")" | "]") if close.is_empty() => {
                Mistake::new(self.source, self.span, "this bracket was never opened")
            }
            (_, ")" | "]") => self.unexpected(&format!("`{close}`"), None),
            (Token::Name | Token::Number(_), _) | (_, "(") => {
                self.unexpected("an operator", Some("put one between them, such as `*` or `and`"))
            }
            _ => self.unexpected("an operator", None),
        }
    }

    pub fn unexpected(&self, wanted: &str, remedy: Option<&'static str>) -> Mistake {
        let (cause, remedy) = match self.token {
            Token::Bad(cause, remedy) => (cause.to_owned(), remedy),
            Token::End => (format!("the formula ends where it needs {wanted}"), remedy),
            _ => (
                format!("expected {wanted}, but found `{}`", printable(&shortened(self.text()))),
                hints::for_stray(self.text()).or(remedy),
            ),
        };
        Mistake::new(self.source, self.span, cause).with_any_remedy(remedy)
    }
}
