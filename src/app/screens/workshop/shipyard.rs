//! The shipyard: a design, its bill and its silhouette.

use std::sync::Arc;

use bevy_egui::egui::{Align, Label, Layout, Panel, RichText, Sense, StrokeKind, Ui, vec2};

use super::{
    open_editor::{AnyEditor, FileEditor, OpenEditor, Request, Tools},
    pictures,
};
use crate::{
    Error,
    app::{
        art::Look,
        screens::lab::{AnyExperiment, Experiment},
        tabletop::Buildable,
        theme,
        widgets::{self, forms, muted},
    },
    content::{
        Document, Kind,
        hulls::{Faction, Figures, NAMED},
        writing,
    },
    game::{Bill, ClassParts, GameId, Named, Side, figure},
    workshop::{
        files::{self, Design},
        skirmish,
    },
};

const TRIAL_BATTLES: u64 = 1000;

struct Shipyard<R: Buildable> {
    blank: R::Setup,
    library: Vec<R::Class>,
}

pub fn open<R: Buildable>(file: Option<&Document>) -> Result<Box<dyn AnyEditor>, Error> {
    let design = file.map_or_else(|| Ok(Design::of(R::new_class())), Document::parse)?;
    Ok(OpenEditor::open(
        Shipyard::<R> { blank: files::blank::<R>()?, library: R::library()? },
        design,
    ))
}

impl<R: Buildable> FileEditor for Shipyard<R> {
    type Draft = Design<R>;

    const KIND: Kind = Kind::Design;
    const RULESET: GameId = R::GAME;
    const NAME: &str = "Shipyard";

    fn title(design: &Design<R>) -> String {
        design.design.name().to_owned()
    }

    fn retitle(design: &mut Design<R>, title: &str) {
        design.design.rename(title);
    }

    fn text(design: &Design<R>) -> String {
        writing::file(Self::KIND.noun(), design)
    }

    fn check(&self, design: &Design<R>) -> Result<(), String> {
        design.check(&self.blank).map_err(|cause| cause.sentence())
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        design: &Design<R>,
        validity: &Result<(), String>,
        tools: &mut Tools,
    ) {
        if widgets::action(
            ui,
            widgets::filled("Test it in the lab", theme::BLUE),
            validity.clone(),
            None,
        ) {
            tools.ask_for(skirmish::trial(design).and_then(Experiment::<R>::of_setup).and_then(
                |mut trial| trial.run(TRIAL_BATTLES, 0).map(|()| Request::Test(Box::new(trial))),
            ));
        }
    }

    fn show(&mut self, ui: &mut Ui, design: &mut Design<R>, tools: &mut Tools) {
        forms::column(ui, Panel::left("silhouette"), 270.0, |ui| {
            widgets::caption(ui, "Class");
            forms::name(ui, "The class’s name", &mut design.design);
            let models: Vec<_> = self.library.iter().map(Named::name).collect();
            if let Some(place) = forms::menu(ui, "Start from…", &models) {
                design.design = self.library[place].clone();
                design.design.rename(&format!("{} II", self.library[place].name()));
            }
            let (figures, chosen) = (R::figures(&design.design), design.design.silhouette_mut());
            widgets::caption(ui, "A hull from its own figures");
            silhouettes(ui, Faction::ALL.map(Faction::key), figures, chosen);
            widgets::caption(ui, "Or a ready-made one");
            silhouettes(ui, NAMED.iter().map(|named| named.0), figures, chosen);
            if ui
                .button("Use my own PNG…")
                .on_hover_text("Bow to the right. It is tinted in its side’s colour.")
                .clicked()
            {
                tools.request = Some(Request::Browse(&["png"]));
            }
        });
        forms::column(ui, Panel::right("bill"), 350.0, |ui| {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 210.0), Sense::hover());
            ui.painter().rect_filled(rect, 8.0, theme::SPACE);
            let look = R::look(&design.design);
            pictures::hull(
                ui.painter(),
                &look,
                Side::First,
                rect.center(),
                230.0 * look.length().min(1.3),
                0.0,
            );
            design.bill(&self.blank).into_iter().for_each(|bill| show_bill(ui, &bill, R::CURRENCY));
        });
        let form = |ui: &mut Ui| {
            theme::card().show(ui, |ui| {
                ui.set_min_width(ui.available_width());
                R::design_form(ui, &self.blank, design);
            });
        };
        forms::middle(ui, form);
    }

    fn silhouette(design: &mut Design<R>) -> Option<&mut Arc<str>> {
        Some(design.design.silhouette_mut())
    }
}

fn silhouettes(
    ui: &mut Ui,
    names: impl IntoIterator<Item = &'static str>,
    figures: Figures,
    chosen: &mut Arc<str>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for name in names {
            let (rect, response) = ui.allocate_exact_size(vec2(44.0, 34.0), Sense::click());
            let lit = **chosen == *name || response.hovered();
            ui.painter().rect_filled(rect, 5.0, theme::SPACE);
            lit.then(|| {
                ui.painter().rect_stroke(rect, 5.0, (1.5, theme::BLUE), StrokeKind::Inside)
            });
            pictures::hull(
                ui.painter(),
                &Look::of(&name.into(), figures),
                Side::First,
                rect.center(),
                40.0,
                0.0,
            );
            if response.on_hover_text(name).clicked() {
                *chosen = name.into();
            }
        }
    });
}

fn show_bill(ui: &mut Ui, bill: &Bill, currency: &str) {
    let line = |ui: &mut Ui, name: RichText, figures: [RichText; 2]| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for figure in figures.into_iter().rev() {
                    ui.allocate_ui_with_layout(vec2(62.0, 16.0), *ui.layout(), |ui| {
                        ui.set_min_width(62.0);
                        ui.label(figure);
                    });
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(name).truncate())
                });
            });
        });
    };
    ui.spacing_mut().interact_size.y = 16.0;
    ui.add_space(6.0);
    line(ui, muted(""), bill.columns.map(muted));
    for (name, figures) in &bill.lines {
        line(ui, name.into(), figures.each_ref().map(RichText::new));
    }
    ui.separator();
    for (name, value) in &bill.totals {
        widgets::row(ui, muted(*name), value);
    }
    let cost = RichText::new(format!("{} {currency}", figure(bill.cost))).font(theme::bold(20.0));
    ui.add_space(4.0);
    widgets::row(ui, widgets::strong("Cost"), cost.color(theme::GOLD));
}
