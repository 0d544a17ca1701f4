//! Who won and why, and what became of each ship.

use bevy_egui::egui::{Context, RichText, Sense, Ui, vec2};

use super::{pictures, plot};
use crate::{
    app::{
        battle::{Battle, Opening},
        screen::Screen,
        shell::{notice::Notice, storage::Storage},
        tabletop::{
            Tabletop,
            results::{Extras, Line},
        },
        theme,
        widgets::{self, Scrolling, muted},
    },
    content::{Kind, writing},
    game::{Fate, Named, Record, ShipRules, Side, View, counted},
    host::Host,
};

pub struct Results<R: Tabletop> {
    lines: [Vec<Line>; 2],
    scores: Vec<[f64; 2]>,
    extras: Extras<R>,
    survivors: [Option<Survivors>; 2],
    in_campaign: bool,
}

pub enum Next<R: Tabletop> {
    /// The battle's, to look at the table.
    Screen(Screen),
    Battle(Opening),
    Edit(R::Edit),
    Replay,
    Send,
    Campaign,
}

impl<R: Tabletop> Results<R> {
    pub fn of(battle: &Battle<R>, survivors: Option<SurvivorsOf<R>>) -> Self {
        // A finished battle has no secrets, so the results are made from the whole of it.
        let (whole, in_campaign) =
            (battle.connection().branch(None), battle.situation().in_campaign);
        let record = whole.record();
        let lines = Side::BOTH.map(|side| R::fates(record.view(), side));
        let survivors = Side::BOTH.map(|side| survivors.filter(|_| !in_campaign)?(&whole, side));
        let mut extras = R::extras(&record);
        extras.pursuit.take_if(|_| in_campaign);
        Self { lines, scores: scores(&record), survivors, extras, in_campaign }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        battle: &Battle<R>,
        storage: &Storage,
        notice: &mut Notice,
    ) -> Option<Next<R>> {
        let state = battle.view();
        let (verdict, lineup) = (R::standing(state).verdict?, R::lineup(state));
        let mut next = None;
        let dismissed = widgets::dialog(ctx, &verdict.headline(lineup), 820.0, |ui| {
            let length = counted(R::round(state), R::ROUND, &format!("{}s", R::ROUND));
            let remark = self.extras.remark.as_deref().unwrap_or_default();
            ui.label(format!("{} {}, {length}. {remark}", verdict.explanation(), lineup.title));
            ui.separator();
            widgets::dialog_body(ctx, 250.0).reaching(ui, |ui| {
                next = self.extras.ask_length(ui).map(Next::Edit);
                match self.extras.offer_pursuit(ui, battle) {
                    Some(Ok(opening)) => next = Some(Next::Battle(opening)),
                    Some(Err(cause)) => notice.warn(cause),
                    None => {}
                }
                widgets::caption(ui, &format!("{}, {1} by {1}", R::SCORE_LABEL, R::ROUND));
                plot::scores(ui, &self.scores);
                widgets::halves(ui, |columns| {
                    for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                        ui.label(
                            widgets::of_side(side, &lineup.team(side)).font(theme::bold(16.0)),
                        );
                        ui.label(muted(R::score_line(state, side)));
                        if let Some(survivors) = &self.survivors[side.index()] {
                            survivors.offer(ui, storage, notice);
                        }
                        self.lines[side.index()].iter().for_each(|line| row(ui, side, line));
                    }
                });
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                let (label, onward) = match self.in_campaign {
                    true => ("Back to the campaign", Next::Campaign),
                    false => ("New battle", Next::Screen(Screen::SetUp)),
                };
                if ui.add(widgets::filled(label, theme::BLUE)).clicked() {
                    next = Some(onward);
                }
                let buttons = [
                    (widgets::choice("Look at the table", false), Screen::Battle),
                    (widgets::choice("Main menu", false), Screen::Menu),
                ];
                for (button, screen) in buttons {
                    if ui.add(button).clicked() {
                        next = Some(Next::Screen(screen));
                    }
                }
                if ui.add(widgets::choice("Watch the replay", false)).clicked() {
                    next = Some(Next::Replay);
                }
                if battle.situation().terms.by_file
                    && !self.in_campaign
                    && ui.add(widgets::choice("Save the file to send", false)).clicked()
                {
                    next = Some(Next::Send);
                }
                if let Some(report) = &self.extras.markdown
                    && ui.add(widgets::choice("Save a report", false)).clicked()
                {
                    notice.exported(storage.export(&lineup.title, "md", report));
                }
            });
        });
        next.or(dismissed.then_some(Next::Screen(Screen::Battle)))
    }
}

/// How each side stood at the start, and at the end of each round.
fn scores<R: Tabletop>(record: &Record<R>) -> Vec<[f64; 2]> {
    let standing = |view: &View<R>| Side::BOTH.map(|side| R::score(view, side));
    let mut scores = Vec::new();
    record.retrace(|_, view| {
        if usize::from(R::round(view)) > scores.len() {
            scores.push(standing(view));
        }
    });
    scores.push(standing(record.view()));
    scores
}

pub type SurvivorsOf<R> = fn(&Host<R>, Side) -> Option<Survivors>;

/// What is left of a side, as a fleet file.
pub struct Survivors {
    name: String,
    text: String,
    new_posts: Vec<String>,
}

impl Survivors {
    pub fn of<R: ShipRules>(battle: &Host<R>, side: Side) -> Option<Self> {
        let (file, new_posts) = battle.survivors(side)?;
        Some(Self {
            name: file.fleet.name().to_owned(),
            text: writing::file(Kind::Fleet.noun(), &file),
            new_posts,
        })
    }

    fn offer(&self, ui: &mut Ui, storage: &Storage, notice: &mut Notice) {
        if ui.add(widgets::choice("Save the survivors as a fleet", false)).clicked() {
            match storage.user_files.keep(Kind::Fleet, &self.name, &self.text, None) {
                Ok(_) => notice.tell(format!("“{}” is now among your fleets.", self.name)),
                Err(error) => notice.warn(error),
            }
        }
        if !self.new_posts.is_empty() {
            ui.label(muted(format!("In that fleet, {}", self.new_posts.join(" "))));
        }
    }
}

fn row(ui: &mut Ui, side: Side, line: &Line) {
    let name = RichText::new(&line.name);
    let name = match line.fate {
        Fate::InAction | Fate::Withdrawn => name,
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
