//! An order in words, for a hint.

use crate::{
    game::{ShipId, chance, counted},
    rules::encounter_one::{
        forecast::mean_hits,
        geometry::{Circle, STEP},
        movement::{self, Manoeuvre},
        odds,
        orders::Order,
        state::State,
    },
};

pub fn describe(view: &State, order: &Order) -> Vec<String> {
    let name = |ship: ShipId| &view.spec(ship).name;
    match order {
        Order::Align(alignments) => (alignments.iter())
            .map(|one| {
                let shield = view.sheet(one.ship).system(one.slot).item;
                format!("Turn {}’s {shield} to the {} arc.", name(one.ship), one.arc)
            })
            .collect(),
        Order::Deploy(berths) => (berths.iter())
            .map(|berth| {
                let ((x, y), degrees) = (berth.at.in_whole_m(), berth.heading.degrees());
                format!("Put {} at ({x}, {y}), heading {degrees}°.", name(berth.ship))
            })
            .collect(),
        Order::EndDeployment => vec!["Leave the rest where they are.".to_owned()],
        Order::Launch(flight) => vec![format!("Launch {}.", name(*flight))],
        Order::Recover { flight, carrier } => {
            vec![format!("Take {} aboard {}.", name(*flight), name(*carrier))]
        }
        Order::Probe { ship, target } => {
            vec![format!("Send {}’s Probe to {}.", name(*ship), name(*target))]
        }
        Order::EndAlignment => vec!["Change no other shield.".to_owned()],
        Order::Move(moves) => {
            moves.iter().map(|(ship, manoeuvre)| of_move(view, *ship, manoeuvre)).collect()
        }
        Order::Attack(squadron, salvos) if salvos.is_empty() => {
            vec![format!("Hold {}’s fire.", view.roster.squadron(*squadron).name)]
        }
        Order::Attack(_, salvos) => (salvos.iter())
            .map(|salvo| {
                let (ship, target) = (name(salvo.ship), name(salvo.target));
                format!(
                    "Fire on {target} with {ship}: {:.1} hits on average.",
                    mean_hits(view, salvo)
                )
            })
            .collect(),
        Order::Defend(defences) => (defences.iter())
            .map(|&(ship, mounts)| {
                let (fired, hits) = (
                    counted(mounts, "mount", "mounts"),
                    chance::mean(&odds::defended(view, ship, mounts)),
                );
                format!(
                    "Defend {} with {fired} of point defence, which lets {hits:.1} hits through on average.",
                    name(ship)
                )
            })
            .collect(),
        Order::Ambush(order) => vec![order.in_words()],
        Order::SetStandingOrders(_) | Order::Parley(_) => Vec::new(),
    }
}

fn of_move(view: &State, ship: ShipId, manoeuvre: &Manoeuvre) -> String {
    let (course, name) = (movement::course(view, ship, manoeuvre), &view.spec(ship).name);
    let range = |enemy| course.to.range_to(view.ship(enemy).at);
    let held = view
        .roster
        .lineup
        .places()
        .iter()
        .find(|place| Circle::from(place.area()).contains(course.to));
    let shelter = match held {
        Some(place) => format!("in {}, ", place.name),
        None if view.ground().asteroids.contains(course.to) => "among asteroids, ".to_owned(),
        None => String::new(),
    };
    let end = match view.enemies(ship).min_by_key(|&enemy| range(enemy)) {
        Some(foe) if view.roster.extent.contains(course.to) => {
            format!("to end {shelter}{} M from {}", range(foe), view.spec(foe).name)
        }
        _ => "to leave the table".to_owned(),
    };
    let Manoeuvre::Steer { speed, turns } = manoeuvre else { return format!("Fly {name} {end}.") };
    if turns.is_empty() {
        return format!("Take {name} straight on at speed {speed}, {end}.");
    }
    let round = match i16::from(turns.iter().sum::<i8>()) * STEP {
        0 => "weaving".to_owned(),
        port @ ..0 => format!("{}° to port", -port),
        starboard => format!("{starboard}° to starboard"),
    };
    format!(
        "Take {name} at speed {speed}, {round} in {}, {end}.",
        counted(turns.len() as i64, "turn", "turns")
    )
}
