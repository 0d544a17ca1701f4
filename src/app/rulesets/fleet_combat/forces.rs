//! Fleet Combat's wings and ships, listed.

use super::{View, figures, layout};
use crate::{
    app::{
        art::Look,
        table::units::{Position, Ship, Squadron, arriving},
        tabletop::{Force, Member},
    },
    game::Fate,
    rules::fleet_combat::WingId,
};

pub fn all(view: &View) -> Vec<Force> {
    view.wing_ids().map(|id| force(view, id)).collect()
}

fn force(view: &View, id: WingId) -> Force {
    let wing = view.wing(id);
    let (plan, player) = (&wing.plan, view.roster.lineup.player(wing.seat));
    let commander = plan.commander.map(|one| &view.roster.fleet(wing.side).commanders[one].name);
    let led_by = arriving(
        commander.map_or(player.to_owned(), |name| format!("{player} · {name}")),
        view.roster.ship(plan.ships[0]).arrives,
    );
    let member = |(ship, station)| {
        let (class, name) = (view.roster.class(ship), view.roster.ship_name(ship));
        Member {
            ship: Ship {
                id: ship,
                name,
                class: class.name.clone(),
                look: Look::of(&class.silhouette, figures::of(class)),
            },
            position: Position { at: station, heading: None },
            in_action: view.fate(id, ship) == Fate::InAction,
        }
    };
    Force {
        squadron: Squadron { id, seat: wing.seat, name: plan.name.clone(), led_by },
        side: wing.side,
        formation: Some(layout::formation(view, id)),
        ships: layout::stations(view, id).map(member).collect(),
    }
}
