//! Who won and why, and what became of each ship.

mod again;
mod extras;
mod forces;
mod survivors;
mod why;

use std::ops::Range;

use bevy_egui::egui::{CollapsingHeader, Context, Ui};

use crate::workshop::user_files::UserFiles;
use crate::{
    Error,
    app::{
        battle::{Battle, Opening, ShownLog},
        panels::log,
        screen::Screen,
        shell::{notice::Notice, storage::Storage},
        tabletop::{Tabletop, results::Extras},
        theme,
        widgets::{self, Scrolling},
    },
    game::{Reason, Report, Side, Verdict, counted},
    host::Host,
};
pub use again::AfterBattle;
use forces::Forces;
use why::Why;

pub struct Results<R: Tabletop> {
    /// A campaign's battle elsewhere has none, since the server keeps the war's secrets.
    why: Option<Why<R>>,
    /// The results cover the place where it would have been summed up.
    last_round: Vec<Report>,
    forces: [Forces; 2],
    extras: Extras<R>,
}

pub enum Next<R: Tabletop> {
    /// The battle's, to look at the table.
    Screen(Screen),
    Battle(Opening),
    Edit(R::Edit),
    Replay,
    TurningPoint {
        inputs: Range<usize>,
        note: Vec<String>,
        admirals_plan: Vec<R::Order>,
    },
    Send,
    Campaign,
}

/// The side of whoever is reading, unless both sides are at the screen, or neither.
fn readers_side<R: Tabletop>(battle: &Battle<R>) -> Option<Side> {
    battle
        .people()
        .next()
        .filter(|_| {
            !(battle.is_hotseat() || battle.is_elsewhere() && battle.situation().open_table)
        })
        .map(|seat| R::lineup(battle.view()).side_of(seat))
}

fn headline<R: Tabletop>(battle: &Battle<R>, verdict: Verdict) -> String {
    let lineup = R::lineup(battle.view());
    match verdict.winner.zip(readers_side(battle)) {
        Some((winner, reader)) if winner == reader => {
            format!("You win, as {}", lineup.team(winner))
        }
        Some((winner, _)) => format!("You lose to {}", lineup.team(winner)),
        None => verdict.headline(lineup),
    }
}

impl<R: Tabletop> Results<R> {
    pub fn of(
        battle: &Battle<R>,
        shown: &ShownLog,
        tools: Option<&AfterBattle<R>>,
        user_files: &UserFiles,
    ) -> Self {
        // A finished battle has no secrets, so the results are made from the whole of it.
        let (whole, in_campaign) =
            (battle.connection().branch(None), battle.situation().in_campaign);
        let record =
            whole.as_ref().map_or_else(|| battle.connection().record().clone(), Host::record);
        let survivors = |side| {
            Some((tools.filter(|_| !in_campaign)?.survivors)(whole.as_ref()?, side, user_files))
        };
        let (losses, mut extras) = (record.losses(), R::extras(&record));
        extras.pursuit.take_if(|_| in_campaign);
        extras.length.take_if(|_| battle.is_elsewhere());
        let forces = Side::BOTH.map(|side| Forces::of(&record, &losses, side, survivors(side)));
        let last_round = shown.log.last_summary().map_or(Vec::new(), |(_, lines)| lines.to_vec());
        Self { why: whole.as_ref().map(Why::begin), last_round, forces, extras }
    }

