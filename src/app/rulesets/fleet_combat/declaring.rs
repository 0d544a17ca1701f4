//! The start of a round: withdrawal, standing orders, and letting them play on.

use bevy_egui::egui::{Button, Key, Ui};

use super::{ControlContext, View};
use crate::{
    app::{
        theme,
        widgets::{self, muted},
    },
    game::Seat,
    rules::fleet_combat::{
        WingId,
        orders::Order,
        plans::{Habit, StandingOrders},
        terrain,
    },
};

/// Standing orders for each of the seat's wings that has none.
fn for_the_rest(view: &View, seat: Seat) -> Option<Order> {
    let lacking = view.commanded_by(seat).filter(|&wing| view.wing(wing).standing_orders.is_none());
    let given: Vec<_> = lacking.map(|wing| (wing, Some(StandingOrders::BY_THE_ODDS))).collect();
    (!given.is_empty()).then_some(Order::SetStandingOrders(given))
}

pub fn prompt(
    ui: &mut Ui,
    seat: Seat,
    selected: Option<WingId>,
    autoplay: &mut Autoplay,
    context: &mut ControlContext,
) -> String {
    let (view, rest) = (context.view, for_the_rest(context.view, seat));
    let hit =
        view.named_hit.filter(|&(round, _)| autoplay.since.is_some_and(|since| round >= since));
    if let Some((_, ship)) = hit {
        *autoplay = Autoplay { since: None, news: Some((view.round, view.roster.ship_name(ship))) };
    }
    if autoplay.since.is_some() {
        context.give(rest.unwrap_or(Order::Ready));
        return "standing orders are playing on.".to_owned();
    }
    if widgets::action(ui, widgets::filled("Ready (Space)", theme::BLUE), Ok(()), Some(Key::Space))
    {
        context.give(Order::Ready);
    }
    if let Some(order) = rest
        && widgets::action(ui, Button::new("Standing orders for all (A)"), Ok(()), Some(Key::A))
    {
        context.give(order);
    }
    let side = view.roster.lineup.side_of(seat);
    let (sent, may_send) = (terrain::claimant(view, side), terrain::may_claim(view, side));
    if let Some(wing) = selected.filter(|&wing| may_send && sent != Some(wing)) {
        let (order, label) =
            (Order::SendToPlanet { wing }, format!("{} to the planet (B)", view.name(wing)));
        let allowed = context.check(&order);
        if allowed.is_ok() && widgets::action(ui, Button::new(label), allowed, Some(Key::B)) {
            context.give(order);
        }
    }
    match &autoplay.news {
        Some((round, ship)) if *round == view.round => {
            format!("play has stopped, since {ship} was hit.")
        }
        _ if may_send && sent.is_none() => format!(
            "click a wing and send it to the planet, for +{} Defense. Then press Ready.",
            view.tables().terrain.planet_defense
        ),
        _ => "press Ready to begin the round. You may first withdraw any wing, on its sheet."
            .to_owned(),
    }
}

/// Says Ready for the people at the screen, round after round.
#[derive(Default)]
pub struct Autoplay {
    /// The round in which it began, while it runs.
    since: Option<u16>,
    /// The round before which it stopped, and the ship that stopped it.
    news: Option<(u16, String)>,
}

impl Autoplay {
    pub fn button(&mut self, ui: &mut Ui, may_start: bool, context: &ControlContext) {
        let view = context.view;
        self.since.take_if(|_| view.standing.verdict.is_some());
        if self.since.is_some() {
            let stop = widgets::wide(ui, |ui| {
                ui.add(widgets::filled("Stop after this round", theme::GOLD))
            });
            self.since.take_if(|_| stop.clicked());
        } else if may_start {
            // One player's click must not give the other's wings their orders.
            let agreed =
                |&seat: &Seat| Some(seat) == context.turn || for_the_rest(view, seat).is_none();
            let allowed = view.roster.options.open_table || context.people.iter().all(agreed);
            let allowed = widgets::unless(
                allowed,
                "The other players must give all their wings standing orders first.",
            );
            let button = Button::new("Play on until a named ship is hit");
            if widgets::wide(ui, |ui| widgets::action(ui, button, allowed, None)) {
                self.since = Some(view.round);
            }
        }
    }
}

pub fn withdrawal(ui: &mut Ui, wing: WingId, context: &mut ControlContext) {
    let mut withdrawing = context.view.wing(wing).withdrawing;
    if context.check(&Order::Withdraw { wing, withdrawing }).is_ok() {
        ui.add_space(6.0);
        if context
            .rules
            .hint(ui.checkbox(&mut withdrawing, "Hold fire, and try to withdraw"), "Withdrawal")
            .changed()
        {
            context.give(Order::Withdraw { wing, withdrawing });
        }
    }
}

pub fn standing_orders(ui: &mut Ui, wing: WingId, context: &mut ControlContext) {
    let (view, order) = (context.view, |orders| Order::SetStandingOrders(vec![(wing, orders)]));
    if context.check(&order(None)).is_err() {
        return;
    }
    widgets::caption(ui, "Standing orders");
    let before = view.wing(wing).standing_orders;
    let own_targets = StandingOrders { chooses_target: false, ..StandingOrders::BY_THE_ODDS };
    let choices = [
        ("None", None, "You are asked for its target and its patterns."),
        (
            "Patterns",
            Some(own_targets),
            "It flies the patterns with the best odds, and you choose its target.",
        ),
        (
            "Targets too",
            Some(StandingOrders::BY_THE_ODDS),
            "It chooses its target and its patterns by the odds.",
        ),
    ];
    widgets::cells(ui, &choices, |ui, &(label, orders, meaning)| {
        let targets = |orders: Option<StandingOrders>| orders.map(|orders| orders.chooses_target);
        let held = targets(before) == targets(orders);
        if ui.add(widgets::choice(label, held)).on_hover_text(meaning).clicked() && !held {
            // Patterns that it has been told to fly are kept, where they can be seen.
            let kept = |orders: StandingOrders| StandingOrders {
                chooses_target: orders.chooses_target,
                ..before.unwrap_or(orders)
            };
            context.give(order(orders.map(kept)));
        }
    });
    let habit = |habit| match habit {
        Habit::BestOdds => "by the odds",
        Habit::Always(pattern) => {
            pattern.map_or("none", |pattern| &view.roster.pattern(pattern).name)
        }
    };
    let words = match before {
        None => return,
        Some(_) if view.hides(wing) => {
            "It flies its patterns unasked. After a change here, it picks those with the best odds."
                .to_owned()
        }
        Some(orders) => {
            format!("Attack pattern: {}. Evasion: {}.", habit(orders.attack), habit(orders.evasion))
        }
    };
    ui.label(muted(words).size(12.0));
}
