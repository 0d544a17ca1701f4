//! What a printed record sheet holds.

/// The sheet of one ship, or of a commander or a wing.
#[derive(Default)]
pub struct Card {
    pub title: String,
    /// To the right of the title.
    pub note: String,
    pub lines: Vec<Line>,
    /// Whose it is.
    pub seat: Option<super::Seat>,
    /// The class whose hull stands for it.
    pub class: Option<String>,
    /// Where it starts, or what it is part of.
    pub start: Option<String>,
}

pub enum Line {
    Text(String),
    /// Boxes to cross off, of which `lost` already are. Half a box has one stroke.
    Boxes {
        label: String,
        boxes: u16,
        lost: f32,
    },
}

impl Line {
    pub fn boxes(label: impl Into<String>, boxes: impl Into<u16>, lost: impl Into<f32>) -> Self {
        Self::Boxes { label: label.into(), boxes: boxes.into(), lost: lost.into() }
    }

    pub fn facts(facts: impl IntoIterator<Item = String>) -> Self {
        Self::Text(facts.into_iter().collect::<Vec<_>>().join("  ·  "))
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Boxes { label, boxes, .. } => write!(f, "{label}: {boxes}"),
        }
    }
}
