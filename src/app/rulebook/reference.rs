//! The rulebook's first two pages.

use bevy_egui::egui::{Grid, Label, RichText, Ui};

use crate::{
    app::{theme, widgets},
    content::reference::Reference,
};

pub const PAGES: [(&str, fn(&mut Ui, &Reference)); 2] =
    [("Quick reference", summary), ("Glossary", glossary)];

fn summary(ui: &mut Ui, reference: &Reference) {
    let (left, right) = reference.parts.split_at(reference.parts.len().div_ceil(2));
    widgets::halves(ui, |columns| {
        for (ui, parts) in columns.iter_mut().zip([left, right]) {
            ui.spacing_mut().item_spacing.y = 5.0;
            for (heading, lines) in parts {
                widgets::caption(ui, heading);
                lines.iter().for_each(|line| drop(ui.label(RichText::new(line).size(13.0))));
            }
        }
    });
}

fn glossary(ui: &mut Ui, reference: &Reference) {
    ui.label(widgets::muted("Point at any of these on the screen, and it is explained there."));
    Grid::new("glossary").num_columns(2).spacing([16.0, 8.0]).show(ui, |ui| {
        for (term, meaning) in &reference.glossary {
            ui.label(widgets::strong(term).color(theme::GOLD));
            ui.add(Label::new(meaning).wrap());
            ui.end_row();
        }
    });
}
