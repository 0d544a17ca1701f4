//! One palette and one typeface.

use std::sync::Arc;

use bevy::prelude::Color;
use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, vec2,
};

use crate::game::Side;

pub const SPACE: Color32 = Color32::from_rgb(10, 14, 23);
pub const PANEL: Color32 = Color32::from_rgb(18, 25, 39);
pub const CARD: Color32 = Color32::from_rgb(27, 37, 56);
pub const LINE: Color32 = Color32::from_rgb(44, 57, 82);
pub const TEXT: Color32 = Color32::from_rgb(232, 237, 245);
pub const MUTED: Color32 = Color32::from_rgb(150, 162, 183);
pub const BLUE: Color32 = Color32::from_rgb(86, 180, 233);
pub const AMBER: Color32 = Color32::from_rgb(242, 154, 56);
/// Whatever concerns an attack or a warning.
pub const GOLD: Color32 = Color32::from_rgb(245, 213, 107);
pub const RED: Color32 = Color32::from_rgb(190, 48, 58);
/// What has just been lost from a bar.
pub const LOSS: Color32 = Color32::from_rgb(255, 110, 100);
pub const SHIELDS: Color32 = Color32::from_rgb(111, 227, 225);
pub const ARMOR: Color32 = Color32::from_rgb(184, 192, 207);
pub const HULL: Color32 = Color32::from_rgb(143, 214, 148);

const BOLD: &str = "bold";

pub fn side_colour(side: Side) -> Color32 {
    [BLUE, AMBER][side.index()]
}

/// Sides differ in shape as well as colour.
pub fn side_mark(side: Side) -> char {
    ['▲', '◆'][side.index()]
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn for_sprites(colour: Color32) -> Color {
    Color::srgb_u8(colour.r(), colour.g(), colour.b())
}

pub fn panel(margin: Margin) -> Frame {
    Frame::new().fill(PANEL).inner_margin(margin)
}

/// For what floats over the table or the stars.
pub fn card() -> Frame {
    panel(Margin::same(22)).corner_radius(10).stroke(Stroke::new(1.0, LINE))
}

/// Takes the bytes of the two font files.
pub fn install(ctx: &egui::Context, regular: Vec<u8>, semibold: Vec<u8>) {
    let mut fonts = FontDefinitions::default();
    // To keep its download small, a browser has only those of egui's typefaces that the game uses.
    #[cfg(browser)]
    for (name, bytes, family) in [
        ("Hack", epaint_default_fonts::HACK_REGULAR, FontFamily::Monospace),
        ("icons", epaint_default_fonts::EMOJI_ICON, FontFamily::Proportional),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces =
        [("regular", regular, FontFamily::Proportional), (BOLD, semibold, bold(0.0).family)];
    for (name, bytes, family) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_owned(bytes)));
        fonts
            .families
            .insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // The first frame after a rest has the time of the last before it, so a press that wakes
        // the window seems to have been held for all of the rest.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    ctx.all_styles_mut(style);
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, regular(14.0)),
        (TextStyle::Button, regular(14.0)),
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Heading, bold(21.0)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(12.0, 6.0);
    style.spacing.tooltip_width = 380.0;
    style.spacing.icon_width = 17.0;
    style.spacing.icon_width_inner = 10.0;
    style.spacing.icon_spacing = 8.0;
    style.spacing.menu_margin = Margin::same(10);
    style.spacing.window_margin = Margin::same(16);
    style.spacing.scroll.dormant_handle_opacity = 0.4;
    style.spacing.scroll.floating_allocated_width = 8.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = SPACE;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_shadow = Shadow::NONE;
    visuals.popup_shadow = Shadow::NONE;
    visuals.window_corner_radius = 10.into();
    visuals.hyperlink_color = BLUE;
    visuals.weak_text_color = Some(MUTED);
    visuals.selection.bg_fill = BLUE.gamma_multiply(0.4);
    visuals.selection.stroke = Stroke::new(1.0, TEXT);
    // A blinking caret would keep the window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, CARD, LINE),
        (&mut widgets.hovered, LINE, MUTED),
        (&mut widgets.active, LINE, BLUE),
        (&mut widgets.open, CARD, LINE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        widget.corner_radius = 6.into();
        widget.expansion = 0.0;
    }
}
