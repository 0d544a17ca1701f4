//! What the results say of a war.

use crate::{
    app::{art::Look, tabletop::results::Line},
    campaign::{StarCruiser, events::Event},
    game::{Fate, Reason, Record, ShipId, Side, listed},
};

/// Any objective that was met, the winner's last capture, and the score.
pub fn remark(record: &Record<StarCruiser>) -> String {
    let (view, mut week, mut captures) = (record.view(), 0, [None, None]);
    let of = |side| view.roster.lineup.side_name(side);
    for event in record.events() {
        match *event {
            Event::WeekBegan(began) => week = began,
            Event::PlanetTaken { side, planet, .. } => {
                let planet = &view.roster.planets[planet];
                let (name, worth) = (&planet.name, planet.value);
                captures[side.index()] =
                    Some(format!("{} took {name}, worth {worth}, in week {week}. ", of(side)));
            }
            _ => {}
        }
    }
    let [first, second] = Side::BOTH.map(|side| format!("{} to {}", view.score(side), of(side)));
    let winner = view.standing.verdict.and_then(|verdict| verdict.winner);
    let last = winner.and_then(|side| captures[side.index()].take()).unwrap_or_default();
    let verdict = view.standing.verdict.filter(|verdict| verdict.reason == Reason::ObjectiveMet);
    let aim = verdict.and_then(|verdict| verdict.winner).map(|side| {
        let planets = view.roster.objectives[side.index()].iter();
        format!(
            "That was to hold {}. ",
            listed(planets.map(|&planet| &view.roster.planets[planet].name))
        )
    });
    format!("{}{last}At the end, planets are worth {first}, and {second}.", aim.unwrap_or_default())
}

/// The side's ships and its prizes, and then the ships that were captured from it.
pub fn fates(record: &Record<StarCruiser>, side: Side) -> Vec<Line> {
    let (opening, view) = (record.opening(), record.view());
    let was_its_own = |id| opening.ship(id).side == side;
    let line = |id: ShipId| {
        let ship = view.ship(id);
        let (fate, detail) = if ship.side != side {
            (Fate::Removed, "captured by the enemy".to_owned())
        } else if ship.lost {
            (Fate::Destroyed, "lost".to_owned())
        } else if view
            .forces()
            .any(|(_, force)| view.is_out_of_action(force) && force.ships.contains(&id))
        {
            (Fate::InAction, "laid up for repairs".to_owned())
        } else if ship.wear == view.roster.new_ship(id, side).wear {
            (Fate::InAction, "sound".to_owned())
        } else {
            (Fate::InAction, ship.wear.to_string())
        };
        let detail = if was_its_own(id) { detail } else { format!("a prize, {detail}") };
        let look = Some(Look::of(&view.roster.kind(id).silhouette, Default::default()));
        Line { look, ..Line::new(view.roster.ship_name(id).to_owned(), fate, detail) }
    };
    let (held, others): (Vec<_>, Vec<_>) =
        view.built_ships().partition(|&id| view.ship(id).side == side);
    held.into_iter().chain(others.into_iter().filter(|&id| was_its_own(id))).map(line).collect()
}
