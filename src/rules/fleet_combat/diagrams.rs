//! Fleet Combat's events as pictures.

use super::{
    FleetCombat, WingId,
    events::Event,
    figures::impulse_in_words,
    firing::{self, Accuracy, Impact, Shot, Volley},
    maneuver::Test,
    pairing,
    patterns::{Direction, Role},
    portraits,
    reading::Guess,
    skill::SkillRoll,
    state::{Beat, Stage, State},
    tables::SpreadRow,
    terrain,
};
use crate::game::{
    Explained, Ruleset, Side, capitalised,
    chance::percent,
    counted,
    diagram::{
        Addition, Against, Band, Bar, Diagram, Drawing, Fortune, Gauge, GaugeKind, Mark, Part,
        Scene,
    },
    duration, with_minus,
};

pub(super) fn of_event(scene: &Scene<FleetCombat>) -> Vec<Diagram> {
    let (state, event) = (scene.after, scene.event());
    let diagram = match *event {
        Event::InitiativeRolled { wing, ref skill, roll, margin } => {
            let sum =
                Addition::of(skill).plus("d100", -i16::from(roll)).by_die(roll).total("Margin");
            let margins = scene.so_far().iter().filter_map(|event| match *event {
                Event::InitiativeRolled { wing: id, margin, .. } => {
                    Some(bar(state, id, margin).lit_if(id == wing))
                }
                _ => None,
            });
            Diagram::of([
                sum.headed(format!("{} rolls for initiative", state.name(wing))),
                Drawing::bars(margins, Against::Ranking).headed("The highest margin goes first"),
            ])
            .marked([Mark::Tag(wing.into(), format!("Margin {}", with_minus(margin)))])
        }
        Event::Targeted { wing, target } => pairings(scene, wing, target),
        Event::Withdrew { wing }
        | Event::Caught { wing, .. }
        | Event::WithdrawalDeclared { wing, withdrawing: true } => escape(scene, wing),
        Event::Combined(ref group) => {
            let offense = |&wing: &WingId| bar(state, wing, state.figures(wing).offense[0]);
            let defense = terrain::defense(state, group.target);
            let line = Against::Line(
                defense.into(),
                format!("{}’s Defense of {defense}", state.name(group.target)),
            );
            let pattern = group.combined.map_or("", |pattern| &state.roster.pattern(pattern).name);
            Diagram::of([Drawing::bars(group.attackers.iter().map(offense), line)
                .headed(format!("The Offense of each wing that flies {pattern}"))])
        }
        Event::Flown(ref test) => flown(state, test),
        Event::Guessed(guess) => guessed(state, guess),
        Event::SentToPlanet { wing } | Event::PlanetHeld { wing } => planet(state, wing),
        Event::Collided { wing, damage } => {
            let size = state.figures(wing).size;
            let gauge = Gauge::new(
                "Size",
                GaugeKind::Hull,
                [size, size, size.saturating_sub(damage.into())],
            );
            Diagram::of([
                portraits::among_asteroids(state, wing),
                Drawing::Gauges(vec![gauge])
                    .headed(format!("A failed pattern costs {} {damage} damage", state.name(wing))),
            ])
            .marked([Mark::Tag(wing.into(), "Collision".to_owned())])
        }
        Event::Fired(ref volley) => fired(scene, volley),
        Event::Pooled { target, offense, impact, .. } => {
            let pooled =
                scene.so_far().iter().fold(Addition::default(), |sum, event| match event {
                    Event::Fired(volley) if volley.impact.is_none() => sum.plus(
                        format!("{} hit", state.name(volley.wing)),
                        volley.aim.offense.total(),
                    ),
                    _ => sum,
                });
            let sum = damage(
                pooled.plus("The pack’s bonus", f64::from(impact.offense) - f64::from(offense)),
                impact,
            );
            Diagram::of([sum.headed(format!(
                "The hits pool, and {}’s Defense counts once",
                state.name(target)
            ))])
        }
        Event::Spread { wing, damage, roll, ships, .. } => {
            let band = |row: &SpreadRow| {
                Band::new(
                    row.up_to,
                    format!(
                        "{}{}",
                        row.ships.get() + u8::from(row.die > 0),
                        if row.die > 0 { "+" } else { "" }
                    ),
                    Fortune::Middling,
                )
            };
            let scale = Drawing::Scale {
                bands: state.tables().spread.rows.iter().map(band).collect(),
                rolls: vec![(roll.into(), vec![roll])],
            };
            Diagram::of([scale.headed(format!("How many ships share the {damage} damage"))]).marked(
                [Mark::Tag(
                    wing.into(),
                    format!("{damage} damage, on {}", counted(ships, "ship", "ships")),
                )],
            )
        }
        Event::ShipHit { wing, .. } => {
            let gauge = |event: &Event| match *event {
                Event::ShipHit { wing: of, ship, taken, damage } if of == wing => {
                    let size = state.roster.ship(ship).size;
                    let left = size.saturating_sub(damage);
                    Some(Gauge::new(
                        state.roster.ship_name(ship),
                        GaugeKind::Hull,
                        [size, left.saturating_add(taken), left],
                    ))
                }
                _ => None,
            };
            let gauges = Drawing::Gauges(scene.so_far().iter().filter_map(gauge).collect());
            Diagram::of([
                gauges.headed(format!("The damage is shared among {}’s ships", state.name(wing)))
            ])
        }
        Event::Recalculated { wing, figures, .. } => {
            let before = scene.before.figures(wing);
            let gauges = vec![
                Gauge::new("Size", GaugeKind::Hull, [before.size, before.size, figures.size]),
                Gauge::new("Ships", GaugeKind::Other, [before.ships, before.ships, figures.ships]),
            ];
            let losses =
                Drawing::Gauges(gauges).headed(format!("{} takes its damage", state.name(wing)));
            Diagram::of([losses].into_iter().chain(order_of_fire(scene.before)))
        }
        Event::FateTold(fate) if fate.roll.is_some() => {
            let dice = Drawing::Dice {
                dice: Vec::from_iter(fate.roll.map(|roll| (roll, true.into()))),
                result: fate.row(state).name.clone(),
            };
            let chart = Drawing::chart(FleetCombat::cells(state, event)[0]);
            Diagram::of([
                dice.headed(format!("What became of {}", state.roster.ship_name(fate.ship))),
                chart.headed("Fates"),
            ])
        }
        Event::Timed { unshortened, minutes } => length(scene, unshortened, minutes),
        _ => return Vec::new(),
    };
    vec![Diagram {
        outcome: FleetCombat::report(state, event).map(|report| report.text),
        ..diagram
    }]
}

