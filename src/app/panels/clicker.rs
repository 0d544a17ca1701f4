//! A presenter's clicker, which sends Page Up and Page Down.

use bevy_egui::egui::{Key, Modifiers, Ui};

use crate::app::widgets;

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Back,
    On,
}

impl Turn {
    /// With no buttons on show, their keys work too.
    pub fn pressed(ui: &Ui, buttonless: bool) -> Option<Self> {
        let keys = [
            (Key::PageUp, Self::Back),
            (Key::PageDown, Self::On),
            (Key::Backspace, Self::Back),
            (Key::Space, Self::On),
        ];
        let mut keys = keys.into_iter().take(if buttonless { 4 } else { 2 });
        keys.find(|&(key, _)| widgets::pressed(ui, Modifiers::NONE, key)).map(|(_, turn)| turn)
    }

    /// The place that it leads to, among so many.
    pub fn from(self, place: usize, all: usize) -> Option<usize> {
        match self {
            Self::Back => place.checked_sub(1),
            Self::On => Some(place + 1).filter(|&next| next < all),
        }
    }
}
