//! A game master's report of a finished battle.

use super::{
    FleetCombat, WingId, aftermath, events::Event, figures::Figures, reading::Guess, state::State,
    text, victory,
};
use crate::game::{Fate, Record, Side, counted};

pub fn report(record: &Record<FleetCombat>) -> Option<String> {
    let state = record.view();
    let (lineup, verdict) = (&state.roster.lineup, state.standing.verdict?);
    let mut lines = vec![
        format!("# {}\n", plain(&lineup.title)),
        format!(
            "**{}.** {} The battle took {}, and lasted {}.",
            plain(&verdict.headline(lineup)),
            plain(&verdict.explanation(lineup)),
            counted(state.round, "round", "rounds"),
            aftermath::duration(state.minutes?),
        ),
    ];
    if !state.roster.advantages.is_empty() {
        lines.push(format!("Advantages: {}.", plain(&state.roster.advantages.join(", "))));
    }
    for side in Side::BOTH {
        lines.push(format!("\n## {}\n", plain(lineup.side_name(side))));
        lines
            .push(format!("It lost {:.0}% of its Size.\n", victory::losses(state, side).percent()));
        lines.push(
            "| Wing | Commander | Ships left | Size left | At the end |\n|---|---|---|---|---|"
                .to_owned(),
        );
        lines.extend(state.wings_of(side).map(|wing| wing_row(state, wing)));
        let mut fates =
            state.fates.iter().filter(|fate| state.roster.side_of(fate.ship) == side).peekable();
        if fates.peek().is_some() {
            lines.push("\n| Ship | Class | Damage | Fate |\n|---|---|---|---|".to_owned());
        }
        for fate in fates {
            let (class, result) = (state.roster.class(fate.ship), fate.row(state));
            lines.push(row(&[
                &state.roster.ship_name(fate.ship),
                &class.name,
                &format!("{} of {}", state.damage(fate.ship), class.size),
                &format!("{}: {}", result.name, result.story),
            ]));
        }
    }
    lines.push("\n## The course of the battle".to_owned());
    lines.extend(record.events().filter_map(|event| chronicle(state, event)));
    Some(lines.join("\n") + "\n")
}

fn wing_row(state: &State, id: WingId) -> String {
    let wing = state.wing(id);
    let (before, commanders) =
        (Figures::at_start(&state.roster, &wing.plan), &state.roster.fleet(wing.side).commanders);
    row(&[
        &wing.plan.name,
        wing.plan.commander.map_or("", |one| &commanders[one].name),
        &format!("{} of {}", wing.figures.ships, before.ships),
        &format!("{} of {}", wing.figures.size, before.size),
        match wing.fate {
            Fate::InAction | Fate::Aboard => "in action",
            Fate::Expected => "never arrived",
            Fate::Withdrawn | Fate::Removed => "withdrew",
            Fate::Disabled | Fate::Destroyed => "destroyed",
        },
    ])
}

/// The events that make the story, with none of the dice.
fn chronicle(state: &State, event: &Event) -> Option<String> {
    let words = || text::report(state, event).map(|report| plain(&report.text));
    match event {
        Event::RoundBegan { .. } => Some(format!("\n### {}\n", words()?)),
        Event::Edited(..)
        | Event::Arrived { .. }
        | Event::Targeted { .. }
        | Event::Combined(_)
        | Event::Withdrew { .. }
        | Event::Caught { .. }
        | Event::PlanetHeld { .. }
        | Event::Guessed(Guess { read: true, .. })
        | Event::Collided { .. }
        | Event::ShipHit { .. }
        | Event::Recalculated { .. }
        | Event::CommandShipLost { .. }
        | Event::KeyShipLost { .. }
        | Event::WingDestroyed { .. } => Some(format!("- {}", words()?)),
        _ => None,
    }
}

fn row(cells: &[&str]) -> String {
    format!("| {} |", cells.iter().map(|cell| plain(cell)).collect::<Vec<_>>().join(" | "))
}

/// Text that stays text, whatever a player has put in a name.
fn plain(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '~' | '&' => {
            format!("\\{letter}")
        }
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.chars().map(escaped).collect()
}
