//! A class's `silhouette`: a faction's style, the name of one of our hulls, or the player's own PNG as a data URI.

use std::{io::Cursor, path::Path, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{ImageFormat, ImageReader, ImageResult, Limits, RgbaImage, imageops};

use super::{
    hulls::{Faction, NAMED},
    problem::FileProblem,
};
use crate::{Error, game::SetupError};

const PREFIX: &str = "data:image/png;base64,";
/// A picture is stored this many pixels square.
pub const SIZE: u32 = 128;
const LARGEST_IMPORT: u32 = 8192;

/// The factions' styles, and then the hulls that have names.
fn drawings() -> impl Iterator<Item = &'static str> {
    Faction::ALL.map(Faction::key).into_iter().chain(NAMED.iter().map(|named| named.0))
}

#[cfg(feature = "gui")]
pub fn is_picture(silhouette: &str) -> bool {
    silhouette.starts_with(PREFIX)
}

#[derive(Debug, thiserror::Error)]
pub enum BadPicture {
    #[error(transparent)]
    Encoding(#[from] base64::DecodeError),
    #[error(transparent)]
    Image(#[from] image::ImageError),
}

/// The picture that it holds, unless it names a drawing.
pub fn picture(silhouette: &str) -> Option<Result<RgbaImage, BadPicture>> {
    let read = |encoded| {
        let bytes = Cursor::new(STANDARD.decode(encoded)?);
        Ok(decode(ImageReader::with_format(bytes, ImageFormat::Png), SIZE)?)
    };
    silhouette.strip_prefix(PREFIX).map(read)
}

pub(super) fn check(silhouette: &str) -> Result<(), SetupError> {
    let error = match picture(silhouette) {
        Some(Err(cause)) => SetupError::new(FileProblem::BadPicture(cause)),
        None if !silhouette.is_empty() && drawings().all(|name| name != silhouette) => {
            let shortened: String = silhouette.chars().take(60).collect();
            SetupError::unknown("silhouette", &shortened, drawings())
        }
        _ => return Ok(()),
    };
    Err(error.at("silhouette"))
}

/// The PNG in that file, scaled to fit a counter.
pub fn import(path: &Path) -> Result<Arc<str>, Error> {
    let convert = || -> ImageResult<Vec<u8>> {
        let mut reader = ImageReader::new(std::io::BufReader::new(crate::disk::open(path)?));
        reader.set_format(ImageFormat::Png);
        let picture = image::DynamicImage::from(decode(reader, LARGEST_IMPORT)?);
        let fitted = picture.resize(SIZE, SIZE, imageops::FilterType::Triangle);
        let (mut square, mut png) = (RgbaImage::new(SIZE, SIZE), Cursor::new(Vec::new()));
        let [left, top] = [fitted.width(), fitted.height()].map(|used| i64::from(SIZE - used) / 2);
        imageops::replace(&mut square, &fitted, left, top);
        square.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    };
    let png = convert().map_err(|cause| {
        let wanted = format!("it must be a PNG of at most {LARGEST_IMPORT} pixels each way");
        Error::new(path.display(), format!("{wanted} ({cause})"))
    })?;
    Ok(format!("{PREFIX}{}", STANDARD.encode(png)).into())
}

fn decode(
    mut reader: ImageReader<impl std::io::BufRead + std::io::Seek>,
    largest: u32,
) -> ImageResult<RgbaImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(largest), Some(largest));
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}
