//! Hints, sums and sentences that lead to the rulebook.

use std::fmt::{Debug, Display};

use bevy_egui::egui::{
    Align2, Area, CursorIcon, Frame, Label, Order, Response, RichText, Sense, Stroke, TextFormat,
    Tooltip, Ui, text::LayoutJob, vec2,
};

use super::{Place, RulesWindow, page};
use crate::{
    app::{
        theme,
        widgets::{self, muted, strong},
    },
    content::rulebook::Topic,
    game::{Citation, Line, Sum, capitalised, with_minus},
};

/// The top bar and the prompt lie above this.
const BELOW_THE_PROMPT: f32 = 112.0;

/// A page is too tall for egui's own placing, which would put it over the prompt's buttons.
fn hint(response: &Response, topic: &Topic) {
    if !Tooltip::should_show_tooltip(response, false) {
        return;
    }
    let (ctx, widget) = (&response.ctx, response.rect);
    let window = ctx.viewport_rect();
    let (pivot, at) = match widget.center().x > window.center().x {
        true => (Align2::RIGHT_TOP, widget.left_top() - vec2(20.0, 0.0)),
        false => (Align2::LEFT_TOP, widget.right_top() + vec2(20.0, 0.0)),
    };
    let area = Area::new(response.id.with("rule")).order(Order::Tooltip).interactable(false);
    let area = area
        .pivot(pivot)
        .fixed_pos(at)
        .constrain_to(window.shrink(8.0).with_min_y(BELOW_THE_PROMPT));
    area.default_width(ctx.global_style().spacing.tooltip_width)
        .show(ctx, |ui| Frame::popup(ui.style()).show(ui, |ui| page(ui, topic)));
}

impl RulesWindow {
    /// Makes the widget explain its topic when it is pointed at.
    pub fn hint(&self, response: Response, title: &str) -> Response {
        if let Some(topic) = self.book.titled(title) {
            hint(&response, topic);
        }
        response
    }

    pub fn link(&mut self, ui: &mut Ui, title: &str) {
        if ui.link(RichText::new(format!("Why? Rulebook: {title}")).size(12.0)).clicked() {
            self.open_at = Some(Place::of(title));
        }
    }

    /// As [`Self::working`], for a roll whose die is still to come.
    pub fn modifiers<Rule: Copy + Debug + Display>(
        &mut self,
        ui: &mut Ui,
        roll: &Sum<Rule>,
        total: &str,
    ) {
        self.lines(ui, roll.modifiers().collect(), total, "");
    }

    /// A line for each term, which explains its rule, and then the total.
    pub fn working<Rule: Copy + Debug + Display>(
        &mut self,
        ui: &mut Ui,
        sum: &Sum<Rule>,
        total: &str,
        unit: &str,
    ) {
        self.lines(ui, sum.lines(), total, unit);
    }

    fn lines<Rule: Debug>(&mut self, ui: &mut Ui, lines: Vec<Line<Rule>>, total: &str, unit: &str) {
        let sum: i32 = lines.iter().map(|line| line.value).sum();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, Line { rule, value, label }) in lines.into_iter().enumerate() {
                let value =
                    if index == 0 || value == 0 { value.to_string() } else { format!("{value:+}") };
                let label = widgets::row(ui, muted(capitalised(&label)), with_minus(value));
                let Some(topic) = self.book.explaining(&format!("{rule:?}")) else { continue };
                let label = label.interact(Sense::click()).on_hover_cursor(CursorIcon::Help);
                if label.on_hover_ui(|ui| page(ui, topic)).clicked() {
                    self.open_at = Some(Place::of(&topic.title));
                }
            }
            ui.painter().hline(
                ui.max_rect().x_range(),
                ui.cursor().top() - 1.0,
                (1.0, theme::LINE),
            );
            widgets::row(ui, strong(total), strong(with_minus(sum) + unit));
        });
    }

    /// Small print that spells out these modifiers.
    pub fn small_print(
        &mut self,
        ui: &mut Ui,
        text: &str,
        citations: impl Iterator<Item = Citation>,
    ) {
        let format = TextFormat::simple(theme::regular(12.0), theme::MUTED);
        self.cited(ui, LayoutJob::default(), text, &citations.collect::<Vec<_>>(), &format);
    }

    /// Shows `text` after whatever `job` holds, with each cited modifier a link to its topic.
    pub fn cited(
        &mut self,
        ui: &mut Ui,
        mut job: LayoutJob,
        mut text: &str,
        citations: &[Citation],
        format: &TextFormat,
    ) -> Response {
        let mut links = Vec::new();
        for Citation { words, rule } in citations {
            let (Some((before, after)), Some(topic)) =
                (text.split_once(words), self.book.explaining(rule))
            else {
                continue;
            };
            job.append(before, 0.0, format.clone());
            let start = job.text.chars().count();
            job.append(
                words,
                0.0,
                TextFormat { underline: Stroke::new(1.0, theme::BLUE), ..format.clone() },
            );
            links.push((start..=start + words.chars().count(), topic));
            text = after;
        }
        job.append(text, 0.0, format.clone());
        let sense = if links.is_empty() { Sense::hover() } else { Sense::CLICK };
        let (corner, galley, response) = Label::new(job).wrap().sense(sense).layout_in_ui(ui);
        let letter = response
            .hover_pos()
            .map(|pointer| usize::from(galley.cursor_from_pos(pointer - corner).index));
        ui.painter().galley(corner, galley, format.color);
        let Some((_, topic)) =
            letter.and_then(|letter| links.iter().find(|(letters, _)| letters.contains(&letter)))
        else {
            return response;
        };
        if response.clicked() {
            self.open_at = Some(Place::of(&topic.title));
        }
        hint(&response, topic);
        response.on_hover_cursor(CursorIcon::Help)
    }
}
