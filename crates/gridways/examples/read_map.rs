//! Prints the size of a map of any format: `cargo run --example read_map -- FILE`.

use std::process::ExitCode;

use gridways::{MapReader, Meaning};

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: read_map FILE");
        return ExitCode::FAILURE;
    };
    match MapReader::new().meaning(Meaning::Any).read(path) {
        Ok(map) => {
            map.notes().iter().for_each(|note| eprintln!("note: {note}"));
            println!("{}x{}", map.grid().rows(), map.grid().cols());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
