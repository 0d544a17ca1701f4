//! The built program, used as people use it. One test binary, since each links the engine.

mod command_line;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod desktop;
mod format_1;
#[cfg(feature = "online")]
mod online;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod pictures;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod session;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
#[cfg(unix)]
mod writing;

use std::{
    path::Path,
    process::{Command, Output},
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_starboard");

/// Runs the program in `folder`, with no display.
fn starboard(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env("XDG_DATA_HOME", folder)
        .output()
        .unwrap()
}

fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    let output = starboard(folder, &format!("{arguments} --json"));
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What a run that must fail, and must not panic, says about why.
fn complaint(output: Output) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{:?}: {message}", output.status);
    assert!(output.stdout.is_empty());
    message
}
