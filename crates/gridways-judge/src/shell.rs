//! Commands for the user to paste into a shell.

use std::path::Path;

use os_display::Quotable;

use crate::Case;

/// The command that shows the right table for `case`: from `file` if it is saved there, and
/// otherwise with the input written into the command.
pub fn explain_command(case: &Case, file: Option<&Path>) -> String {
    let explain = format!("gridways explain --problem {}", case.problem);
    match file {
        // An input is only digits, spaces and line ends, so nothing in it needs quoting.
        None => format!("printf '{}' | {explain} -", case.to_string().replace('\n', "\\n")),
        Some(file) if file.as_os_str().as_encoded_bytes().starts_with(b"-") => {
            format!("{explain} {}", Path::new(".").join(file).maybe_quote())
        }
        Some(file) => format!("{explain} {}", file.maybe_quote()),
    }
}
