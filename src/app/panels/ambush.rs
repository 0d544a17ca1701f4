//! Hidden ships and reinforcements on the battle screen, and the order that springs an ambush.

use bevy_egui::egui::{Button, Key, RichText, Ui};

use super::pictures;
use crate::{
    app::{
        table::{board::Board, surface::Surface},
        tabletop::{ControlContext, Tabletop},
        theme,
        widgets::{self, forms, muted},
    },
    game::View,
};

/// For the roster.
pub fn list<R: Tabletop>(ui: &mut Ui, view: &View<R>) {
    let groups = R::reserves(view).groups;
    if !groups.is_empty() {
        widgets::caption(ui, "Waiting");
    }
    for group in groups {
        ui.label(widgets::of_side(group.side, &group.name).font(theme::bold(13.0)));
        ui.label(muted(group.entrance).size(11.0));
    }
}

/// Faint ships where they wait, inside the line that an enemy must cross to see them.
pub fn draw<R: Tabletop>(surface: &Surface, board: &Board, view: &View<R>) {
    let (mut faint, framing) = (surface.painter.clone(), surface.framing);
    faint.set_opacity(0.8);
    for group in R::reserves(view).groups {
        let colour = theme::side_colour(group.side);
        for edge in board.edge(&group.exposed_in) {
            surface.line(edge, (1.0, colour.gamma_multiply(0.5)).into());
        }
        for (look, at, heading) in &group.ships {
            let length = board.counter * framing.zoom * look.length();
            faint.circle(framing.to_screen(*at), 0.55 * length, theme::SPACE, (1.0, colour));
            pictures::hull(&faint, look, group.side, framing.to_screen(*at), length, *heading);
            surface.keep_clear(surface.square(*at, 0.5 * board.counter));
        }
        let state = if group.spring.is_some() { "hidden" } else { "to come" };
        if let Some(&(_, at, _)) = group.ships.first() {
            surface.tag(
                surface.square(at, 0.6 * board.counter).center_top(),
                &format!("{} · {state}", group.name),
                colour,
            );
        }
    }
}

/// Adds its buttons to the prompt. If they are all that the player can do, it says what to do.
pub fn prompt<R: Tabletop>(ui: &mut Ui, context: &mut ControlContext<R>) -> Option<&'static str> {
    let reserves = R::reserves(context.view);
    let wait = reserves.wait.filter(|order| context.check(order).is_ok());
    let is_asked = wait.is_some();
    if let Some(order) = wait.filter(|_| {
        widgets::action(ui, Button::new("Stay hidden (Space)"), Ok(()), Some(Key::Space))
    }) {
        context.give(order);
    }
    let springs = reserves.groups.into_iter().filter_map(|group| Some((group.name, group.spring?)));
    let mut springs: Vec<_> = springs.filter(|(_, order)| context.check(order).is_ok()).collect();
    let chosen = match &springs[..] {
        [] => None,
        [(name, _)] => {
            let button = Button::new(RichText::new("Spring the ambush").color(theme::GOLD));
            ui.add(button)
                .on_hover_text(format!("{name} comes out of hiding, and acts next."))
                .clicked()
                .then_some(0)
        }
        several => forms::menu(
            ui,
            "Spring an ambush…",
            &Vec::from_iter(several.iter().map(|(name, _)| name.as_str())),
        ),
    };
    let can_spring = !springs.is_empty();
    if let Some(place) = chosen {
        context.give(springs.swap_remove(place).1);
    }
    is_asked.then_some(if can_spring {
        "the round is ending. Strike now, or stay hidden."
    } else {
        "none of your ships has arrived yet."
    })
}
