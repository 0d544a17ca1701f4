//! The selected ship, and its squadron or wing.

use bevy_egui::egui::Ui;

use crate::{
    app::{
        tabletop::{Buildable, Pick},
        widgets::{self, forms, muted},
    },
    game::{FleetParts, GroupParts, Named, Objective, ShipParts, capitalised, find_class},
    workshop::fleets,
};

/// `in_battle` adds what only a scenario has: seats and reinforcements.
pub fn show<R: Buildable>(
    ui: &mut Ui,
    setup: &mut R::Setup,
    picked: &mut Option<Pick>,
    in_battle: bool,
) {
    let Some(pick) = *picked else {
        ui.label(muted(format!("Click a ship or a {} to change it.", R::GROUP)));
        return;
    };
    if let Some(place) = pick.ship {
        ui.push_id(pick, |ui| ship::<R>(ui, setup, pick, place));
        ui.separator();
    }
    let scenario = R::scenario_mut(setup);
    let (fleet, last_round) = (&mut scenario.sides[pick.side.index()], scenario.round_limit);
    widgets::caption(ui, R::GROUP);
    let group = &mut fleet.groups_mut()[pick.group];
    forms::name(ui, &format!("{}’s name", capitalised(R::GROUP)), group);
    if in_battle {
        forms::text(ui, "Its own player, if it has one", group.player_mut());
        if let Some(round) =
            forms::optional(ui, "Reinforcement", group.arrives_mut(), || last_round.min(3))
        {
            forms::number(ui, "its round of arrival", round, 2..=last_round.max(2));
        }
    }
    R::group_form(ui, fleet, pick.side, pick.group);
    if ui.add(forms::small(&format!("Remove the {}", R::GROUP))).clicked() {
        let gone = fleet.groups_mut().remove(pick.group);
        gone.ships().iter().for_each(|ship| follow(&mut scenario.objective, ship.name(), None));
        fleets::drop_unused_classes::<R>(scenario);
        *picked = None;
    }
}

fn ship<R: Buildable>(ui: &mut Ui, setup: &mut R::Setup, pick: Pick, place: usize) {
    let scenario = R::scenario(setup);
    let before = scenario.sides[pick.side.index()].groups()[pick.group].ships()[place].clone();
    let mut ship = before.clone();
    widgets::caption(ui, ship.class());
    forms::name(ui, "Ship’s name", &mut ship);
    if let Some(class) = find_class(&scenario.classes, ship.class()) {
        R::ship_form(ui, setup, class, &mut ship);
    }
    let pressed = ui.horizontal(|ui| {
        ["Add another", "Remove the ship"].map(|label| ui.add(forms::small(label)).clicked())
    });
    let [copied, removed] = pressed.inner;
    if ship == before && !copied && !removed {
        return;
    }
    let (spare_name, scenario) = (fleets::ship_name::<R>(scenario), R::scenario_mut(setup));
    let ships = scenario.sides[pick.side.index()].groups_mut()[pick.group].ships_mut();
    follow(&mut scenario.objective, before.name(), (!removed).then(|| ship.name()));
    ships[place] = ship.clone();
    if removed {
        ships.remove(place);
        fleets::drop_unused_classes::<R>(scenario);
    } else if copied {
        ship.rename(if ship.name().is_empty() { "" } else { &spare_name });
        ships.push(ship);
        let last = Some(ships.len() - 1);
        R::put_down(scenario, Pick { ship: last, ..pick }, None);
        R::deploy(scenario);
    }
}

/// Updates the objective when a ship is renamed or removed.
fn follow(objective: &mut Option<Objective>, old: &str, new: Option<&str>) {
    let Some((names, _)) = objective.as_mut().and_then(Objective::ships_mut) else { return };
    match (names.iter().position(|name| name == old), new) {
        (Some(place), Some(new)) => new.clone_into(&mut names[place]),
        (Some(place), None) => drop(names.remove(place)),
        (None, _) => {}
    }
}
