//! `gridways completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use gridways_core::Result;

use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  gridways completions bash > ~/.local/share/bash-completion/completions/gridways
  gridways completions fish > ~/.config/fish/completions/gridways.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<()> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridways", &mut script);
        output::print(|out| out.write_all(&script))
    }
}
