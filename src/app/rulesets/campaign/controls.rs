//! Selecting a task force, and pointing it at a place or an enemy.

use bevy_egui::egui::{Button, Key, Ui};

use super::{
    ControlContext, View, chart::Chart, counters::Counters, landings, meeting, orders, sheet, yard,
};
use crate::{
    app::{
        table::{surface::Surface, units::Focus},
        tabletop::Controls,
        theme, widgets,
    },
    campaign::{
        StarCruiser, build_points, movement,
        orders::Order,
        state::{Force, ForceId, Stage},
    },
    game::{Seat, ShipId, Side, capitalised},
    rules::star_cruiser::map::Place,
};

#[derive(Default)]
pub struct CampaignControls {
    pub force: Option<ForceId>,
    pub aim: Option<Aim>,
    is_building: bool,
    pub forecasts: landings::Forecasts,
    pub counters: Counters,
}

/// The order that is being put together.
#[derive(Clone, PartialEq)]
pub enum Aim {
    Place(Place),
    Enemy(ForceId),
    Recon,
    Mines,
    Patrol(Vec<Place>),
    Split(Vec<ShipId>),
}

/// The side of the person who owes orders on the map.
pub fn acting(context: &ControlContext) -> Option<Side> {
    let Stage::Orders(side) = context.view.stage else { return None };
    context.turn.and(Some(side))
}

fn can_land(context: &ControlContext, id: ForceId, force: &Force) -> bool {
    context
        .view
        .roster
        .map
        .planets_at(force.at)
        .any(|planet| context.check(&Order::Assault { force: id, planet }).is_ok())
}

impl CampaignControls {
    fn target(&self) -> Option<ForceId> {
        if let Some(Aim::Enemy(id)) = self.aim { Some(id) } else { None }
    }

    /// The selected task force, if it is the acting side's.
    pub fn own<'a>(&self, context: &ControlContext<'a>) -> Option<(ForceId, &'a Force)> {
        let (id, view) = (self.force?, context.view);
        Some((id, view.force(id).filter(|force| Some(force.side) == acting(context))?))
    }
}

/// The way, with the week in which each move ends.
fn preview(surface: &Surface, chart: &Chart, view: &View, force: &Force, to: Place) {
    surface.course(chart.route(force.at, to), theme::TEXT);
    for leg in movement::journey(view, force, to) {
        let at = surface.framing.to_screen(chart.point(leg.end));
        surface.tag(at, &format!("week {}", leg.week), theme::TEXT);
    }
}

impl Controls<StarCruiser> for CampaignControls {
    fn refresh(&mut self, context: &ControlContext) {
        (self.aim, self.forecasts) = Default::default();
        self.force.take_if(|id| context.view.force(*id).is_none());
        self.is_building &= acting(context).is_some();
        let Some(side) = acting(context) else { return };
        let has_more_to_do = |(id, force)| {
            context.view.idle(side).any(|idle| idle == id) || can_land(context, id, force)
        };
        if !self.own(context).is_some_and(has_more_to_do) {
            let first = context.view.forces_of(side).next().map(|(id, _)| id);
            self.force =
                context.view.idle(side).next().or(self.own(context).map(|(id, _)| id)).or(first);
        }
    }

    fn focus(&self) -> Focus {
        Focus { wing: self.force, ..Focus::default() }
    }

    fn is_weighing(&self, context: &ControlContext) -> bool {
        self.aim.is_some()
            || self.is_building
            || matches!(context.view.stage, Stage::Asking(..) | Stage::Intercepting(..))
    }

    fn deselect(&mut self) {
        if self.aim.take().is_none() {
            self.force = None;
        }
    }

    fn pick_wing(&mut self, id: ForceId, context: &mut ControlContext) {
        self.is_building = false;
        let is_enemy =
            context.view.force(id).is_some_and(|force| Some(force.side.enemy()) == acting(context));
        match self.own(context).filter(|_| is_enemy) {
            Some(_) => self.aim = Some(Aim::Enemy(id)),
            None => (self.force, self.aim) = (Some(id), None),
        }
    }

    fn chips(&self, context: &ControlContext) -> Vec<(String, bool)> {
        let chip = |side| {
            (
                format!("{} {}", theme::side_mark(side), context.view.score(side)),
                context.view.stage == Stage::Orders(side),
            )
        };
        [("Planets are worth".to_owned(), false)].into_iter().chain(Side::BOTH.map(chip)).collect()
    }

