//! What the battle screen shows of the others at a table online.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Area, Context, Id, Margin, Order},
};
use web_time::Instant;

use super::Session;
use crate::online::client::Checked;
use crate::{
    Error,
    app::{
        panels::{
            links,
            people::{self, Chat, Presence},
        },
        shell::{network::Visit, notice::Notice},
        table::sound::YourTurn,
        tabletop::Tabletop,
        theme,
        widgets::{self, Floats, muted},
    },
    game::{Lineup, Role, Seat},
    online::{
        client::Guest,
        protocol::{ChatLine, ToServer},
    },
};

/// A player who has waited for less has not looked away, and needs no sound.
const LOOKING_AWAY: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, call_player);
}

#[derive(Default)]
pub struct Company {
    pub chat: Chat,
    pub inviting: bool,
    link_shown: Option<Role>,
    /// The last line of the chat, once it has been looked at.
    heard: Option<Option<ChatLine>>,
    /// Once the battle is over.
    verified: Option<Result<Checked, Error>>,
}

/// By the window's title, and by a sound.
fn call_player(
    mut commands: Commands,
    visit: Option<Res<Visit>>,
    mut window: Single<&mut Window>,
    mut waiting_since: Local<Option<Instant>>,
) {
    let is_awaited = visit.as_ref().map(|visit| {
        let guest = visit.guest.lock();
        guest.failure.is_none() && guest.turn.as_ref().is_some_and(|turn| turn.yours)
    });
    let title = if is_awaited == Some(true) { "Your turn · Starboard" } else { "Starboard" };
    if window.title != title {
        title.clone_into(&mut window.title);
    }
    if is_awaited == Some(false) {
        waiting_since.get_or_insert_with(Instant::now);
    } else if let Some(since) = waiting_since.take().filter(|_| is_awaited.is_some())
        && (since.elapsed() > LOOKING_AWAY || !window.focused)
    {
        commands.trigger(YourTurn);
    }
}

pub fn show<R: Tabletop>(
    mut contexts: EguiContexts,
    mut session: Session<R>,
    visit: Option<ResMut<Visit>>,
    mut notice: ResMut<Notice>,
) -> Result {
    let Some(mut visit) = visit else { return Ok(()) };
    let (ctx, (battle, screen, _)) = (contexts.ctx_mut()?, session.parts());
    let (company, lineup) = (&mut screen.company, R::lineup(battle.view()));
    company.inviting |= std::mem::take(&mut visit.is_new);
    let guest = &mut *visit.guest.lock();
    if let Some(refusal) = guest.refusal.take() {
        notice.tell(&*refusal.text);
    }
    let last = guest.chat.back().cloned();
    let is_news = company.heard.replace(last.clone()).is_some_and(|heard| heard != last);
    if let Some(line) = last.filter(|_| is_news && !company.chat.is_open) {
        notice.tell(people::in_words(&line, lineup).0);
    }
    if battle.connection().is_whole() && company.verified.is_none() {
        company.verified = guest.verify::<R>();
        company
            .verified
            .iter()
            .flat_map(|verified| verified.as_ref().err())
            .for_each(|doubt| notice.warn(doubt));
    }
    company.chat.show(ctx, guest, lineup);
    status(ctx, guest, lineup, company.verified.clone().and_then(Result::ok));
    ask_consent(ctx, guest, lineup);
    if company.inviting {
        let known = visit.table.invitations.as_ref();
        company.inviting = !links::dialog(ctx, guest, known, lineup, &mut company.link_shown);
    }
    Ok(())
}

/// One line at the foot of the table, while there is something to say.
fn status(ctx: &Context, guest: &Guest, lineup: &Lineup, checked: Option<Checked>) {
    let absence = |seat: Seat| {
        let (name, presence) =
            (people::name_of(guest, seat.into(), lineup).0, Presence::of(guest, seat));
        matches!(presence, Presence::Away | Presence::YetToJoin)
            .then(|| format!("{name} is {}", presence.in_words()))
    };
    let mut parts: Vec<_> = lineup.seats().filter_map(absence).take(2).collect();
    let turn = guest.turn.clone().unwrap_or_default();
    if turn.undo_asked_by.is_some() && turn.undo_asked_by == guest.role().seat() {
        parts.push("You have asked to undo".to_owned());
    }
    if let Some(end) = guest.deadline {
        let left = end.saturating_duration_since(Instant::now()).as_secs();
        parts.push(match left {
            ..3600 => format!("{}:{:02} left", left / 60, left % 60),
            _ => format!("{} h left", left / 3600),
        });
        ctx.request_repaint_after_secs(if left < 3660 { 1.0 } else { 60.0 });
    }
    let text = match (&guest.failure, &guest.lost) {
        _ if checked == Some(Checked::Whole) => muted("Every roll has been checked.").color(theme::TEXT),
        _ if checked == Some(Checked::AtTable) => {
            muted("Every roll at this table has been checked. Those before it opened followed other rules.").color(theme::TEXT)
        }
        (Some(failure), _) => muted(failure.to_string()).color(theme::GOLD),
        (_, Some(_)) => muted("The connection is lost. Trying again…").color(theme::GOLD),
        _ if parts.is_empty() || turn.finished => return,
        _ => muted(parts.join(" · ")).color(theme::TEXT),
    };
    let area = Area::new(Id::new("table's status")).order(Order::Middle).interactable(false);
    area.anchor(Align2::CENTER_BOTTOM, egui::vec2(50.0, -8.0)).show(ctx, |ui| {
        ui.set_max_width(260.0);
        Floats::frame(Margin::symmetric(10, 5)).show(ui, |ui| ui.label(text));
    });
}

fn ask_consent(ctx: &Context, guest: &Guest, lineup: &Lineup) {
    let side =
        |seat: Option<Seat>| seat.filter(|&seat| lineup.has(seat)).map(|seat| lineup.side_of(seat));
    let asker = guest.turn.as_ref().and_then(|turn| turn.undo_asked_by);
    let is_opponent =
        side(asker).is_some_and(|asking| Some(asking.enemy()) == side(guest.role().seat()));
    let Some(asker) = asker.filter(|_| is_opponent && guest.is_connected()) else { return };
    widgets::dialog(ctx, "An undo is asked for", 420.0, |ui| {
        let name = people::name_of(guest, asker.into(), lineup).0;
        ui.label(format!(
            "{name} would like to take back their last order, and all that has followed it."
        ));
        ui.label(muted("The same order would get the same dice again."));
        widgets::cells(ui, &[("Allow it", true), ("Play on", false)], |ui, &(label, allowed)| {
            if ui.button(label).clicked() {
                guest.send(&ToServer::AllowUndo(allowed));
            }
        });
    });
}
