//! The selected ship, and its squadron or wing.

use bevy_egui::egui::Ui;

use super::{commander::Commanders, entrances, open_editor::Tools};
use crate::{
    any_file,
    content::Kind,
    workshop::{files::Fleet, user_files::UserFiles},
};
use crate::{
    app::{
        tabletop::{Buildable, Pick},
        widgets::{self, forms, muted},
    },
    game::{FleetParts, GroupParts, Named, Scenario, ShipParts, capitalised, find_class},
    workshop::fleets,
};

/// `fleets` are the player's own, for a scenario, which alone has seats, ambushes and reinforcements.
pub fn show<R: Buildable>(
    ui: &mut Ui,
    setup: &mut R::Setup,
    picked: &mut Option<Pick>,
    fleets: Option<&[Fleet<R>]>,
    (commanders, tools): (&mut Commanders<R>, &mut Tools),
) {
    let Some(pick) = *picked else {
        ui.label(muted(format!("Click a ship or a {} to change it.", R::GROUP)));
        return;
    };
    if let Some(place) = pick.ship {
        ui.push_id(pick, |ui| ship::<R>(ui, setup, pick, place, fleets.is_some()));
        ui.separator();
    }
    let scenario = R::scenario_mut(setup);
    widgets::caption(ui, R::GROUP);
    let group = &mut scenario.sides[pick.side.index()].groups_mut()[pick.group];
    forms::name(ui, &format!("{}’s name", capitalised(R::GROUP)), group);
    if let Some(own) = fleets {
        forms::text(ui, "Its own player, if it has one", group.player_mut());
        ui.push_id((pick.side, pick.group), |ui| entrances::of_group(ui, scenario, pick));
        if let Some(file) = choose_fleet(ui, "Fill it with a fleet…", own) {
            fleets::assign_to_group(scenario, pick.side, pick.group, file);
            return *picked = Some(Pick { ship: None, ..pick });
        }
    }
    let fleet = &mut scenario.sides[pick.side.index()];
    R::group_form(ui, fleet, pick.side, pick.group);
    commanders.show(ui, fleet, pick.group, tools);
    if ui.add(forms::small(&format!("Remove the {}", R::GROUP))).clicked() {
        let gone = fleet.groups_mut().remove(pick.group);
        gone.ships().iter().for_each(|ship| fleets::follow_ship(scenario, ship.name(), None));
        fleets::drop_unused_classes::<R>(scenario);
        *picked = None;
    }
}

fn ship<R: Buildable>(
    ui: &mut Ui,
    setup: &mut R::Setup,
    pick: Pick,
    place: usize,
    in_battle: bool,
) {
    let scenario = R::scenario(setup);
    let before = scenario.sides[pick.side.index()].groups()[pick.group].ships()[place].clone();
    let mut ship = before.clone();
    widgets::caption(ui, ship.class());
    forms::name(ui, "Ship’s name", &mut ship);
    if let Some(hidden) = R::hidden_mut(&mut ship).filter(|_| in_battle) {
        ui.checkbox(hidden, "Hides by itself")
            .on_hover_text("It lies in wait, and then fights as a squadron of its own.");
    }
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
    fleets::follow_ship(scenario, before.name(), (!removed).then(|| ship.name()));
    let ships = scenario.sides[pick.side.index()].groups_mut()[pick.group].ships_mut();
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

/// Has the group's ships deployed afresh.
pub fn clear_group_places<R: Buildable>(scenario: &mut Scenario<R>, pick: Pick) {
    let ships = scenario.sides[pick.side.index()].groups_mut()[pick.group].ships_mut();
    ships.iter_mut().for_each(|ship| R::set_place(ship, None));
    R::deploy(scenario);
}

/// A menu of the player's own, if they have any.
pub fn choose_fleet<'a, R: Buildable>(
    ui: &mut Ui,
    prompt: &str,
    fleets: &'a [Fleet<R>],
) -> Option<&'a Fleet<R>> {
    let names: Vec<_> = fleets.iter().map(|file| file.fleet.name()).collect();
    (!names.is_empty()).then(|| forms::menu(ui, prompt, &names))?.map(|place| &fleets[place])
}

pub fn own_fleets<R: Buildable>(user_files: &UserFiles) -> Vec<Fleet<R>> {
    any_file::readable(
        user_files,
        Kind::Fleet,
        R::GAME,
        |file| Ok(Fleet::read(file, user_files)?.0),
    )
}