    fn prompt(&mut self, ui: &mut Ui, _: Seat, context: &mut ControlContext) -> String {
        let view = context.view;
        let can_build =
            (0..view.roster.kinds.len()).any(|kind| context.check(&Order::Build { kind }).is_ok());
        let (button, order) = match view.stage {
            Stage::Opening => (widgets::filled("Begin (Space)", theme::BLUE), Some(Order::Begin)),
            Stage::Orders(side) if view.idle(side).next().is_none() => {
                (widgets::filled("End turn (Space)", theme::BLUE), Some(Order::EndTurn))
            }
            Stage::Orders(_) => (Button::new("End turn (Space)"), Some(Order::EndTurn)),
            stage => {
                let is_void = matches!(stage, Stage::Table(_)) && view.battle.is_none();
                (widgets::filled("Go on (Space)", theme::BLUE), is_void.then_some(Order::Conclude))
            }
        };
        if let Some(order) = order
            && widgets::action(ui, button, Ok(()), Some(Key::Space))
        {
            self.is_building = false;
            context.give(order);
        }
        if can_build && widgets::action(ui, Button::new("Build (B)"), Ok(()), Some(Key::B)) {
            (self.is_building, self.aim) = (true, None);
        }
        match view.stage {
            Stage::Opening => "look over the map, and begin the war.".to_owned(),
            Stage::Orders(side) if view.idle(side).next().is_none() => match can_build {
                true => format!(
                    "every task force has its orders. You have {} to spend.",
                    build_points(view.build_points(side))
                ),
                false => "every task force has its orders.".to_owned(),
            },
            Stage::Orders(side) => match self.own(context) {
                Some((id, force))
                    if view.ready(side, id).is_err()
                        && view.roster.map.planets_at(force.at).any(|planet| {
                            context.check(&Order::Assault { force: id, planet }).is_ok()
                        }) =>
                {
                    format!(
                        "{} has had its action, but may still land troops.",
                        view.known_name(id)
                    )
                }
                Some((id, force)) if view.ready(side, id).is_err() => format!(
                    "{} {}. Choose another task force.",
                    view.known_name(id),
                    if force.acted { "has had its action" } else { "can take no order this week" }
                ),
                Some((id, _)) => format!(
                    "click a place or an enemy for {}, or choose an action.",
                    view.known_name(id)
                ),
                None => "click one of your task forces.".to_owned(),
            },
            Stage::Intercepting(..) => {
                "your patrol has found the enemy. Choose on the right.".to_owned()
            }
            Stage::Asking(..) => "choose how to fight, on the right.".to_owned(),
            Stage::Table(_) if view.battle.is_none() => {
                "these ships cannot be set out for a battle, so it is drawn.".to_owned()
            }
            _ => "the battle is about to begin.".to_owned(),
        }
    }

    fn sheet(&mut self, ui: &mut Ui, context: &mut ControlContext) {
        if let Some(side) = acting(context).filter(|_| self.is_building && self.aim.is_none()) {
            return self.is_building = yard::page(ui, side, context);
        }
        orders::trigger(ui, self, context);
        sheet::scrolling(
            ui,
            (context.view.world.week, self.force, self.is_weighing(context), self.target()),
            |ui| {
                match (context.view.stage, context.turn) {
                    (Stage::Asking(met, side), Some(_)) => {
                        return meeting::show(ui, met, side, context);
                    }
                    (Stage::Intercepting(_, patrol), Some(_)) => {
                        meeting::interception(ui, patrol, context);
                        return landings::under_way(ui, &mut self.forecasts, context);
                    }
                    _ => {}
                }
                if let Some((id, force)) =
                    self.force.and_then(|id| Some((id, context.view.force(id)?)))
                {
                    sheet::heading(ui, context.view, id, force);
                    orders::show(ui, self, context);
                    landings::under_way(ui, &mut self.forecasts, context);
                    // Under the enemy's ships, they would be taken for more of those.
                    if self.target().is_none() {
                        sheet::folded_ships(ui, context.view, force);
                    }
                } else {
                    landings::under_way(ui, &mut self.forecasts, context);
                }
                self.is_building = self.aim.is_none()
                    && acting(context).is_some_and(|side| yard::summary(ui, side, context));
                sheet::war(ui, context);
            },
        );
    }

    fn table(&mut self, surface: &Surface, context: &mut ControlContext) {
        let (view, chart, own) = (context.view, Chart::of(context.view), self.own(context));
        let ready =
            own.filter(|&(id, force)| view.ready(force.side, id).is_ok()).map(|(_, force)| force);
        let reach = ready.map(|force| movement::within_reach(view, force)).unwrap_or_default();
        chart.draw(surface, |place| reach.contains(&place));
        for (_, force) in view.forces() {
            if let Some(to) = force.heading() {
                surface.course(chart.route(force.at, to), theme::side_colour(force.side));
            }
        }
        let aimed = match self.aim {
            Some(Aim::Place(place)) => Some(place),
            Some(Aim::Enemy(id)) => view.force(id).map(|enemy| enemy.at),
            _ => None,
        };
        let pointed = surface.pointer.and_then(|pointer| chart.place_at(pointer));
        if let Some((force, to)) = ready.zip(aimed.or(pointed)) {
            preview(surface, &chart, view, force, to);
        }
        let target = self.target();
        let counter = self.counters.draw(surface, context, [self.force, target]);
        match (counter, pointed) {
            (Some(id), _) if surface.clicked => self.pick_wing(id, context),
            (Some(id), _) => view.force(id).into_iter().for_each(|force| {
                surface.tip(
                    chart.point(force.at),
                    &view.known_name(id),
                    &[sheet::whereabouts(view, force)],
                    theme::LINE,
                );
            }),
            (None, place) if surface.clicked => self.aim = own.and(place).map(Aim::Place),
            (None, Some(place)) if !matches!(place, Place::Space(..)) => {
                surface.tip(
                    chart.point(place),
                    &capitalised(&view.roster.place_name(place)),
                    &chart.facts(place),
                    theme::LINE,
                );
            }
            _ => {}
        }
        self.aim.take_if(|_| surface.right_clicked);
    }
}
