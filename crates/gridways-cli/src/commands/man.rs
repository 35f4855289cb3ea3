//! `gridways man`: one page for all the commands, made from their `--help`.

use clap::{Arg, Args, Command, CommandFactory};
use gridways_core::Result;
use roff::{Roff, bold, italic, roman};

use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  gridways man | man -l -
  gridways man > ~/.local/share/man/man1/gridways.1";

/// Headings of the options that several commands share, and that the page gives once.
const SHARED: [&str; 4] = ["Map", "Reading the map", "Rules", "Any command"];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(&self) -> Result<()> {
        let mut cli = Cli::command().disable_help_subcommand(true).disable_help_flag(true);
        cli.build();
        let mut page = Roff::new();
        let release = format!("gridways {}", cli.get_version().unwrap_or_default());
        page.control("TH", ["GRIDWAYS", "1", r#""""#, &release]);
        page.control("SH", ["NAME"]).text([roman(format!("gridways - {}", about(&cli)))]);
        page.control("SH", ["SYNOPSIS"]);
        page.text([bold("gridways "), italic("COMMAND "), roman("[OPTIONS]")]);
        page.control("SH", ["DESCRIPTION"]);
        push_examples(&mut page, &cli);
        page.control("SH", ["COMMANDS"]);
        cli.get_subcommands().for_each(|command| push_command(&mut page, command));
        page.control("SH", ["SHARED OPTIONS"]);
        page.text([roman(
            "Every command that takes a MAP takes these, and any command the last group.",
        )]);
        for heading in SHARED {
            page.control("SS", [heading]);
            let all = cli.find_subcommand("count").into_iter().flat_map(Command::get_arguments);
            all.filter(|arg| arg.get_help_heading() == Some(heading))
                .for_each(|arg| push_argument(&mut page, arg));
        }
        output::print_text(&page.render())
    }
}

fn about(command: &Command) -> String {
    command.get_about().unwrap_or_default().to_string()
}

fn push_command(page: &mut Roff, command: &Command) {
    let usage = command.clone().render_usage().to_string();
    page.control("SS", [usage.trim_start_matches("Usage: ")]).text([roman(about(command))]);
    let is_shared = |arg: &Arg| arg.get_help_heading().is_some_and(|name| SHARED.contains(&name));
    command.get_arguments().filter(|arg| !is_shared(arg)).for_each(|arg| push_argument(page, arg));
    push_examples(page, command);
}

fn push_argument(page: &mut Roff, arg: &Arg) {
    let short = arg.get_short().filter(|_| arg.get_long().is_some());
    let mut text = arg.get_help().unwrap_or_default().to_string();
    if arg.get_action().takes_values() {
        let choices = arg.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        if !choices.is_empty() {
            text += &format!(" [one of: {}]", choices.join(", "));
        }
        if let [default] = arg.get_default_values() {
            text += &format!(" [default: {}]", default.display());
        }
    }
    let name = short.map_or(arg.to_string(), |short| format!("-{short}, {arg}"));
    page.control("TP", []).text([bold(name)]).text([roman(text)]);
}

/// Indented lines are commands, which must not be filled into a paragraph.
fn push_examples(page: &mut Roff, command: &Command) {
    for paragraph in command.get_after_help().unwrap_or_default().to_string().split("\n\n") {
        page.control("PP", []);
        if paragraph.contains("\n  ") {
            page.control("nf", []).text([roman(paragraph)]).control("fi", []);
        } else {
            page.text([roman(paragraph)]);
        }
    }
}
