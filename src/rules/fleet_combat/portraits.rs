//! How a wing's characteristics come from its ships, as pictures.

use super::{
    WingId,
    figures::{impulse_in_words, rounded},
    maneuver::Difficulty,
    patterns::Complexity,
    scenario::Class,
    state::{State, Wing},
};
use crate::game::{
    Side, Unit,
    diagram::{Addition, Against, Bar, Drawing, Part},
};

pub(super) fn of(state: &State, unit: Unit, fact: Option<&str>) -> Vec<Part> {
    let Unit::Squadron(wing) = unit else { return Vec::new() };
    let (figures, name, side) = (state.figures(wing), state.name(wing), state.wing(wing).side);
    let plain = |value: u16| value.to_string();
    let rated = |what, of: fn(&Class) -> u16, per: u16, (rating, value): (&str, u16)| {
        let (bars, mean) = average(state, wing, what, of, plain);
        let sum = Addition::default()
            .making(format!("Average {what}"), mean)
            .making(format!("÷ {per}, for its {rating}"), value);
        vec![bars, sum.drawn().headed(format!("{name}’s {rating}"))]
    };
    let rules = &state.tables().wings;
    match fact {
        None | Some("Size" | "ships") => {
            let sum = groups(state, wing)
                .into_iter()
                .fold(Addition::default(), |sum, group| sum.plus(group.name, group.size_left));
            vec![sum.total("Size of the wing").headed(format!("{name}’s ships add up their Sizes"))]
        }
        Some("Movement") => vec![
            average(
                state,
                wing,
                "speed: its Movement",
                |class| class.impulse.into(),
                |speed| impulse_in_words(speed as u8),
            )
            .0,
        ],
        Some("Maneuverability") if state.surroundings.asteroids => {
            vec![among_asteroids(state, wing)]
        }
        Some("Maneuverability") => vec![
            average(state, wing, "Size: its Maneuverability", |class| class.size.into(), plain).0,
        ],
        Some("Offense") => rated(
            "weapon damage",
            |class| class.weapon.damage,
            rules.damage_per_offense.get(),
            ("Offense", figures.offense[0]),
        ),
        Some("Defense") => rated(
            "Threshold",
            |class| class.threshold,
            rules.threshold_per_defense.get(),
            ("Defense", figures.defense),
        ),
        Some("Fleet skill" | "extreme") => {
            let bar = |complexity| {
                let needed = Difficulty::of(state, wing, complexity).skill.total();
                Bar::new(side, format!("{complexity:?}"), needed)
                    .reading(format!("{needed} or less"))
            };
            let bars = Drawing::bars(Complexity::ALL.map(bar), Against::None);
            vec![bars.headed(format!("What Fleet skill {} needs to fly a pattern", figures.fleet))]
        }
        Some("Tactical skill") => {
            let skill = |id| {
                Bar::new(state.wing(id).side, state.name(id), state.figures(id).tactical)
                    .lit_if(id == wing)
            };
            vec![
                Drawing::bars(state.wing_ids().map(skill), Against::None)
                    .headed("Tactical skill, which is rolled for initiative"),
            ]
        }
        Some("fleet") => vec![fleets(state)],
        _ => Vec::new(),
    }
}

/// Which wings are too large for the asteroids.
pub(super) fn among_asteroids(state: &State, wing: WingId) -> Part {
    let bulk = |id| {
        Bar::new(state.wing(id).side, state.name(id), state.figures(id).bulk()).lit_if(id == wing)
    };
    let small = state.tables().maneuvers.small;
    let line = Against::Line(small.into(), format!("Over {small} is too large"));
    Drawing::bars(state.wings_that(Wing::in_action).map(bulk), line)
        .headed("Maneuverability among asteroids")
}

pub(super) fn fleets(state: &State) -> Part {
    let fleet =
        |side| Bar::new(side, state.roster.lineup.side_name(side), state.roster.fleet(side).ships);
    Drawing::bars(Side::BOTH.map(fleet), Against::None).headed("Ships in each fleet")
}

/// One ship, or all those of a class.
struct Group<'a> {
    name: String,
    class: &'a Class,
    ships: u32,
    size_left: u32,
}

/// Of the ships that are left. A few are each listed alone.
fn groups(state: &State, wing: WingId) -> Vec<Group<'_>> {
    const MOST_LISTED: u16 = 6;
    let (mut groups, few) = (Vec::<Group>::new(), state.figures(wing).ships <= MOST_LISTED);
    for &ship in state.wing(wing).plan.ships.iter().filter(|&&ship| state.left(ship) > 0) {
        let (class, left) = (state.roster.class(ship), u32::from(state.left(ship)));
        match groups.iter_mut().find(|group| !few && group.class.name == class.name) {
            Some(group) => {
                (group.ships, group.size_left) = (group.ships + 1, group.size_left + left);
                group.name = format!("{} × {}", group.ships, class.name);
            }
            None => groups.push(Group {
                name: state.roster.ship_name(ship),
                class,
                ships: 1,
                size_left: left,
            }),
        }
    }
    groups
}

fn average(
    state: &State,
    wing: WingId,
    what: &str,
    of: fn(&Class) -> u16,
    in_words: fn(u16) -> String,
) -> (Part, u16) {
    let groups = groups(state, wing);
    let total = groups.iter().map(|group| group.ships * u32::from(of(group.class))).sum();
    let mean = rounded(total, u32::from(state.figures(wing).ships).max(1)) as u16;
    let bar = |group: Group| {
        Bar::new(state.wing(wing).side, group.name, of(group.class))
            .reading(in_words(of(group.class)))
    };
    let line = Against::Line(mean.into(), format!("Average {}", in_words(mean)));
    (
        Drawing::bars(groups.into_iter().map(bar), line)
            .headed(format!("{}’s average {what}", state.name(wing))),
        mean,
    )
}
