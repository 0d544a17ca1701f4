// Opening the game on Windows shows no console.
#![cfg_attr(all(windows, feature = "gui"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // A command prints to the console that it was typed in, if there is one.
    #[cfg(all(windows, feature = "gui"))]
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    starboard::main()
}
