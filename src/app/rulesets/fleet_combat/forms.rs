//! Fleet Combat's part of the shipyard, the editors and the calculators.

use bevy_egui::egui::Ui;

use super::figures;
use crate::{
    app::{
        tabletop::Forms,
        widgets::{
            self,
            forms::{self, number, stepped},
            muted,
        },
    },
    content::hulls::Figures,
    game::Side,
    rules::fleet_combat::{
        FleetCombat, MOST_WINGS,
        calc::{self, Calculation},
        patterns::Complexity,
        roster::{LARGEST_RATING, LARGEST_SIZE, MOST_SHIPS},
        scenario::{Armament, Class, Commander, KeyBonus, Rank, Setup, ShipEntry, SideEntry},
    },
    workshop::{files::Design, fleets},
};

const SKILLS: std::ops::RangeInclusive<u8> = 1..=150;
const GOOD_SKILL: u8 = 75;

impl Forms for FleetCombat {
    fn figures(class: &Class) -> Figures {
        figures::of(class)
    }

    fn design_form(
        ui: &mut Ui,
        setup: &Setup,
        Design { design: class, fitting, .. }: &mut Design<Self>,
    ) {
        widgets::halves(ui, |[left, right]| {
            widgets::caption(left, "Hull");
            number(left, "Size", &mut class.size, 1..=LARGEST_SIZE);
            stepped(left, "Threshold", &mut class.threshold, 1..=LARGEST_RATING, 50.0);
            number(left, "impulse, as % of c", &mut class.impulse, 1..=99);
            widgets::caption(left, "Weapons");
            weapon(left, setup, &mut class.weapon);
            let usual = || Armament { name: "Torpedoes".to_owned(), damage: class.weapon.damage };
            if let Some(second) =
                forms::optional(left, "A second weapon", &mut class.second_weapon, usual)
            {
                weapon(left, setup, second);
            }
            widgets::caption(right, "Crew");
            crew(right, &mut fitting.crew, &mut fitting.command);
            right.label(muted("Fleet Combat has no prices, so fleets are measured by Size alone. The lab shows what a design is really worth."));
        });
    }

    fn ship_form(ui: &mut Ui, setup: &Setup, class: &Class, ship: &mut ShipEntry) {
        number(ui, "alike, with no names", &mut ship.count, 1..=MOST_SHIPS as u16);
        ship.name.take_if(|_| ship.count > 1);
        number(ui, "damage", &mut ship.wear.damage, 0..=class.size.saturating_sub(1));
        forms::one_of(
            ui,
            &mut ship.rank,
            &[
                (None, "No rank"),
                (Some(Rank::CommandShip), "Command"),
                (Some(Rank::Flagship), "Flagship"),
            ],
        );
        if let Some(key) = forms::optional(ui, "Key ship", &mut ship.key, || KeyBonus {
            bonus: 1,
            maneuverability: false,
        }) {
            number(
                ui,
                "bonus to Offense",
                &mut key.bonus,
                1..=setup.tables.wings.largest_key_bonus.max(1),
            );
            ui.checkbox(&mut key.maneuverability, "And to Maneuverability");
        }
        crew(ui, &mut ship.crew, &mut ship.command);
    }

    fn group_form(
        ui: &mut Ui,
        SideEntry { commanders, wings, .. }: &mut SideEntry,
        _: Side,
        group: usize,
    ) {
        let held = &mut wings[group].commander;
        let place = commanders.iter().position(|one| Some(&one.name) == held.as_ref());
        let mut commander = place.map(|place| commanders[place].clone());
        let name =
            fleets::unused_name("Commodore", |name| commanders.iter().any(|one| one.name == name));
        if let Some(commander) = forms::optional(ui, "A commander", &mut commander, || Commander {
            name,
            command: GOOD_SKILL,
        }) {
            forms::text(ui, "Commander’s name", &mut commander.name);
            number(ui, "Command skill", &mut commander.command, SKILLS);
        }
        *held = commander.as_ref().map(|one| one.name.clone());
        let replaced = place.map_or(commanders.len()..commanders.len(), |place| place..place + 1);
        commanders.splice(replaced, commander);
    }

    fn skills_form(ui: &mut Ui, skills: &mut Self::Skills) {
        number(ui, "Command skill", &mut skills.command, SKILLS);
    }

    fn fleet_form(ui: &mut Ui, fleet: &mut SideEntry) {
        number(ui, "its crews’ skill", &mut fleet.crew, SKILLS);
        number(ui, "its captains’ Command", &mut fleet.command, SKILLS);
        let listed = fleet.wings.len().clamp(1, MOST_WINGS) as u8;
        if let Some(limit) =
            forms::optional(ui, "May form more wings", &mut fleet.wing_limit, || listed)
        {
            number(ui, "wings at most", limit, listed..=MOST_WINGS as u8);
        }
    }

    fn calculators() -> Vec<(&'static str, Calculation)> {
        let maneuver = calc::Maneuver { skill: 60, complexity: Complexity::ALL[1], small: false };
        let volley = calc::Volley { skill: 60, offense: 50, defense: 8 };
        vec![("pattern", Calculation::Maneuver(maneuver)), ("volley", Calculation::Volley(volley))]
    }

    fn calculator_form(ui: &mut Ui, question: &mut Calculation) {
        match question {
            Calculation::Maneuver(maneuver) => {
                number(ui, "Fleet skill", &mut maneuver.skill, 0..=u8::MAX);
                let choices =
                    Complexity::ALL.map(|complexity| (complexity, format!("{complexity:?}")));
                forms::one_of(ui, &mut maneuver.complexity, &choices);
                ui.checkbox(&mut maneuver.small, "The wing’s ships are small");
            }
            Calculation::Volley(volley) => {
                number(ui, "Fleet skill, with its modifiers", &mut volley.skill, -200..=300);
                number(ui, "Offense", &mut volley.offense, 0..=u16::MAX);
                number(ui, "the target’s Defense", &mut volley.defense, 1..=u16::MAX);
            }
        }
    }
}

fn weapon(ui: &mut Ui, setup: &Setup, weapon: &mut Armament) {
    forms::text(ui, "Weapon’s name", &mut weapon.name);
    let per = setup.tables.wings.damage_per_offense;
    let rule = || {
        format!(
            "A wing’s Offense is its ships’ mean damage, divided by {per}. A volley that hits does that, less the target’s Defense."
        )
    };
    forms::explained(ui, rule, |ui| {
        stepped(ui, "damage", &mut weapon.damage, 1..=LARGEST_RATING, 20.0)
    });
}

fn crew(ui: &mut Ui, crew: &mut Option<u8>, command: &mut Option<u8>) {
    for (label, skill, value) in [
        ("A crew unlike the fleet’s", "Crew skill", crew),
        ("A captain unlike the fleet’s", "Command skill", command),
    ] {
        if let Some(value) = forms::optional(ui, label, value, || GOOD_SKILL) {
            number(ui, skill, value, SKILLS);
        }
    }
}
