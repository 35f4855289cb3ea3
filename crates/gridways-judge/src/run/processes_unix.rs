//! Starting and stopping a solution with all its children, as one process group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// The group of the solution that is running. Whoever starts or stops one holds the lock.
fn running() -> MutexGuard<'static, Option<Pid>> {
    static GROUP: Mutex<Option<Pid>> = Mutex::new(None);
    GROUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A group of its own does not hear the terminal's Ctrl-C, so this process must pass it on.
pub fn supervise() -> io::Result<()> {
    #[cfg(target_os = "linux")]
    super::strays::adopt();
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // Held to the end, so that nothing new starts and no verdict is given on a killed run.
        let mut running = running();
        kill_group(&mut running);
        kill_strays();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

pub fn start(command: &mut Command) -> io::Result<Child> {
    let mut running = running();
    let child = command.process_group(0).spawn()?;
    *running = Some(Pid::from_child(&child));
    Ok(child)
}

/// Says whether any process was still there to stop.
pub fn stop(child: &mut Child) -> bool {
    let mut running = running();
    let in_group = kill_group(&mut running);
    // The program itself may have moved to another group.
    let _ = child.kill();
    let _ = child.wait();
    in_group | kill_strays()
}

fn kill_group(running: &mut Option<Pid>) -> bool {
    running.take().is_some_and(|group| kill_process_group(group, Signal::KILL).is_ok())
}

fn kill_strays() -> bool {
    #[cfg(target_os = "linux")]
    return super::strays::kill();
    #[cfg(not(target_os = "linux"))]
    false
}