fn bar(state: &State, wing: WingId, value: impl Into<f64>) -> Bar {
    Bar::new(state.wing(wing).side, state.name(wing), value)
}

fn pairings(scene: &Scene<FleetCombat>, wing: WingId, target: WingId) -> Diagram {
    let state = scene.after;
    let ranked = |id| {
        let mut bar = bar(state, id, state.wing(id).turn.margin?).lit_if(id == wing);
        match pairing::attack_of(state, id) {
            Some((_, attack)) => bar.label += &format!(" attacks {}", state.name(attack.target)),
            None if pairing::is_engaged(state, id) => bar.label += " is attacked",
            None => {}
        }
        Some(bar)
    };
    Diagram::of([Drawing::bars(state.wing_ids().filter_map(ranked), Against::Ranking)
        .headed("In order of initiative, each free wing picks its target")])
    .marked([Mark::Arrow { ends: [wing.into(), target.into()], label: "attacks".to_owned() }])
}

fn escape(scene: &Scene<FleetCombat>, wing: WingId) -> Diagram {
    let state = scene.before;
    let mut foes: Vec<_> = pairing::attackers(state, wing).collect();
    let arrows: Vec<_> = foes
        .iter()
        .map(|&foe| Mark::Arrow {
            ends: [foe.into(), wing.into()],
            label: "gives chase".to_owned(),
        })
        .collect();
    if foes.is_empty() {
        foes.extend(state.in_action(state.wing(wing).side.enemy()));
    }
    let speed = |id| {
        let movement = state.figures(id).movement;
        bar(state, id, movement).reading(impulse_in_words(movement)).lit_if(id == wing)
    };
    let result = match scene.event() {
        Event::Withdrew { .. } => "It gets away",
        Event::Caught { .. } => "It is caught",
        _ => "It holds its fire",
    };
    let line = Against::Line(state.figures(wing).movement.into(), result.to_owned());
    let heading = match state.surroundings.nebula {
        true => format!("In the nebula, no attacker is fast enough to stop {}", state.name(wing)),
        false => format!("To withdraw, {} must be faster than any attacker", state.name(wing)),
    };
    Diagram::of([Drawing::bars([wing].into_iter().chain(foes).map(speed), line).headed(heading)])
        .marked(arrows)
}

