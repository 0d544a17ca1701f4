//! A lesson on paper: each step's picture, over its caption.

use image::{DynamicImage, RgbImage, imageops};
use krilla::{
    Document,
    geom::{Size, Transform},
    image::Image,
    metadata::Metadata,
};

use super::{
    Unprintable,
    pdf::{COLUMN, GAP, MARGIN, PAGE, TOP, head, page_settings},
    typeface::Typeface,
};

const TEXT_SIZE: f32 = 8.0;
const LINE: f32 = 9.8;
/// The share of a picture, from its foot, that holds its diagram.
const DIAGRAM: f32 = 0.54;

struct Cell<'a> {
    corner: (f32, f32),
    picture: &'a RgbImage,
    lines: Vec<String>,
}

/// On the page, of that `share` of it.
fn height(picture: &RgbImage, share: f32) -> f32 {
    COLUMN * share * picture.height() as f32 / picture.width() as f32
}

fn pages<'a>(steps: &'a [(RgbImage, String)], share: f32, face: &Typeface) -> Vec<Vec<Cell<'a>>> {
    let (mut pages, mut page, mut y) = (Vec::new(), Vec::new(), TOP);
    for (row, first) in steps.chunks(2).zip((1..).step_by(2)) {
        let lines = |((_, caption), number): (&(_, String), usize)| {
            face.wrapped(&format!("{number}. {caption}"), TEXT_SIZE, COLUMN)
        };
        let captions: Vec<_> = row.iter().zip(first..).map(lines).collect();
        let tall = height(&row[0].0, share)
            + LINE * captions.iter().map(Vec::len).max().unwrap_or(0) as f32;
        if y + tall > PAGE.1 - MARGIN && !page.is_empty() {
            pages.push(std::mem::take(&mut page));
            y = TOP;
        }
        for (((picture, _), lines), x) in
            row.iter().zip(captions).zip([MARGIN, MARGIN + COLUMN + GAP])
        {
            page.push(Cell { corner: (x, y), picture, lines });
        }
        y += tall + GAP;
    }
    pages.push(page);
    pages
}

/// That `share` of it from its foot, light where it was dark, since black space would soak the paper.
fn for_print(picture: &RgbImage, share: f32) -> Image {
    let kept = (picture.height() as f32 * share) as u32;
    let mut part =
        imageops::crop_imm(picture, 0, picture.height() - kept, picture.width(), kept).to_image();
    imageops::invert(&mut part);
    let pixels = DynamicImage::from(part).huerotate(180).into_rgba8();
    Image::from_rgba8(pixels.into_raw(), picture.width(), kept)
}

/// A lesson that would take more than two pages keeps only its diagrams.
pub fn write(title: &str, steps: &[(RgbImage, String)]) -> Result<Vec<u8>, Unprintable> {
    let (regular, bold) = Typeface::both()?;
    let share = if pages(steps, 1.0, &regular).len() > 2 { DIAGRAM } else { 1.0 };
    let (pages, mut document) = (pages(steps, share, &regular), Document::new());
    document.set_metadata(Metadata::new().title(title.to_owned()));
    for (cells, number) in pages.iter().zip(1..) {
        let mut page = document.start_page_with(page_settings()?);
        let surface = &mut page.surface();
        head(surface, (&regular, &bold), title, [number, pages.len()]);
        for &Cell { corner: (x, y), picture, ref lines } in cells {
            let size = Size::from_wh(COLUMN, height(picture, share)).ok_or(Unprintable::NoSize)?;
            surface.push_transform(&Transform::from_translate(x, y));
            surface.draw_image(for_print(picture, share), size);
            surface.pop();
            for (line, number) in lines.iter().zip(1_u16..) {
                regular.write(
                    surface,
                    (x, y + size.height() + LINE * f32::from(number)),
                    TEXT_SIZE,
                    COLUMN,
                    line,
                );
            }
        }
    }
    Ok(document.finish()?)
}
