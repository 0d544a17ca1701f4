//! The others at a table online: who is there, what they say, and where they point.

use bevy::prelude::Vec2;
use bevy_egui::egui::{
    self, Align2, Button, Color32, Context, Id, Key, Label, Modifiers, RichText, ScrollArea, Sense,
    TextEdit, Ui, Window,
};

use crate::{
    app::{
        table::surface::Surface,
        theme,
        widgets::{self, muted},
    },
    game::{Controller, Lineup, Role, Seat, counted},
    online::{
        client::Guest,
        protocol::{ChatLine, LONGEST_CHAT, ToServer, Words},
    },
};

const POINTING_SECONDS: f32 = 3.0;

/// As in "▲ Ada", or with the seat's own name if its player has given none.
fn called(role: Role, name: &str, lineup: &Lineup) -> (String, Color32) {
    match role {
        Role::Player(seat) if lineup.has(seat) => {
            let (side, name) =
                (lineup.side_of(seat), if name.is_empty() { lineup.player(seat) } else { name });
            (format!("{} {name}", theme::side_mark(side)), theme::side_colour(side))
        }
        // The role is always shown, so that nobody can pass for a player.
        Role::Referee => (format!("Referee {name}").trim_end().to_owned(), theme::GOLD),
        _ => (format!("Watcher {name}").trim_end().to_owned(), theme::MUTED),
    }
}

pub fn name_of(guest: &Guest, role: Role, lineup: &Lineup) -> (String, Color32) {
    let person = role.seat().and_then(|seat| guest.people.seats.get(seat.index()));
    called(role, person.and_then(|person| person.name.as_deref()).unwrap_or_default(), lineup)
}

pub fn in_words(line: &ChatLine, lineup: &Lineup) -> (String, Color32) {
    let Some((name, colour)) = line.by.map(|role| called(role, &line.name, lineup)) else {
        return (line.text.to_string(), theme::MUTED);
    };
    (format!("{name}: {}", &*line.text), colour)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Here,
    Away,
    YetToJoin,
    Computer(Controller),
}

impl Presence {
    pub fn of(guest: &Guest, seat: Seat) -> Self {
        let player = guest.turn.as_ref().and_then(|turn| turn.players.get(seat.index()));
        match (player, guest.people.seats.get(seat.index())) {
            (Some(&player), _) if player != Controller::Human => Self::Computer(player),
            (_, Some(person)) if person.connected => Self::Here,
            (_, Some(person)) if person.name.is_some() => Self::Away,
            _ => Self::YetToJoin,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Here => "here",
            Self::Away => "away",
            Self::YetToJoin => "yet to join",
            Self::Computer(player) => player.title(),
        }
    }
}

/// Where on the screen the chat's marker has been let go, until the table has read it.
const DROPPED_MARKER: &str = "dropped marker";

#[derive(Default)]
pub struct Chat {
    pub is_open: bool,
    wants_focus: bool,
    typed: String,
}

impl Chat {
    pub fn toggle(&mut self) {
        (self.is_open, self.wants_focus) = (!self.is_open, true);
    }

    pub fn show(&mut self, ctx: &Context, guest: &Guest, lineup: &Lineup) {
        let window = Window::new("At this table").collapsible(false).resizable(false);
        // Below the record sheet, where it covers no ship.
        let corner = ctx.viewport_rect().right_bottom() - egui::vec2(8.0, 8.0);
        let mut is_open = self.is_open;
        window.open(&mut is_open).pivot(Align2::RIGHT_BOTTOM).default_pos(corner).show(ctx, |ui| {
            ui.set_width(258.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            for seat in lineup.seats() {
                let (name, colour) = name_of(guest, seat.into(), lineup);
                widgets::row(
                    ui,
                    widgets::strong(name).color(colour),
                    muted(Presence::of(guest, seat).in_words()),
                );
            }
            let watchers = counted(guest.people.watchers as i64, "watcher", "watchers");
            let referee = if guest.people.referee { ", and the referee" } else { "" };
            ui.label(muted(format!("{watchers}{referee}.")));
            let marker = ui.add(Button::new("To point, drag this or press X").sense(Sense::drag()));
            if let Some(at) = marker.interact_pointer_pos().filter(|_| marker.drag_stopped()) {
                ctx.data_mut(|data| data.insert_temp(Id::new(DROPPED_MARKER), at));
                ctx.request_repaint();
            }
            ui.separator();
            let lines = ScrollArea::vertical().max_height(96.0).auto_shrink(false);
            lines.stick_to_bottom(true).show(ui, |ui| {
                for (text, colour) in guest.chat.iter().map(|line| in_words(line, lineup)) {
                    ui.add(Label::new(RichText::new(text).size(13.0).color(colour)).wrap());
                }
            });
            self.field(ui, guest);
        });
        self.is_open = is_open;
    }

    fn field(&mut self, ui: &mut Ui, guest: &Guest) {
        let field = TextEdit::singleline(&mut self.typed).hint_text("Say something").margin(6);
        // It keeps the keyboard after Enter, which would otherwise give an order too.
        let field = field.char_limit(LONGEST_CHAT).return_key(None);
        let row = ui.horizontal(|ui| {
            (ui.add(field.desired_width(ui.available_width() - 76.0)), ui.button("Send").clicked())
        });
        let (field, is_clicked) = row.inner;
        let is_entered = is_clicked
            || field.has_focus()
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        // What cannot be sent now stays in the field.
        if is_entered && guest.is_connected() && !self.typed.trim().is_empty() {
            guest.send(&ToServer::Chat(Words::from_any(&std::mem::take(&mut self.typed))));
        }
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
    }
}

/// Draws where others are pointing, and points at `at` if the player asks to.
pub fn point(ui: &Ui, surface: &Surface, guest: &Guest, lineup: &Lineup, at: Option<Vec2>) {
    let dropped = ui.data_mut(|data| data.remove_temp(Id::new(DROPPED_MARKER)));
    let keyed = at.filter(|_| widgets::pressed(ui, Modifiers::NONE, Key::X));
    if let Some(at) = dropped.map(|point| surface.framing.to_table(point)).or(keyed) {
        guest.send(&ToServer::Point(at.into()));
    }
    for pointing in &guest.pointings {
        let left = POINTING_SECONDS - pointing.since.elapsed().as_secs_f32();
        let centre = surface.framing.to_screen(pointing.at.into());
        if left > 0.0 && centre.is_finite() {
            let (name, colour) = name_of(guest, pointing.by, lineup);
            for radius in [4.0, 16.0, 26.0] {
                surface.painter.circle_stroke(
                    centre,
                    radius,
                    (2.5, colour.gamma_multiply(left.min(1.0))),
                );
            }
            surface.tag(centre - egui::vec2(0.0, 38.0), &name, colour);
            ui.ctx().request_repaint_after_secs((left - 1.0).max(0.0));
        }
    }
}
