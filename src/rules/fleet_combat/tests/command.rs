use super::*;
use crate::rules::fleet_combat::command;

/// The second side's skills of attack and initiative, for each wing, round by round. Its first wing
/// loses its first ship in round 1, and no other.
fn skills(wings: [&str; 2], rounds: usize) -> Vec<[(i32, i32); 2]> {
    let mut setup = fleets(&[LARGE, LARGE], &wings);
    setup.tables.command.bonus = 5;
    setup.scenario.classes[1].threshold = 900;
    let mut table = Table::of(&setup);
    let round = |_| {
        let initiative =
            [2, 3].map(|wing| command::initiative_skill(&table.state, W(wing)).total());
        let misses: &[u8] =
            if table.state.round == 1 { &[12, 12, 98, 12] } else { &[98, 12, 98, 12] };
        let attack = table.load_skill("a volley", misses).round(&[]).skills();
        [(attack[1], initiative[0]), (attack[3], initiative[1])]
    };
    (0..rounds).map(round).collect()
}

const LED: &str = r#"(class: "Small", rank: CommandShip), (class: "Large", count: 9)"#;
const FLAG: &str = r#"(class: "Small", rank: Flagship), (class: "Large", count: 9)"#;

#[test]
fn a_lost_command_ship_costs_5_for_six_rounds() {
    let skills = skills([LED, FLAG], 8);
    assert!(skills.iter().map(|round| round[0].0).eq([65, 55, 55, 55, 55, 55, 55, 60]));
    assert!(skills.iter().all(|[led, flag]| led.0 == led.1 && *flag == (65, 65)));
}

#[test]
fn a_lost_flagship_costs_every_wing_5_for_good() {
    let skills = skills([FLAG, LED], 8);
    assert_eq!([skills[1], skills[7]], [[(50, 50), (60, 60)], [(55, 55), (60, 60)]]);
}

#[test]
fn a_living_key_ship_cancels_the_penalty() {
    let keyed = format!(r#"{LED}, (class: "Large", key: (bonus: 2))"#);
    assert_eq!(skills([&keyed, FLAG], 2)[1][0], (60, 60));
}

#[test]
fn a_key_ship_adds_its_bonus_while_it_lives() {
    let keyed = format!(r#"(class: "Small", key: (bonus: 3, maneuverability: true)), {SMALL}"#);
    let mut table = Table::between(&[&keyed], &[SMALL]);
    assert_eq!(table.state.figures(W(0)).bulk(), 5);
    let offenses = [(); 2].map(|()| table.round(&[]).volleys()[0].aim.offense.total());
    assert_eq!((offenses, table.state.figures(W(0)).bulk()), ([13, 10], 2));
}
