//! Measuring and writing text on a page.

use krilla::{
    geom::Point,
    paint::Fill,
    surface::Surface,
    text::{Font, TextDirection},
};
use rustybuzz::Face;

use super::Unprintable;
use crate::content::ASSETS;

pub struct Typeface {
    font: Font,
    face: Face<'static>,
}

impl Typeface {
    /// The regular and the bold.
    pub fn both() -> Result<(Self, Self), Unprintable> {
        Self::named("Regular").zip(Self::named("SemiBold")).ok_or(Unprintable::NoFont)
    }

    fn named(name: &str) -> Option<Self> {
        let bytes = ASSETS.get_file(format!("fonts/Inter-{name}.otf"))?.contents();
        Some(Self { font: Font::new(bytes.into(), 0)?, face: Face::from_slice(bytes, 0)? })
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        let advance =
            |letter| self.face.glyph_hor_advance(self.face.glyph_index(letter).unwrap_or_default());
        text.chars().filter_map(advance).map(f32::from).sum::<f32>() * size
            / self.font.units_per_em()
    }

    /// On one line, and cut short if it is wider than `room`.
    fn fitted(&self, text: &str, size: f32, room: f32) -> String {
        let mut fitted = String::new();
        for letter in text.chars() {
            fitted.push(if letter.is_control() { ' ' } else { letter });
            if self.width(&fitted, size) > room {
                fitted.pop();
                fitted.pop();
                return fitted + "…";
            }
        }
        fitted
    }

    pub fn wrapped(&self, text: &str, size: f32, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), size) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    pub fn write(
        &self,
        surface: &mut Surface,
        (x, y): (f32, f32),
        size: f32,
        room: f32,
        text: &str,
    ) {
        surface.set_fill(Some(Fill::default()));
        surface.set_stroke(None);
        let text = self.fitted(text, size, room);
        surface.draw_text(
            Point::from_xy(x, y),
            self.font.clone(),
            size,
            &text,
            false,
            TextDirection::Auto,
        );
    }

    /// With its middle at `x`.
    pub fn write_centred(
        &self,
        surface: &mut Surface,
        (x, y): (f32, f32),
        size: f32,
        room: f32,
        text: &str,
    ) {
        let width = self.width(&self.fitted(text, size, room), size);
        self.write(surface, (x - width / 2.0, y), size, room, text);
    }

    /// Ending at `right`. Returns its width.
    pub fn write_right(
        &self,
        surface: &mut Surface,
        (right, y): (f32, f32),
        size: f32,
        room: f32,
        text: &str,
    ) -> f32 {
        let width = self.width(&self.fitted(text, size, room), size);
        self.write(surface, (right - width, y), size, room, text);
        width
    }
}
