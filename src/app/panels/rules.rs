//! The Rules window, and the sums that link to it.

use std::fmt::{Debug, Display};

use bevy_egui::egui::{Context, CursorIcon, Response, RichText, ScrollArea, Sense, Ui};

use crate::{
    app::{
        theme,
        widgets::{self, muted, strong},
    },
    content::rulebook::{Rulebook, Topic},
    game::{Sum, capitalised},
};

pub struct RulesWindow {
    book: Rulebook,
    open_at: Option<String>,
}

impl RulesWindow {
    pub fn new(book: Rulebook) -> Self {
        Self { book, open_at: None }
    }

    pub fn open(&mut self) {
        self.open_at = self.book.topics.first().map(|topic| topic.title.clone());
    }

    pub fn show(&mut self, ctx: &Context) {
        let Some(open_at) = &mut self.open_at else { return };
        let height = (ctx.viewport_rect().height() - 220.0).min(600.0);
        let mut closed = false;
        let dismissed = widgets::dialog(ctx, "Rules", 800.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.set_height(height);
                ui.vertical(|ui| {
                    ui.set_width(250.0);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ScrollArea::vertical().id_salt("topics").auto_shrink(false).show(ui, |ui| {
                        for topic in &self.book.topics {
                            ui.selectable_value(open_at, topic.title.clone(), &topic.title);
                        }
                    });
                });
                ui.separator();
                ui.vertical(|ui| {
                    ScrollArea::vertical().id_salt("topic").show(ui, |ui| {
                        self.book.titled(open_at).into_iter().for_each(|topic| page(ui, topic));
                    });
                });
            });
            closed = ui.button("Close").clicked();
        });
        if closed || dismissed {
            self.open_at = None;
        }
    }

    /// Makes the widget explain its topic when it is pointed at.
    pub fn hint(&self, response: Response, title: &str) -> Response {
        match self.book.titled(title) {
            Some(topic) => response.on_hover_ui(|ui| page(ui, topic)),
            None => response,
        }
    }

    pub fn link(&mut self, ui: &mut Ui, title: &str) {
        if ui.link(RichText::new(format!("Why? Rulebook: {title}")).size(12.0)).clicked() {
            self.open_at = Some(title.to_owned());
        }
    }

    /// A line for each term, which explains its rule, and then the total.
    pub fn working<Rule: Copy + Debug + Display>(
        &mut self,
        ui: &mut Ui,
        sum: &Sum<Rule>,
        total: &str,
        unit: &str,
    ) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, &(rule, value)) in sum.terms().iter().enumerate() {
                let value =
                    if index == 0 || value == 0 { value.to_string() } else { format!("{value:+}") };
                let label = widgets::row(
                    ui,
                    muted(capitalised(&rule.to_string())),
                    value.replace('-', "−"),
                );
                let Some(topic) = self.book.explaining(rule) else { continue };
                let label = label.interact(Sense::click()).on_hover_cursor(CursorIcon::Help);
                if label.on_hover_ui(|ui| page(ui, topic)).clicked() {
                    self.open_at = Some(topic.title.clone());
                }
            }
            ui.painter().hline(
                ui.max_rect().x_range(),
                ui.cursor().top() - 1.0,
                (1.0, theme::LINE),
            );
            widgets::row(ui, strong(total), strong(format!("{}{unit}", sum.total())));
        });
    }
}

fn page(ui: &mut Ui, topic: &Topic) {
    ui.label(RichText::new(&topic.title).font(theme::bold(16.0)));
    for (source, text) in &topic.text {
        widgets::caption(ui, &source.to_string());
        ui.label(text);
    }
}
