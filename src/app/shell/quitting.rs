//! Takes over the system's own ways of ending the game: Ctrl+C in its terminal, and macOS's menu.

use bevy::{
    app::{TerminalCtrlCHandlerPlugin, ctrlc},
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::Error;

/// The status of a program that Ctrl+C has ended.
pub const INTERRUPTED: u8 = 130;

/// For the real window alone, since there is one handler and one menu in a process.
pub fn take_over(app: &mut App) -> Result<(), Error> {
    // Bevy's own handler leaves an idle window asleep.
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let interrupt = move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    };
    ctrlc::set_handler(interrupt).map_err(|cause| Error::new("cannot listen for Ctrl+C", cause))?;
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
    #[cfg(target_os = "macos")]
    app.add_systems(Startup, remove_quit_from_the_menu);
    Ok(())
}

/// winit's Quit ends the process with no warning. Without it, Cmd+Q reaches the window.
#[cfg(target_os = "macos")]
fn remove_quit_from_the_menu(_on_main_thread: bevy::ecs::system::NonSendMarker) {
    let remove = || {
        let program =
            objc2_app_kit::NSApplication::sharedApplication(objc2::MainThreadMarker::new()?);
        let menu = program.mainMenu()?.itemAtIndex(0)?.submenu()?;
        let mut items = (0..menu.numberOfItems()).filter_map(|place| menu.itemAtIndex(place));
        let quit = items.find(|item| item.action() == Some(objc2::sel!(terminate:)))?;
        menu.removeItem(&quit);
        Some(())
    };
    remove();
}
