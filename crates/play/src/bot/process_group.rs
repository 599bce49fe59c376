//! A shell command and every process that it starts, which are ended together.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// The time that a program has to end by itself once its input is closed.
pub(super) const GRACE: Duration = Duration::from_secs(1);

const POLL: Duration = Duration::from_millis(2);

pub(super) struct ProcessGroup {
    /// The shell that runs the command, with all three of its streams piped.
    pub child: Child,
    /// The leader of the process group. It kills the group when its own input ends, which happens
    /// only if fleetgen dies before killing the group itself.
    #[cfg(unix)]
    guard: Child,
}

fn piped(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

impl ProcessGroup {
    /// Waits a moment for the command to end, and then kills whatever is left of it.
    pub fn end(mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && started.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        self.kill_others();
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn start(command: &str) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let shell = |command: &str, group: u32| {
            piped(Command::new("/bin/sh").args(["-c", "--", command]).process_group(group as i32))
        };
        let guard = shell("read -r line; sleep 1; kill -s KILL 0", 0)?;
        Ok(Self { child: shell(command, guard.id())?, guard })
    }

    /// The guard has not been waited for, so its process ID cannot yet belong to another group.
    fn kill_others(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        let _ = self.guard.wait();
    }
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn start(command: &str) -> io::Result<Self> {
        use std::os::windows::process::CommandExt;
        Ok(Self { child: piped(Command::new("cmd").arg("/C").raw_arg(command))? })
    }

    fn kill_others(&mut self) {
        let number = self.child.id().to_string();
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &number]).output();
    }
}
