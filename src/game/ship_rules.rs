//! What a tabletop system supplies about its ships between battles: its scenarios, designs,
//! rosters, record sheets, calculators, and the damage that a campaign carries over.

use serde::{Serialize, de::DeserializeOwned};

use super::{AmbushOrder, Area, Detachment, Fate, List, Reserve, ReserveEdit, Seat};
use super::{
    Answer, ClassParts, FleetParts, GroupParts, History, Ruleset, RulesetId, Scenario, SetupError,
    ShipParts, Side, Stored, Tactics, record_sheet::Card,
};
use super::{ShipId, Unit};
use crate::Error;

/// Reads the files under `assets`.
pub trait Assets {
    fn read<T: DeserializeOwned>(path: &str) -> Result<T, Error>;
}

pub trait ShipRules: Tactics + Ruleset<Wear: Stored + Default> {
    const ID: RulesetId = Self::GAME.tabletop().unwrap();

    // Scenarios

    /// The one field of a scenario that is this system's own, such as its map.
    type Setting: Stored + Default;
    type Options: Stored + Default;
    type HouseRules: Stored + Default;
    type Class: ClassParts;
    type Fleet: FleetParts<Self>;
    type Group: GroupParts<Self>;
    type Ship: ShipParts;

    /// What files call the setting.
    const SETTING: &str;
    const SETTING_IS_REQUIRED: bool = false;
    /// The round limit of a new scenario.
    const USUAL_ROUNDS: u16;
    /// The assets that hold its tables.
    const TABLE_FILES: &[&str];

    fn scenario(setup: &Self::Setup) -> &Scenario<Self>;
    fn scenario_mut(setup: &mut Self::Setup) -> &mut Scenario<Self>;

    /// The scenario, with the built-in tables as its house rules leave them.
    fn with_tables<A: Assets>(scenario: Scenario<Self>) -> Result<Self::Setup, Error>;

    /// The tables that these house rules replace, as files name them.
    fn house_tables(rules: &Self::HouseRules) -> Vec<&'static str>;

    /// Removes any chance that a lesson's script could not allow for.
    fn for_lesson(setup: Self::Setup) -> Self::Setup {
        setup
    }

    /// Its width and height, in the measure that terrain is given in, if there is a table.
    fn table_size(_: &Self::Setting) -> Option<(u16, u16)> {
        None
    }

    /// The hexes of that area, if the table has hexes.
    fn hexes_in(_: &Self::Setting, _: Area) -> Option<Vec<(i16, i16)>> {
        None
    }

    /// Gives a place to each ship that has none.
    fn deploy(scenario: &mut Scenario<Self>);

    // Ambushes and reinforcements

    /// A group as it comes into a battle that has begun.
    type Force: Stored;

    /// How near an enemy must come to see a hidden ship, unless the scenario says.
    const SIGHTING_RANGE: u16 = 0;
    /// Between ships that are put down together.
    const SPACING: u16 = 1;

    fn reserve(state: &Self::State) -> &Reserve<Self>;

    fn ambush_order(order: AmbushOrder) -> Self::Order;

    fn reserve_edit(edit: ReserveEdit<Self>) -> Self::Edit;

    /// What the group would be if it entered now, unless it cannot.
    fn muster(
        state: &Self::State,
        seat: Seat,
        group: &Detachment<Self>,
    ) -> Result<Self::Force, SetupError>;

    /// Whether any of the side's is in action.
    fn has_ship(state: &Self::State, side: Side) -> bool;

    fn has_ship_in(_: &Self::State, _: Side, _: Area) -> bool {
        false
    }

    /// That of the ship with that name, if it is in the roster.
    fn fate_of(state: &Self::State, ship: &str) -> Option<Fate>;

    /// Where it starts, in the measure that terrain is given in.
    fn place_of(_: &Self::Ship) -> Option<(i16, i16)> {
        None
    }

    fn set_place(_: &mut Self::Ship, _: Option<(i16, i16)>) {}

    /// Whether it hides, apart from its group.
    fn is_hidden(_: &Self::Ship) -> bool {
        false
    }

    fn hidden_mut(_: &mut Self::Ship) -> Option<&mut bool> {
        None
    }

    // Commanders

    type Skills: Stored + Default;

    /// The name and skills of that group's, if it has one.
    fn commander(fleet: &Self::Fleet, group: usize) -> Option<(String, Self::Skills)>;

    fn appoint(fleet: &mut Self::Fleet, group: usize, name: &str, skills: &Self::Skills);

    /// Leaves the group to an officer with no name of their own and no skill.
    fn dismiss(group: &mut Self::Group);
    /// Takes the commander of that name out of the fleet altogether.
    fn discharge(fleet: &mut Self::Fleet, name: &str) {
        for group in 0..fleet.groups().len() {
            if Self::commander(fleet, group).is_some_and(|(own, _)| own == name) {
                Self::dismiss(&mut fleet.groups_mut()[group]);
            }
        }
    }

    /// What that group's commander led in the battle, and the ship that carried them, if they took part.
    fn post(
        state: &Self::State,
        side: Side,
        fleet: &Self::Fleet,
        group: usize,
    ) -> Option<(Vec<Unit>, ShipId)>;

    // Designs and fleets

