//! Another battle between the same players.

use super::survivors::Survivors;
use crate::workshop::user_files::UserFiles;
use crate::{
    app::{
        battle::{Battle, Guidance, KEPT_ELSEWHERE, Opening, opening::fresh_seed},
        tabletop::Tabletop,
    },
    game::{Controller, FleetParts, GroupParts, SetupError, ShipRules, Side, Terms, View},
    host::Host,
};

/// What the results can do with a tabletop system, and cannot with a campaign.
pub struct AfterBattle<R: Tabletop> {
    pub(super) survivors: fn(&Host<R>, Side, &UserFiles) -> Box<dyn Survivors>,
    swap_names: fn(&mut R::Setup),
}

impl<R: Tabletop + ShipRules> Default for AfterBattle<R> {
    fn default() -> Self {
        Self {
            survivors: |battle, side, user_files| Box::new(battle.homecoming(side, user_files)),
            swap_names: swap_names::<R>,
        }
    }
}

/// Each side's squadrons go to the other side's players in turn.
fn swap_names<R: ShipRules>(setup: &mut R::Setup) {
    let sides = &mut R::scenario_mut(setup).sides;
    let names_of = |side: &mut R::Fleet| {
        Vec::from_iter(side.groups_mut().iter_mut().map(|group| group.player_mut().clone()))
    };
    let names: Vec<_> = sides.iter_mut().map(names_of).collect();
    for (side, names) in sides.iter_mut().zip(names.iter().rev()) {
        let groups = side.groups_mut().iter_mut().zip(names.iter().cycle());
        groups.for_each(|(group, name)| group.player_mut().clone_from(name));
    }
}

pub fn setup_of<R: Tabletop>(fought: &Battle<R>) -> Result<&R::Setup, SetupError> {
    fought.connection().setup().ok_or_else(|| SetupError::new(KEPT_ELSEWHERE))
}

/// Each player who still has ships plays on as before.
pub fn with_setup<R: Tabletop>(fought: &Battle<R>, setup: R::Setup) -> Result<Opening, SetupError> {
    let opening = View::<R>::opening(&setup)?;
    let (before, now, controllers) =
        (R::lineup(fought.view()), R::lineup(&opening), &fought.situation().terms.controllers);
    let as_before =
        |seat| controllers[before.clone().seat_for(now.player(seat), now.side_of(seat)).index()];
    begin(fought, now.seats().map(as_before).collect(), setup)
}

pub fn swapped<R: Tabletop>(
    fought: &Battle<R>,
    tools: Option<&AfterBattle<R>>,
) -> Result<Opening, SetupError> {
    let (mut setup, before) = (setup_of(fought)?.clone(), R::lineup(fought.view()));
    tools.iter().for_each(|tools| (tools.swap_names)(&mut setup));
    let player = |side: Side| {
        let players = before
            .seats_of(side.enemy())
            .map(|seat| fought.situation().terms.controllers[seat.index()]);
        players.min_by_key(|&player| player != Controller::Human).unwrap_or(Controller::Human)
    };
    let opening = View::<R>::opening(&setup)?;
    begin(fought, R::lineup(&opening).by_seat(Side::BOTH.map(player)), setup)
}

fn begin<R: Tabletop>(
    fought: &Battle<R>,
    players: Vec<Controller>,
    setup: R::Setup,
) -> Result<Opening, SetupError> {
    let Terms { friendly, by_file, .. } = fought.situation().terms;
    let host =
        Host::<R>::new(setup, Terms { by_file, ..Terms::new(fresh_seed(), friendly, players) })?;
    Ok(Opening::new(host).guided(Guidance { coach: None, ..fought.guidance.clone() }))
}
