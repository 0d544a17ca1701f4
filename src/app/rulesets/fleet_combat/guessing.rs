//! The pattern chooser while the enemy can be read: rows by direction, and what there is to go on.

use bevy_egui::egui::Ui;

use super::{
    ControlContext, View,
    pattern_rows::{self, Choice},
};
use crate::{
    app::{
        theme,
        widgets::{self, muted},
    },
    game::capitalised,
    rules::fleet_combat::{
        WingId, pairing,
        patterns::{Direction, Role},
        plans::Plan,
        reading,
    },
};

/// The wings whose secret choice meets this wing's in that role, and the role of theirs.
fn opposite(view: &View, wing: WingId, role: Role) -> (Vec<WingId>, Role) {
    match role {
        Role::Attack => (
            Vec::from_iter(pairing::attack_of(view, wing).map(|(_, attack)| attack.target)),
            Role::Evasion,
        ),
        Role::Evasion => (reading::guessers(view, wing).collect(), Role::Attack),
    }
}

/// The directions of the combined attacks that have been declared on it.
fn declared(view: &View, wing: WingId) -> impl Iterator<Item = Direction> {
    let on_it = view.engagements.iter().filter(move |attack| attack.target == wing);
    on_it.filter_map(|attack| Some(view.roster.pattern(attack.combined?).goes()))
}

/// What the guess is, and what each opponent cannot fly.
pub fn clues(ui: &mut Ui, view: &View, wing: WingId, role: Role) {
    let (foes, their_role) = opposite(view, wing, role);
    let aim = match (role, &foes[..]) {
        (Role::Attack, &[target]) => format!("Go the way that {} will go.", view.name(target)),
        (_, []) if declared(view, wing).next().is_none() => {
            "Only an attacker can read it, and it has none.".to_owned()
        }
        _ => "Go where no attack will come.".to_owned(),
    };
    ui.label(muted(aim).size(12.0).color(theme::TEXT));
    for foe in foes {
        let Some(pattern) = view.wing(foe).last_flown[their_role as usize] else { continue };
        let (name, title) = (view.name(foe), reading::title(view, pattern));
        ui.label(muted(format!("{name} flew {title} last round, and cannot again.")).size(12.0));
    }
}

/// What is known of the enemy's going that way, and whether that is a certainty.
fn evidence(view: &View, wing: WingId, role: Role, way: Direction) -> (String, bool) {
    if role == Role::Evasion && declared(view, wing).any(|declared| declared == way) {
        return ("an attack is declared this way".to_owned(), true);
    }
    if !pattern_rows::is_guess(view, wing, role) {
        return (String::new(), false);
    }
    let (foes, their_role) = opposite(view, wing, role);
    if foes.iter().all(|&foe| !reading::open_ways(view, foe, their_role)[way as usize]) {
        return ("they cannot go this way".to_owned(), true);
    }
    let counts = view.tally(view.wing(wing).side.enemy()).of(their_role);
    let noun = ["attacks", "evasions"][their_role as usize];
    match counts.into_iter().map(u32::from).sum::<u32>() {
        0 => (String::new(), false),
        all => (format!("their {noun} so far: {} of {all}", counts[way as usize]), false),
    }
}

/// Each direction shows its best row, and the one that is chosen shows them all.
pub fn rows(
    ui: &mut Ui,
    (wing, role): (WingId, Role),
    list: &[Choice],
    plan: &mut Plan,
    context: &mut ControlContext,
) {
    let view = context.view;
    let way_of = |pattern| match role {
        Role::Attack => Option::map(pattern, |pattern| view.roster.pattern(pattern).goes()),
        Role::Evasion => Some(reading::course(view, pattern)),
    };
    let chosen = way_of(plan.of_role(role));
    for way in Direction::ALL.map(Some).into_iter().chain([None]) {
        let mut going = list.iter().filter(|choice| way_of(choice.pattern) == way).peekable();
        if going.peek().is_none() {
            continue;
        }
        let (note, certain) =
            way.map_or_else(Default::default, |way| evidence(view, wing, role, way));
        let title = way.map_or("No guess".to_owned(), |way| capitalised(&way.to_string()));
        let ink = if certain { theme::GOLD } else { theme::MUTED };
        ui.add_space(3.0);
        widgets::row(ui, widgets::strong(title).size(13.0), muted(note).size(11.0).color(ink));
        for (place, choice) in going.enumerate() {
            let is_spent = choice.pattern.is_some_and(|id| reading::is_spent(view, wing, id));
            if place == 0
                || choice.pattern.is_none()
                || way == chosen && (choice.is_legal() || is_spent)
            {
                choice.show(ui, wing, plan, context);
            }
        }
    }
}
