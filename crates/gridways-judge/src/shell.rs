//! Commands for the user to paste into a shell.

use std::path::Path;

use os_display::Quotable;

use crate::Input;

/// The command that shows the right table for `input`: from `file` if it is saved there, and
/// otherwise with the input written into the command. A table is of one case, so for several the
/// command gives their answers.
pub fn explain_command(input: &Input, file: Option<&Path>) -> String {
    let verb = if input.cases.len() == 1 { "explain --problem" } else { "solve" };
    let explain = format!("gridways {verb} {}", as_word(Path::new(input.problem.name())));
    if let Some(file) = file {
        return format!("{explain} {}", as_word(file));
    }
    let escaped = input.to_string().replace('\\', r"\\").replace('%', "%%").replace('\n', r"\n");
    let dashes = if escaped.starts_with('-') { "-- " } else { "" };
    format!("printf {dashes}'{}' | {explain} -", escaped.replace('\'', r"'\''"))
}

fn as_word(path: &Path) -> String {
    let looks_like_an_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    Path::new(if looks_like_an_option { "." } else { "" }).join(path).maybe_quote().to_string()
}
