//! Explains the letters under the pointer, wherever they are written.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Area, Context, Galley, Id, LayerId, Order, Pos2, Shape},
};

use crate::{
    app::{theme, widgets},
    content::reference::Reference,
    game::GameId,
};

/// The pointer must rest this long on a term.
const SECONDS: f32 = 0.3;

pub fn explain(mut contexts: EguiContexts, mut terms: Local<Vec<(String, String)>>) -> Result {
    if terms.is_empty() {
        for game in GameId::ALL {
            terms.extend(Reference::of(game)?.glossary);
        }
    }
    let ctx = contexts.ctx_mut()?;
    let (pointer, rested) = ctx.input(|input| {
        (
            input.pointer.hover_pos().filter(|_| !input.pointer.any_down()),
            input.pointer.time_since_last_movement(),
        )
    });
    let Some((at, word)) = pointer.and_then(|at| Some((at, word_at(ctx, at)?))) else {
        return Ok(());
    };
    let Some((term, meaning)) = terms.iter().find(|(term, _)| *term == word) else { return Ok(()) };
    if rested < SECONDS {
        ctx.request_repaint();
        return Ok(());
    }
    // Above the pointer, since any other tip is below it.
    let area = Area::new(Id::new(("term", term))).order(Order::Tooltip).interactable(false);
    area.pivot(Align2::LEFT_BOTTOM).fixed_pos(at - egui::vec2(0.0, 12.0)).show(ctx, |ui| {
        theme::card().inner_margin(8).show(ui, |ui| {
            ui.set_max_width(300.0);
            ui.label(widgets::muted(format!("{term}: {meaning}")).color(theme::TEXT));
        });
    });
    Ok(())
}

/// In what has been painted there in this frame.
fn word_at(ctx: &Context, at: Pos2) -> Option<String> {
    let layer = ctx.layer_id_at(at).unwrap_or(LayerId::background());
    ctx.graphics(|painted| {
        painted.get(layer)?.all_entries().filter(|entry| entry.clip_rect.contains(at)).find_map(
            |entry| match &entry.shape {
                Shape::Text(text) if text.visual_bounding_rect().contains(at) => {
                    word_in(&text.galley, at - text.pos.to_vec2())
                }
                _ => None,
            },
        )
    })
}

fn word_in(galley: &Galley, at: Pos2) -> Option<String> {
    let row = galley.rows.iter().find(|row| row.rect().contains(at))?;
    let mut words = row.glyphs.split(|glyph| !glyph.chr.is_alphabetic());
    let x = at.x - row.pos.x;
    let word =
        words.find(|word| word.iter().any(|glyph| (glyph.pos.x..glyph.max_x()).contains(&x)))?;
    Some(word.iter().map(|glyph| glyph.chr).collect())
}