    pub fn is_reviewing(&self) -> bool {
        self.why.as_ref().is_some_and(Why::is_running)
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        battle: &Battle<R>,
        tools: Option<&AfterBattle<R>>,
        storage: &Storage,
        notice: &mut Notice,
    ) -> Option<Next<R>> {
        let state = battle.view();
        let (verdict, lineup) = (R::standing(state).verdict?, R::lineup(state));
        let mut next = None;
        let dismissed = widgets::dialog(ctx, &headline(battle, verdict), 900.0, |ui| {
            let length = counted(R::round(state), R::ROUND, &format!("{}s", R::ROUND));
            let remark =
                self.extras.remark.as_ref().map_or(String::new(), |remark| format!("{remark} "));
            let mut explanation = verdict.explanation(lineup);
            if matches!(verdict.reason, Reason::SmallerLosses | Reason::SmallerLossesInStalemate) {
                explanation = format!("{explanation} {}", R::WHAT_IS_A_LOSS);
            }
            ui.label(format!("{explanation} {remark}{} took {length}.", lineup.title));
            ui.separator();
            // It leaves the top bar clear.
            let rest = if self.extras.length.is_some() { 310.0 } else { 275.0 };
            widgets::dialog_body(ctx, rest).auto_shrink(false).reaching(ui, |ui| {
                match self.extras.offer_pursuit(ui, battle) {
                    Some(Ok(opening)) => next = Some(Next::Battle(opening)),
                    Some(Err(cause)) => notice.warn(cause),
                    None => {}
                }
                let reader = readers_side(battle).or(verdict.winner).unwrap_or(Side::First);
                if let Some(why) = &mut self.why {
                    next = why.show(ui, state, reader).or(next.take());
                    ui.separator();
                }
                let heading = format!("The last {} in brief", R::ROUND);
                CollapsingHeader::new(heading).default_open(R::HAS_DISPATCHES).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    self.last_round
                        .iter()
                        .for_each(|line| drop(log::sentence(ui, line, theme::TEXT)));
                });
                widgets::halves(ui, |columns| {
                    columns
                        .iter_mut()
                        .zip(&mut self.forces)
                        .for_each(|(ui, forces)| forces.show(ui, storage, notice))
                });
            });
            ui.separator();
            next = self.extras.ask_length(ui).map(Next::Edit).or(next.take());
            ui.horizontal_wrapped(|ui| {
                match onward(ui, battle, tools) {
                    Some(Ok(chosen)) => next = Some(chosen),
                    Some(Err(error)) => notice.warn(error),
                    None => {}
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

/// The buttons that lead away from the results. The first is lit.
fn onward<R: Tabletop>(
    ui: &mut Ui,
    battle: &Battle<R>,
    tools: Option<&AfterBattle<R>>,
) -> Option<Result<Next<R>, Error>> {
    type Way<'a, R> = &'a dyn Fn() -> Result<Next<R>, Error>;
    let (situation, lesson) = (battle.situation(), battle.guidance.next_lesson.as_ref());
    let (alone, refused) =
        (!situation.in_campaign, |cause| Error::new("The battle cannot start", cause));
    let next_lesson = || {
        lesson.map_or(Ok(Next::Screen(Screen::Learn)), |lesson| {
            Opening::of_lesson(lesson).map(Next::Battle)
        })
    };
    let rematch = || {
        again::setup_of(battle)
            .and_then(|setup| again::with_setup(battle, setup.clone()))
            .map(Next::Battle)
            .map_err(refused)
    };
    let ways: [(&str, bool, Way<R>); 9] = [
        ("Back to the campaign", !alone, &|| Ok(Next::Campaign)),
        ("Next lesson", lesson.is_some(), &next_lesson),
        ("Rematch", alone, &rematch),
        ("Swap sides", alone, &|| again::swapped(battle, tools).map(Next::Battle).map_err(refused)),
        ("New battle", alone, &|| Ok(Next::Screen(Screen::SetUp))),
        ("Watch the replay", true, &|| Ok(Next::Replay)),
        ("Look at the table", true, &|| Ok(Next::Screen(Screen::Battle))),
        ("Main menu", true, &|| Ok(Next::Screen(Screen::Menu))),
        ("Save the file to send", alone && situation.terms.by_file, &|| Ok(Next::Send)),
    ];
    let mut chosen = None;
    for (place, (label, _, way)) in ways.into_iter().filter(|way| way.1).enumerate() {
        let button = if place == 0 {
            widgets::filled(label, theme::BLUE)
        } else {
            widgets::choice(label, false)
        };
        if ui.add(button).clicked() {
            chosen = Some(way());
        }
    }
    chosen
}
