use serde::Serialize;

/// The value, for any format to write. Without this, each format compiles its own writing of every
/// type, which lengthens the build and swells the web download.
pub fn erased(value: &impl Serialize) -> &dyn erased_serde::Serialize {
    value
}
