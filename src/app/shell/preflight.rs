//! Bevy panics without a display or a graphics driver, so both are tried first.

use crate::Error;

const SUBJECT: &str = "cannot open the game";

/// Keep the result until Bevy has its own connection: an X server resets when its last client leaves.
pub fn check() -> Result<impl Sized, Error> {
    #[cfg(not(target_os = "linux"))]
    let display = ();
    #[cfg(target_os = "linux")]
    let display = x11rb::connect(None).map_err(|cause| {
        let advice =
            "Run it on a desktop with X11 or XWayland; `list`, `run` and `replay` need none";
        Error::new(SUBJECT, format!("there is no display ({cause}). {advice}"))
    })?;
    check_driver(SUBJECT).map(|()| display)
}

pub fn check_driver(subject: &str) -> Result<(), Error> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
        .map_err(|_| {
            let advice =
                "It needs Vulkan, Metal or DirectX 12. On Debian, install mesa-vulkan-drivers";
            Error::new(subject, format!("no graphics driver was found. {advice}"))
        })?;
    Ok(())
}