    /// What a design gives each of its ships, besides a class.
    type Fitting: Stored + Default;

    /// What costs are counted in.
    const CURRENCY: &str;
    /// What a group of ships is called.
    const GROUP: &str = Self::GROUPS.noun;
    const GROUPS: List = List::SQUADRONS;
    /// Whether a group may have no more than the usual number of ships.
    const SMALL_GROUPS: bool = false;
    /// About what six average ships cost.
    const USUAL_BUDGET: u32;

    fn new_fleet(name: &str) -> Self::Fleet;
    fn new_group(name: &str) -> Self::Group;
    fn new_ship(name: &str, class: &Self::Class, fitting: &Self::Fitting) -> Self::Ship;

    /// A modest ship, for a design to start from.
    fn new_class() -> Self::Class;

    /// Whether a fleet that is drawn at random may have it.
    fn is_warship(_: &Self::Class) -> bool {
        true
    }

    /// What the ship is made of and costs, under the set-up's tables.
    fn bill(
        setup: &Self::Setup,
        class: &Self::Class,
        ship: &Self::Ship,
    ) -> Result<Bill, SetupError>;

    /// Makes the side shoot a step better, and returns the skill and its rise, unless the system has
    /// no such skill or it can rise no further.
    fn train(_: &mut Self::Fleet) -> Option<(&'static str, u8)> {
        None
    }

    /// Readies a group of one fleet to fight in another.
    fn transfer(_: &mut Self::Group, _from: &Self::Fleet, _to: &mut Self::Fleet) {}

    /// Fits a new table to the fleets on it.
    fn fit_table(_: &mut Scenario<Self>) {}

    /// Clears the fleet's places, so that it can take either side of any table.
    fn clear_places(fleet: &mut Self::Fleet);

    /// What is left of a side, with its damage. Ships that a referee brought in are among them.
    fn survivors(history: &History<Self>, side: Side) -> (Self::Fleet, Vec<Self::Class>);

    /// A sentence on each commander whose post among the `survivors` has changed.
    fn new_posts(_: &History<Self>, _: Side, _survivors: &Self::Fleet) -> Vec<String> {
        Vec::new()
    }

    // Rosters

    /// Its fields are the columns, and the first three are the group, the ship and its class.
    type Row: Serialize + DeserializeOwned + Default;

    /// Whether a ship with no name is called by its class and a number.
    const NEEDS_NAMES: bool = true;

    /// Columns that go to only the first ship of a row that counts several.
    const FIRST_SHIP_ONLY: &[&str] = &[];

    fn write_row(fleet: &Self::Fleet, group: &Self::Group, ship: &Self::Ship) -> Self::Row;

    /// Sets the last ship of that group from its row. The first row also sets the group.
    fn read_row(
        row: Self::Row,
        class: &Self::Class,
        fleet: &mut Self::Fleet,
        group: usize,
    ) -> Result<(), SetupError>;

    // Record sheets

    fn table_in_words(state: &Self::State) -> Option<String>;

    /// The side's sheets, as the battle opens.
    fn record_sheets(state: &Self::State, side: Side) -> Vec<Card>;

    // Calculators

    /// A question for one of its calculators. The type's doc comment is its line in `calc --help`.
    type Calculation: clap::Subcommand + Clone + PartialEq + Send + Sync;

    /// `state` is read only for its tables.
    fn calculate(question: &Self::Calculation, state: &Self::State) -> Result<Answer, SetupError>;

    // Campaigns

    fn wear_mut(ship: &mut Self::Ship) -> &mut Self::Wear;

    fn is_armed(class: &Self::Class) -> bool;

    /// The points of hull whose loss destroys it.
    fn hull(class: &Self::Class) -> u8;
    fn hull_lost(wear: &mut Self::Wear) -> &mut u8;
    fn harm(wear: &Self::Wear) -> Harm;

    /// Repairs that much, apart from the hull.
    fn repair(wear: &mut Self::Wear, work: Harm);
}

/// A design's parts and their costs.
pub struct Bill {
    /// For one ship.
    pub cost: f64,
    /// What the two figures of each line are.
    pub columns: [&'static str; 2],
    pub lines: Vec<(String, [String; 2])>,
    pub totals: Vec<(&'static str, String)>,
}

/// A cost, with no more decimals than it needs.
pub fn figure(cost: f64) -> String {
    ((cost * 1000.0).round() / 1000.0).to_string()
}

/// A ship's damage in points, by what it takes to repair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    pub hull: u8,
    /// What lies inside the hull, which the crew can repair with what they have.
    pub systems: u8,
    /// Armor and weapons, which take supplies.
    pub fixtures: u8,
    /// Salvos fired, which take supplies and no repair.
    pub ammunition: u8,
}

impl Harm {
    /// All that needs repair.
    pub fn points(self) -> u32 {
        [self.hull, self.systems, self.fixtures].into_iter().map(u32::from).sum()
    }
}

/// The numbers below `count`, from the middle one outwards.
pub fn from_the_middle(count: u16) -> impl Iterator<Item = u16> + Clone {
    (0..count).map(move |step| match step % 2 {
        0 => count / 2 + step / 2,
        _ => count / 2 - step.div_ceil(2),
    })
}
