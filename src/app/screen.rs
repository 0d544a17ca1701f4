//! Which screen is shown.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Menu,
    SetUp,
    Load,
    Online,
    Learn,
    Lab,
    QuickBattle,
    Workshop,
    Battle,
}

/// Each screen's egui system.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ScreenSystems;
