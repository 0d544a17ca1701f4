//! Panels that float over the table.

use bevy_egui::egui::{
    Align2, Area, Context, Frame, Id, Margin, Order, Panel, Pos2, Rect, ScrollArea, Stroke, Ui,
    UiBuilder, vec2,
};

use super::Scrolling;
use crate::app::theme;

const MOST_COVERED: f32 = 0.295;
/// A smaller window gives its panels as much room as this one does, since they could not do with less.
const SMALLEST_RATIONED: f32 = 1280.0 * 720.0;

/// One frame's panels.
pub struct Floats {
    pub ctx: Context,
    /// What they cover.
    pub covered: Vec<Rect>,
}

impl Floats {
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), covered: Vec::new() }
    }

    pub fn frame(margin: Margin) -> Frame {
        let edge = Stroke::new(1.0, theme::LINE);
        theme::panel(margin).fill(theme::PANEL.gamma_multiply(0.96)).corner_radius(9).stroke(edge)
    }

    /// The area that further panels may cover, and still leave enough of the window to the table.
    pub fn area_left(&self) -> f32 {
        let window = self.ctx.viewport_rect().area().max(SMALLEST_RATIONED);
        MOST_COVERED * window - self.covered.iter().map(Rect::area).sum::<f32>()
    }

    /// The area that a panel had in the last frame that showed it.
    pub fn last_area_of(&self, name: &str) -> f32 {
        self.ctx.memory(|memory| memory.area_rect(Id::new(name))).map_or(0.0, |rect| rect.area())
    }

    /// What the last one covers.
    pub fn last(&self) -> Rect {
        self.covered.last().copied().unwrap_or(Rect::ZERO)
    }

    /// With that corner of it at that point. It is as large as its contents.
    pub fn show<T>(
        &mut self,
        name: &str,
        (corner, at): (Align2, Pos2),
        frame: Frame,
        contents: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        let area = Area::new(Id::new(name)).order(Order::Background).pivot(corner).fixed_pos(at);
        let size = || {
            self.ctx
                .memory(|memory| memory.area_rect(Id::new(name)))
                .map(|rect| rect.size().round())
        };
        let before = size();
        let shown =
            area.constrain(false).fade_in(false).show(&self.ctx, |ui| frame.show(ui, contents));
        // egui places it by the size that it had in the last frame.
        if corner != Align2::LEFT_TOP && size() != before {
            self.ctx.request_repaint();
        }
        self.covered.push(shown.inner.response.rect);
        shown.inner.inner
    }

    /// It fills `rect`, and cuts off what does not fit.
    pub fn filling<T>(
        &mut self,
        name: &str,
        rect: Rect,
        frame: Frame,
        contents: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        self.show(name, (Align2::LEFT_TOP, rect.min), frame, |ui| {
            let inner = rect - frame.total_margin();
            ui.advance_cursor_after_rect(inner);
            let mut ui = ui.new_child(UiBuilder::new().max_rect(inner));
            ui.shrink_clip_rect(rect);
            contents(&mut ui)
        })
    }

    /// From the top of `room`, and only as far down as its contents need. They may have a
    /// [`foot`] and a [`body`].
    pub fn fitting<T>(
        &mut self,
        name: &str,
        room: Rect,
        frame: Frame,
        contents: impl FnOnce(&mut Ui) -> T,
    ) -> T {
        let id = Id::new((name, "height"));
        let height = self.ctx.data(|data| data.get_temp(id)).unwrap_or(f32::MAX).min(room.height());
        let rect = Rect::from_min_size(room.min, vec2(room.width(), height));
        let (inner, unused) = self.filling(name, rect, frame, |ui| {
            (contents(ui), ui.available_rect_before_wrap().height())
        });
        let Overflow(overflow) =
            self.ctx.data_mut(|data| data.remove_temp(Id::NULL)).unwrap_or_default();
        let cut_off = self.ctx.data_mut(|data| data.remove_temp::<FootCutOff>(Id::NULL));
        let overflow = if cut_off.is_some() { room.height() } else { overflow };
        let wanted = (height + if overflow > 0.5 { overflow + 1.0 } else { 1.0 - unused })
            .ceil()
            .min(room.height());
        if wanted > height && overflow > 0.5 || wanted < height - 2.0 {
            self.ctx.data_mut(|data| data.insert_temp(id, wanted));
            self.ctx.request_repaint();
        }
        inner
    }
}

/// By how much a body is too tall for its panel.
#[derive(Clone, Default)]
struct Overflow(f32);

#[derive(Clone, Default)]
struct FootCutOff;

/// The part of a floating panel that stays in sight below its [`body`].
pub fn foot<T>(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let room = ui.available_height();
    let measured = |ui: &mut Ui| (contents(ui), ui.min_rect().height());
    let (inner, height) = panel.frame(Frame::NONE).show(ui, measured).inner;
    // egui clips a panel that is too tall, and then gives its place to the body.
    if height > room {
        ui.data_mut(|data| data.insert_temp(Id::NULL, FootCutOff));
    }
    inner
}

/// The part of a floating panel that scrolls, once the panel can grow no further.
pub fn body<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    // The panel's fold button lies at the top of the scroll bar's column, where no text passes.
    let room = ui.available_rect_before_wrap();
    let shown = ScrollArea::vertical()
        .scroll_bar_rect(room.with_min_y((room.top() + 18.0).min(room.bottom())))
        .auto_shrink([false, true])
        .min_scrolled_height(0.0)
        .reaching(ui, contents);
    // With no room at all, what lies below it is probably cut off too, by more than can be told.
    let squeezed =
        if shown.inner_rect.height() < 1.0 { ui.ctx().viewport_rect().height() } else { 0.0 };
    let overflow = Overflow(shown.content_size.y - shown.inner_rect.height() + squeezed);
    ui.data_mut(|data| data.insert_temp(Id::NULL, overflow));
    shown.inner
}
