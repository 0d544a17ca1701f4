//! What became of each side's ships.

use bevy_egui::egui::{RichText, Sense, Ui, vec2};

use super::survivors::Survivors;
use crate::{
    app::{
        panels::pictures,
        shell::{notice::Notice, storage::Storage},
        tabletop::{Tabletop, results::Line},
        theme,
        widgets::{self, muted},
    },
    game::{Fate, Losses, Luck, Record, Side, counted},
};

/// One side's column of the results.
pub struct Forces {
    side: Side,
    team: String,
    /// How it stands, its damage and its dice.
    facts: Vec<String>,
    /// Each with the damage that it dealt and took, if there was any.
    lines: Vec<(Line, Option<[f32; 2]>)>,
    survivors: Option<Box<dyn Survivors>>,
}

impl Forces {
    pub fn of<R: Tabletop>(
        record: &Record<R>,
        losses: &Losses,
        side: Side,
        survivors: Option<Box<dyn Survivors>>,
    ) -> Self {
        let view = record.view();
        let [dealt, taken] =
            [side, side.enemy()].map(|side| losses.dealt_by(|unit| R::who(view, unit).0 == side));
        let mut facts = vec![R::score_line(view, side)];
        facts.extend(
            (dealt + taken > 0.0).then(|| format!("Damage: dealt {dealt:.0}, took {taken:.0}")),
        );
        facts.extend(
            Luck::of(record)
                .trials_of(side, R::lineup(view))
                .iter()
                .map(|(purpose, trials)| format!("{purpose}: {trials}")),
        );
        let with_damage = |line: Line| {
            let damage = line
                .unit
                .map(|unit| losses.dealt_and_taken(unit))
                .filter(|&damage| damage != [0.0; 2]);
            (line, damage)
        };
        let waiting = R::reserves(view).groups.into_iter().filter(|group| group.side == side);
        let absent = waiting.map(|group| {
            let ships = counted(group.size as i64, "ship", "ships");
            Line::new(group.name, Fate::Expected, format!("{ships}, never came in"))
        });
        let lines = R::fates(record, side).into_iter().chain(absent).map(with_damage).collect();
        Self { side, team: R::lineup(view).team(side), facts, lines, survivors }
    }

    pub fn show(&mut self, ui: &mut Ui, storage: &Storage, notice: &mut Notice) {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(widgets::of_side(self.side, &self.team).font(theme::bold(16.0)));
        self.facts.iter().for_each(|fact| drop(ui.label(muted(fact))));
        if let Some(survivors) = &mut self.survivors {
            survivors.offer(ui, storage, notice);
        }
        for (line, damage) in &self.lines {
            line.heading.iter().for_each(|heading| widgets::caption(ui, heading));
            row(ui, self.side, line);
            let damage = damage.map(|[dealt, taken]| format!("Dealt {dealt:.0}, took {taken:.0}"));
            damage
                .iter()
                .chain(&line.story)
                .for_each(|note| drop(ui.label(muted(note).size(12.0))));
            ui.add_space(3.0);
        }
    }
}

fn row(ui: &mut Ui, side: Side, line: &Line) {
    let name = RichText::new(&line.name);
    let name = match line.fate {
        Fate::InAction | Fate::Aboard | Fate::Withdrawn => name,
        Fate::Disabled | Fate::Removed | Fate::Expected => name.color(theme::MUTED),
        Fate::Destroyed => name.color(theme::MUTED).strikethrough(),
    };
    ui.horizontal(|ui| {
        if let Some(look) = &line.look {
            let (rect, _) = ui.allocate_exact_size(vec2(44.0, 24.0), Sense::hover());
            let mut painter = ui.painter().clone();
            painter.multiply_opacity(if line.fate == Fate::Destroyed { 0.25 } else { 1.0 });
            pictures::hull(&painter, look, side, rect.center(), 34.0 * look.length(), 0.0);
        }
        widgets::row(ui, name, muted(&line.detail));
    });
}
