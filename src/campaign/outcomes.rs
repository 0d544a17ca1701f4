//! How a battle or a landing came out, in a few words.

use super::{events::Event, state::State};
use crate::{
    game::{Side, counted},
    rules::star_cruiser::Decision,
};

pub fn in_brief(state: &State, event: &Event) -> Option<String> {
    let (roster, of) = (&state.roster, |side| state.roster.lineup.side_name(side));
    Some(match *event {
        Event::BattleEnded { at, winner, ref lost, .. } => {
            let losses =
                Side::BOTH.into_iter().zip(lost.iter()).filter(|(_, ships)| !ships.is_empty());
            let losses = losses.map(|(side, ships)| {
                format!(", and {} lost {}", of(side), counted(ships.len() as i64, "ship", "ships"))
            });
            let (winner, at) = (winner.map_or("Neither side", of), roster.place_name(at));
            format!("{winner} won the battle at {at}{}", losses.collect::<String>())
        }
        Event::Assaulted { side, planet, decision, .. } => {
            let result = match decision {
                Decision::Taken => return None,
                Decision::Repulsed => "was beaten off",
                Decision::Tied | Decision::GoesOn => "was undecided",
            };
            format!("The assault on {} by {} {result}", roster.planets[planet].name, of(side))
        }
        Event::PlanetTaken { side, planet, .. } => {
            format!("{} took {}", of(side), roster.planets[planet].name)
        }
        _ => return None,
    })
}