/// The way that each went, among those that its side has gone so far, and what a reading is worth.
fn guessed(state: &State, Guess { wing, target, attack, evasion, read }: Guess) -> Diagram {
    let ways = |id, role, taken: Direction| {
        let (side, counts) = (state.wing(id).side, state.tally(state.wing(id).side).of(role));
        let bar = |way: Direction| {
            let count = counts[way as usize];
            Bar::new(side, capitalised(&way.to_string()), count)
                .reading(counted(count, "time", "times"))
                .lit_if(way == taken)
        };
        Drawing::bars(Direction::ALL.map(bar), Against::None)
    };
    let mut parts = vec![
        ways(wing, Role::Attack, attack).headed(format!("{} attacks {attack}", state.name(wing))),
        ways(target, Role::Evasion, evasion)
            .headed(format!("{} goes {evasion}", state.name(target))),
    ];
    if read {
        let weapon = state.wing(wing).turn.plan.unwrap_or_default().weapon;
        let offense = Shot { weapon, read, ..Shot::plain(state, wing, target) }.aim(state).offense;
        parts.push(Addition::of(&offense).total("Offense").headed("It has read the enemy"));
    }
    let label = if read { "reads" } else { "does not read" }.to_owned();
    Diagram::of(parts).marked([
        Mark::Arrow { ends: [wing.into(), target.into()], label },
        Mark::Tag(wing.into(), capitalised(&attack.to_string())),
        Mark::Tag(target.into(), capitalised(&evasion.to_string())),
    ])
}

/// The race for the planet, and what the wing stands to gain by it.
fn planet(state: &State, wing: WingId) -> Diagram {
    let rivals = Side::BOTH.into_iter().filter_map(|side| terrain::claimant(state, side));
    let margin = |id| Some(bar(state, id, state.wing(id).turn.margin?).lit_if(id == wing));
    let margins: Vec<_> = rivals.filter_map(margin).collect();
    let race = (!margins.is_empty()).then(|| {
        Drawing::bars(margins, Against::Ranking).headed("The better initiative takes the planet")
    });
    let defense = Addition::default()
        .plus("Shields", state.figures(wing).defense)
        .plus("Planet", state.tables().terrain.planet_defense)
        .total("Defense")
        .headed(format!("While {} holds it", state.name(wing)));
    Diagram::of(race.into_iter().chain([defense]))
        .marked([Mark::Tag(wing.into(), "Planet".to_owned())])
}

/// `limits` are the highest rolls of the first two results.
fn skill_scale(
    limits: [i32; 2],
    results: [&str; 3],
    chances: [f64; 3],
    roll: SkillRoll,
) -> Drawing {
    let band = |place: usize| {
        // Twins bring a roll lower, so the first result is likelier than its range is wide.
        let twins = if place == 0 { " with twins" } else { "" };
        let label = format!("{}, {}{twins}", results[place], percent(chances[place]));
        Band::new(
            [limits[0], limits[1], 100][place].clamp(0, 100),
            label,
            [Fortune::Good, Fortune::Middling, Fortune::Bad][place],
        )
    };
    Drawing::Scale {
        bands: (0..3).map(band).collect(),
        rolls: vec![(roll.total(), roll.faces().collect())],
    }
}

fn flown(state: &State, Test { wing, pattern, difficulty, roll, .. }: &Test) -> Diagram {
    let (rules, title) = (&state.tables().maneuvers, state.roster.pattern(*pattern).title());
    let mut needed = Addition::of(&difficulty.skill);
    if difficulty.off_roll > 0 {
        needed = needed.plus("Small wing", difficulty.off_roll);
    }
    let scale = skill_scale(
        difficulty.limits(rules),
        ["success", "failure", "dramatic failure"],
        difficulty.chances(rules),
        *roll,
    );
    Diagram::of([
        needed
            .total("It needs at most")
            .headed(format!("{title} is {:?} here", difficulty.complexity)),
        scale.headed(format!("{} rolls tens and ones to fly it", state.name(*wing))),
    ])
    .marked([Mark::Tag((*wing).into(), title)])
}

