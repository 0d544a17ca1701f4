//! How a campaign's stars and planets look on the chart. No rule reads these.

use serde::{Deserialize, Serialize};

/// A star's spectral class, from blue to red.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spectrum {
    O,
    B,
    A,
    F,
    #[default]
    G,
    K,
    M,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Climate {
    Ocean,
    Desert,
    Ice,
    Rock,
    Lava,
    Gas,
}

#[cfg(feature = "gui")]
impl Climate {
    pub const ALL: [Self; 6] =
        [Self::Ocean, Self::Desert, Self::Ice, Self::Rock, Self::Lava, Self::Gas];
}
