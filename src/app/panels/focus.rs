//! A ring around the control that the keyboard has reached.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{Id, LayerId, Order, StrokeKind},
};

use crate::app::theme;

pub fn ring(mut contexts: EguiContexts) -> Result {
    let ctx = contexts.ctx_mut()?;
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| !ctx.text_edit_focused());
    if let Some(control) = focused.and_then(|id| ctx.read_response(id)) {
        let painter = ctx.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus")));
        painter.rect_stroke(
            control.interact_rect.expand(1.0),
            7.0,
            (2.0, theme::TEXT),
            StrokeKind::Outside,
        );
    }
    Ok(())
}
