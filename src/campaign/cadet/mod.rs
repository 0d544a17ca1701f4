//! The computer on the map: the cadet's rules of thumb, and what the admiral needs to improve on them.

mod advice;
mod armies;
mod fleets;
mod guess;
mod planner;
mod plans;
mod prospects;
mod scouts;
mod yard;

pub(super) use guess::guess;

use super::{
    StarCruiser, battle,
    events::Event,
    orders::Order,
    outcomes,
    state::{Method, Stage, State},
};
use crate::{
    ai::Question,
    game::{
        AnyJob, Assignment, Controller, Job, Parley, RandomSeed, Ruleset, Seat, Side, Status,
        Tactics, View,
        tactics::{Fact, WarPosition, cadets_plan},
    },
    rules::each,
};
use planner::Planner;

impl Tactics for StarCruiser {
    type Memo = ();

    const HORIZON: u16 = 3;
    const EFFORT: u64 = 15_000;

    fn cadet(view: &State, assignment: Assignment, (): &mut (), plan: &mut Vec<Order>) {
        let side = view.roster.lineup.side_of(assignment.seat);
        match (view.stage, view.battle.as_deref()) {
            (Stage::Table(_), Some(table)) if battle::status(view) != Status::Over => {
                each!(R as Wrap, table = table => {
                    let mut own = Vec::new();
                    match R::standing(table).draw_offered_by {
                        Some(_) => own.push(Parley::DeclineDraw.into()),
                        None => R::cadet(table, Assignment { squadrons: None, ..assignment }, &mut Default::default(), &mut own),
                    }
                    plan.extend(own.into_iter().map(|order| Order::Table(Box::new(Wrap(order)))));
                })
            }
            (Stage::Table(_), _) => plan.push(Order::Conclude),
            (Stage::Asking(meeting, _), _) => {
                let offered =
                    meeting.methods[side.enemy().index()].filter(|&method| method == Method::Quick);
                plan.push(Order::Fight(offered.unwrap_or(Method::Table)));
            }
            (Stage::Orders(_) | Stage::Intercepting(..), _) => {
                plan.push(Planner { view: &view.up_to_date(), side }.order())
            }
            _ => plan.push(Order::Begin),
        }
    }

    fn plans(view: &State, assignment: Assignment, memo: &mut ()) -> Vec<Vec<Order>> {
        let side = view.roster.lineup.side_of(assignment.seat);
        let cadets = cadets_plan::<Self>(view, assignment, memo);
        let planner = Planner { view: &view.up_to_date(), side };
        let others = cadets.first().map(|order| planner.alternatives(order)).unwrap_or_default();
        [cadets].into_iter().chain(others).collect()
    }

    fn is_delegated(state: &State, seat: Seat) -> bool {
        matches!(state.stage, Stage::Table(meeting) if meeting.methods[seat.index()] == Some(Method::Computer))
    }

    fn has_one_answer(view: &State) -> bool {
        let table = view.battle.as_deref().filter(|_| matches!(view.stage, Stage::Table(_)));
        table.is_some_and(|table| each!(R, table = table => R::has_one_answer(table)))
    }

    fn formality(state: &State) -> Option<Order> {
        let is_over =
            matches!(state.stage, Stage::Table(_)) && battle::status(state) == Status::Over;
        (is_over && state.standing == Default::default()).then_some(Order::Conclude)
    }

    fn is_unwatched(state: &State, players: &[Controller]) -> bool {
        battle::commanders(state, players).is_some_and(|all| !all.contains(&Controller::Human))
    }

    fn thinking_within(
        view: &View<Self>,
        (seat, player): (Seat, Controller),
        seed: RandomSeed,
    ) -> Option<AnyJob<Vec<Order>>> {
        let is_on = matches!(view.stage, Stage::Table(_)) && view.standing == Default::default();
        let table =
            view.battle.as_deref().filter(|_| is_on && battle::status(view) != Status::Over)?;
        each!(R as Wrap, _table = table => {
            let mut thinking = Question::<R>::on(&view.part(battle::on_table::<R>), seat, player, seed).think();
            let wrapped = |order| Order::Table(Box::new(Wrap(order)));
            Some(Box::new(move || thinking.resume().map(|plan| Vec::from_iter(plan.into_iter().map(wrapped)))))
        })
    }

    fn outcome_in_brief(state: &State, event: &Event) -> Option<Fact> {
        outcomes::in_brief(state, event)
    }

    fn position_in_brief(state: &State) -> WarPosition {
        outcomes::position(state)
    }

    fn strength(state: &State, side: Side) -> f64 {
        Planner { view: state, side }.position()
    }

    fn describe(view: &State, plan: &[Order]) -> Vec<String> {
        plan.iter().map(|order| advice::of(&view.up_to_date(), order)).collect()
    }
}
