//! Contest problems, built in or from problem files.

use std::fmt;
use std::path::Path;

use gridways_io::Source;
use gridways_question::{self as question, Input, Parse, Question, Solving, Typed};

use crate::{Limits, Result, Routes};

/// A contest problem: what its input looks like, which inputs are legal, what a route is and what
/// to print.
///
/// ```
/// use gridways::Problem;
///
/// let problem = Problem::built_in("leetcode-64")?;
/// assert_eq!(problem.solve("grid = [[1,3,1],[1,5,1],[4,2,1]]")?, "7\n");
/// assert!(problem.strict(true).solve("1 1\n201").is_err());
/// # Ok::<(), gridways::Error>(())
/// ```
#[derive(Clone)]
pub struct Problem {
    file: question::Problem,
    solving: Solving,
    modulus: Option<u64>,
    limits: Limits,
}

impl Problem {
    fn new(file: question::Problem) -> Self {
        Self { file, solving: Solving::default(), modulus: None, limits: Limits::new() }
    }

    /// The names that [`built_in`](Self::built_in) takes. Later releases may add more.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        question::built_in_names()
    }

    /// The built-in problem of this name.
    ///
    /// # Errors
    /// There is none.
    pub fn built_in(name: &str) -> Result<Self> {
        question::Problem::built_in(name).map(Self::new)
    }

    /// Reads a problem file.
    ///
    /// # Errors
    /// It cannot be read, or has a fault, whose line and key the error names.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        question::Problem::read(path.as_ref()).map(Self::new)
    }

    /// Reads a problem file's content.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_text(text: &str) -> Result<Self> {
        question::Problem::from_text("problem.toml", text).map(Self::new)
    }

    /// The problem file's content.
    pub fn text(&self) -> &str {
        self.file.text()
    }

    /// Makes [`solve`](Self::solve) refuse an input or an answer past the problem's limits.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.solving.strict = strict;
        self
    }

    /// Counts modulo `modulus`, in place of the problem's own arithmetic.
    #[must_use]
    pub fn modulus(mut self, modulus: u64) -> Self {
        (self.solving.exact, self.modulus) = (false, Some(modulus));
        self
    }

    /// Counts exactly, even if the problem asks for a remainder.
    #[must_use]
    pub fn exact(mut self) -> Self {
        (self.solving.exact, self.modulus) = (true, None);
        self
    }

    /// Bounds the memory and threads of reading and counting.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The output for an input, with each line ended.
    ///
    /// # Errors
    /// The input is malformed or meets a limit, or the modulus is 0.
    pub fn solve(&self, input: impl AsRef<[u8]>) -> Result<String> {
        let source = Source::Bytes { name: "the input", bytes: input.as_ref() };
        let r#mod = self.modulus.map(|modulus| Typed::parse(&modulus.to_string())).transpose();
        let r#mod = r#mod.map_err(|error| error.within("`modulus`"))?;
        let solving = Solving { r#mod, ..self.solving.clone() };
        Ok(solving.solve(&self.file, source, false, &self.limits)?.to_string())
    }

    /// The routes of an input, or of its first case, for any other query.
    ///
    /// # Errors
    /// As [`solve`](Self::solve), which is never strict here.
    pub fn routes(&self, input: impl AsRef<[u8]>) -> Result<Routes> {
        let (map, problem) = (Input::Bytes(input.as_ref().into()), self.file.clone().into());
        let question = Question { map: Some(map), problem: Some(problem), ..Question::default() };
        Ok(question.load(&self.limits, &mut drop)?.routes)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.fmt(f)
    }
}
