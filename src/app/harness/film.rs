//! A battle as a GIF that a chat will take.

use std::{borrow::Cow, ops::RangeInclusive};

use bevy::prelude::UVec2;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::{Rgb, RgbImage};

use super::{
    headless::FRAME_MILLISECONDS,
    studio::{Scene, Studio},
};
use crate::{
    Error,
    app::{
        battle::Opening,
        shell::{presenting::Presenting, settings::Animation},
        theme,
    },
    content::Document,
};

const SCENE: Scene = Scene {
    size: UVec2::new(800, 450),
    layout: Some(Presenting { lines: 36.0, captions: true, diagrams: false }),
    animation: Animation::Fast,
};
/// A longer battle is shown faster.
const MOST_FRAMES: usize = 900;
const MOST_BYTES: usize = 9_900_000;
/// No frame can take more, since a pixel's code has at most 12 bits.
const LARGEST_FRAME: usize = (SCENE.size.x * SCENE.size.y) as usize * 3 / 2 + 4096;
/// The colour that leaves a pixel as it was.
const UNCHANGED: u8 = u8::MAX;
/// In hundredths of a second.
const LAST_FRAME_STAYS: u16 = 250;

/// `progress` is told the share that is done.
pub fn shoot(
    save: &Document,
    rounds: RangeInclusive<u16>,
    progress: &mut dyn FnMut(f32),
) -> Result<Vec<u8>, Error> {
    let opening = || Opening::of_film(save, rounds.clone());
    let (mut rehearsal, mut length) = (Studio::rehearsing(&SCENE, opening()?)?, 1_usize);
    while !rehearsal.is_at_rest() {
        rehearsal.advance(false);
        length += 1;
    }
    drop(rehearsal);
    let (mut studio, stride) = (Studio::drawing(&SCENE, opening()?)?, length.div_ceil(MOST_FRAMES));
    let (frames, unwritten) =
        (length.div_ceil(stride), |cause| Error::new("cannot make the GIF", cause));
    let mut film = Film::new(&studio.shoot()?).map_err(unwritten)?;
    for frame in 1..=frames {
        (1..stride).for_each(|_| studio.advance(false));
        let share = frame as f32 / frames as f32;
        film.add(&studio.shoot()?, share).map_err(unwritten)?;
        progress(share);
    }
    film.finish().map_err(unwritten)
}

/// Every frame has the same colours, so that it need hold only the pixels that have changed.
struct Film {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// The nearest of the palette to each colour of 18 bits, once it has been looked for.
    nearest: Vec<u8>,
    shown: Vec<u8>,
    /// It is written when it is known how long it stays.
    last: Frame<'static>,
}

impl Film {
    fn new(first: &RgbImage) -> Result<Self, EncodingError> {
        // The first frame has no fire and no dice, so shades of their colours are added to its own.
        let inks = [
            theme::TEXT,
            theme::GOLD,
            theme::AMBER,
            theme::LOSS,
            theme::SHIELDS,
            theme::BLUE,
            theme::HULL,
        ];
        let shade = |place: usize| {
            theme::SPACE
                .lerp_to_gamma(inks[place % inks.len()], ((place % 64) as f32 / 48.0).min(1.0))
                .to_array()
        };
        let samples = first.pixels().enumerate().flat_map(|(place, &Rgb([red, green, blue]))| {
            if place % 5 == 0 { shade(place / 5) } else { [red, green, blue, u8::MAX] }
        });
        let palette = NeuQuant::new(3, UNCHANGED.into(), &samples.collect::<Vec<_>>());
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (nearest, shown) = (vec![UNCHANGED; 1 << 18], vec![UNCHANGED; first.len() / 3]);
        let mut film = Self { encoder, palette, nearest, shown, last: Frame::default() };
        film.last = film.changes(first);
        Ok(film)
    }

    fn changes(&mut self, picture: &RgbImage) -> Frame<'static> {
        let change = |(&Rgb([red, green, blue]), shown): (&Rgb<u8>, &mut u8)| {
            let nearest = &mut self.nearest
                [[red, green, blue].iter().fold(0, |key, &part| key << 6 | usize::from(part >> 2))];
            if *nearest == UNCHANGED {
                *nearest = self.palette.index_of(&[red, green, blue, u8::MAX]) as u8;
            }
            if std::mem::replace(shown, *nearest) == *nearest { UNCHANGED } else { *nearest }
        };
        Frame {
            buffer: Cow::Owned(picture.pixels().zip(&mut self.shown).map(change).collect()),
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: FRAME_MILLISECONDS as u16 / 10,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            ..Frame::default()
        }
    }

    /// If the film has had more than that `share` of its bytes, the last frame stays in its place.
    fn add(&mut self, picture: &RgbImage, share: f32) -> Result<(), EncodingError> {
        let allowed = (MOST_BYTES - 3 * LARGEST_FRAME) as f32 * (0.1 + 0.9 * share);
        if self.encoder.get_ref().len() as f32 > allowed && share < 1.0 {
            self.last.delay += FRAME_MILLISECONDS as u16 / 10;
            return Ok(());
        }
        let next = self.changes(picture);
        self.encoder.write_frame(&std::mem::replace(&mut self.last, next))
    }

    fn finish(mut self) -> Result<Vec<u8>, EncodingError> {
        self.last.delay = LAST_FRAME_STAYS;
        self.encoder.write_frame(&self.last)?;
        self.encoder.into_inner()
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn a_film_of_noise_keeps_to_its_size_and_its_length() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut noise = || {
            let mut picture = RgbImage::new(SCENE.size.x, SCENE.size.y);
            rng.fill_bytes(&mut picture);
            picture
        };
        let mut film = Film::new(&noise()).unwrap();
        (1..=40_u8).for_each(|frame| film.add(&noise(), f32::from(frame) / 40.0).unwrap());
        let bytes = film.finish().unwrap();
        assert!((MOST_BYTES / 2..MOST_BYTES).contains(&bytes.len()), "{}", bytes.len());
        let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        let length: u16 = frames.into_iter().map(|frame| frame.unwrap().delay).sum();
        assert_eq!(length, 400 + LAST_FRAME_STAYS);
    }
}