fn damage(offense: Addition, Impact { defense, planet, times, damage, .. }: Impact) -> Drawing {
    let sum = offense.plus("Defense", i32::from(planet) - i32::from(defense));
    let sum = if planet > 0 { sum.plus("Planet", -i32::from(planet)) } else { sum };
    if times > 1 { sum.making(format!("Massed fire, × {times}"), damage) } else { sum }
        .making("Damage", damage)
        .drawn()
}

fn fired(
    scene: &Scene<FleetCombat>,
    Volley { wing, target, counter, aim, roll, accuracy, impact, .. }: &Volley,
) -> Diagram {
    let (state, skill) = (scene.after, aim.skill.total());
    let rules = &state.tables().volleys;
    let scale = skill_scale(
        firing::limits(rules, skill),
        ["hit", "near miss", "wide miss"],
        firing::chances(rules, skill),
        *roll,
    );
    let verb = if *counter { "fires back" } else { "fires" };
    let mut parts =
        vec![scale.headed(format!("{} {verb} at {}", state.name(*wing), state.name(*target)))];
    if let Some(impact) = *impact {
        let offense = match accuracy {
            Accuracy::Hit => Addition::of(&aim.offense),
            Accuracy::NearMiss => Addition::of(&aim.offense)
                .making(format!("Near miss, ÷ {}", rules.miss_divisors[0]), impact.offense),
            Accuracy::WideMiss => Addition::of(&aim.offense)
                .making(format!("Wide miss, ÷ {}", rules.miss_divisors[1]), impact.offense),
        };
        parts.push(damage(offense, impact).headed("Offense, less Defense"));
    }
    parts.extend(order_of_fire(scene.before));
    if aim.skill.modifiers().next().is_some() {
        parts.insert(1, Addition::of(&aim.skill).total("It needs at most").headed("Its aim"));
    }
    Diagram::of(parts).marked([Mark::Arrow {
        ends: [(*wing).into(), (*target).into()],
        label: capitalised(verb),
    }])
}

/// How the engagement in progress goes, up to the step that is due.
fn order_of_fire(state: &State) -> Option<Part> {
    let Stage::Fighting(number, beat) = state.stage else { return None };
    let engagement = state.engagements.get(usize::from(number))?;
    let (attacker, target) =
        (state.name(*engagement.attackers.first()?), state.name(engagement.target));
    let evaded = state.wing(engagement.target).turn.posture.evasion.is_some();
    let answered = !matches!(beat, Beat::Volleys | Beat::Damage)
        || firing::counter_beat(state, number).is_some()
        || pairing::answers(state, engagement.target, number.into())
            && state.hits.iter().any(|hit| hit.wing != engagement.target);
    let (fires, back) =
        ((Beat::Volleys, format!("{attacker} fires")), format!("{target} fires back"));
    let (heading, steps) = match (answered, evaded) {
        (false, _) => (
            "does not answer: a wing fires once a round at most",
            vec![fires, (Beat::Damage, format!("{target} takes damage"))],
        ),
        (true, false) => (
            "does not evade, so it answers at once",
            vec![fires, (Beat::PromptCounter, back), (Beat::Damage, "Both take damage".to_owned())],
        ),
        (true, true) => (
            "evades, so it answers late",
            vec![
                fires,
                (Beat::Damage, format!("{target} takes damage")),
                (Beat::LateCounter, back),
                (Beat::LateDamage, format!("{attacker} takes damage")),
            ],
        ),
    };
    let taken = steps.iter().position(|step| step.0 == beat)? + 1;
    Some(
        Drawing::Steps { steps: steps.into_iter().map(|step| step.1).collect(), taken }
            .headed(format!("{target} {heading}")),
    )
}

fn length(scene: &Scene<FleetCombat>, unshortened: u16, minutes: u16) -> Diagram {
    let start = Addition::default()
        .making("For the larger fleet", unshortened)
        .reading(duration(unshortened));
    let sum = scene.so_far().iter().fold(start, |sum, event| match *event {
        Event::Shortened { roll, hours } => {
            let less = u16::from(roll) * if hours { 60 } else { 1 };
            sum.plus("For odds or an advantage", -f64::from(less))
                .reading(format!("−{}", duration(less)))
                .by_die(roll)
        }
        _ => sum,
    });
    Diagram::of([
        portraits::fleets(scene.after),
        sum.making("It lasts", minutes)
            .reading(duration(minutes))
            .drawn()
            .headed("The length of the battle"),
    ])
}
