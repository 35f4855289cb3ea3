//! Starting and stopping a solution with its children, on Windows.

use std::io;
use std::process::{Child, Command, Stdio};

/// Ctrl-C already reaches every process of the console.
pub fn supervise() -> io::Result<()> {
    Ok(())
}

pub fn start(command: &mut Command) -> io::Result<Child> {
    command.spawn()
}

/// Says whether any process was still there to stop. Only a running program's children can be found.
pub fn stop(child: &mut Child) -> bool {
    if let Ok(Some(_)) = child.try_wait() {
        return false;
    }
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &child.id().to_string()])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    let _ = child.kill();
    let _ = child.wait();
    true
}
