//! Runs a program to its end, or to a deadline, and keeps what it printed.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Only there to turn a hang into a failure; no test comes near it.
const DEADLINE: Duration = Duration::from_secs(600);

pub struct Finished {
    command: String,
    /// `None` if a signal ended the program.
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn success(self) -> Self {
        self.exited_with(0)
    }

    /// Asserts the exit status of a refusal, which a crash does not have, and returns the diagnostics.
    #[track_caller]
    pub fn failure(self) -> String {
        self.exited_with(1).stderr
    }

    /// Standard output.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    #[track_caller]
    fn exited_with(self, expected: i32) -> Self {
        let Finished { command, code, stderr, .. } = &self;
        assert!(
            *code == Some(expected),
            "{command}\nended with {code:?}, not {expected}\n{stderr}{:.4000}",
            self.text()
        );
        self
    }
}

#[track_caller]
pub fn run(command: &mut Command) -> Finished {
    let (stdout, stderr) = (tempfile::tempfile().unwrap(), tempfile::tempfile().unwrap());
    command.stdin(Stdio::null()).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        if start.elapsed() > DEADLINE {
            child.kill().unwrap();
            break child.wait().unwrap();
        }
        std::thread::sleep(Duration::from_millis(1) + start.elapsed() / 16);
    };
    Finished {
        command: format!("{command:?}"),
        code: status.code(),
        stdout: contents(stdout),
        stderr: String::from_utf8_lossy(&contents(stderr)).into_owned(),
    }
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().unwrap();
    file.read_to_end(&mut bytes).unwrap();
    bytes
}
