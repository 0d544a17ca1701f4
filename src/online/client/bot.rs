//! The computer in a seat at a table elsewhere, with no window.

use std::{collections::VecDeque, thread, time::Duration};

use serde::Serialize;

use super::{Guest, Remote, SharedGuest, remote::tried};
use crate::{
    Error,
    ai::Question,
    campaign::with_game,
    content::Playable,
    game::{Controller, Input, RandomSeed, Seat, Tactics},
    host::{Command, Connection},
    online::{
        Link,
        protocol::{ToServer, Words},
    },
};

const RECONNECTING_FOR: Duration = Duration::from_secs(60);
const LISTENING_FOR: Duration = Duration::from_millis(200);
/// In a row. An order can be refused because another seat's came first.
const MOST_REFUSALS: u32 = 10;

pub struct Bot<'a> {
    pub player: Controller,
    pub name: &'a str,
    /// Before each order.
    pub pause: Duration,
    /// It is shown each message that comes.
    pub record: &'a mut dyn FnMut(&str),
}

#[derive(Debug, Serialize)]
pub struct Played {
    pub winner: Option<usize>,
    pub rounds: u16,
    pub finished: bool,
    /// How many of its orders the host confirmed.
    pub orders: u64,
    /// Whether the save has the dice that were promised, and is the battle that was shown.
    pub verified: bool,
    pub description: String,
    #[serde(skip)]
    pub doubt: Option<Error>,
    #[serde(skip)]
    pub save: String,
}

impl Bot<'_> {
    /// Returns when the battle is over. With a watcher's link, it only watches.
    pub fn play(&mut self, link: Link) -> Result<Played, Error> {
        let guest = Guest::join(link, self.name, || {});
        let game = loop {
            self.listen(&guest)?;
            if let Some(game) = guest.lock().seated_at()? {
                break game;
            }
        };
        with_game!(game, R => self.play_seated::<R>(&guest))
    }

    fn listen(&mut self, guest: &SharedGuest) -> Result<(), Error> {
        let guest = &mut *guest.lock();
        guest.hear(LISTENING_FOR, &mut self.record);
        if let Some((_, cause)) = guest.lost.take_if(|lost| lost.0.elapsed() > RECONNECTING_FOR) {
            guest.give_up(format!("it has not come back in a minute: {cause}"));
        }
        guest.failure.clone().map_or(Ok(()), Err)
    }

    fn play_seated<R: Tactics + Playable>(&mut self, guest: &SharedGuest) -> Result<Played, Error> {
        let mut table = Remote::<R>::new(guest)?;
        let turn = || guest.lock().turn.clone().unwrap_or_default();
        let (orders_before, seat) = (turn().orders, guest.lock().role().seat());
        // The rest of a plan holds only for the decision that follows its last order.
        let (mut plan, mut next_decision, mut refusals) = (VecDeque::new(), 0, 0);
        loop {
            table.poll();
            while table.situation().due.is_some() {
                table.run_step();
            }
            let verdict = guest.lock().verify::<R>();
            let now = turn();
            if let Some(verdict) = verdict {
                let view = table.record().view();
                let headline = R::standing(view).verdict.map(|end| end.headline(R::lineup(view)));
                return Ok(Played {
                    description: Words::<200>::from_any(&headline.unwrap_or_default()).to_string()
                        + ".",
                    winner: now.winner,
                    rounds: now.round,
                    finished: now.finished,
                    orders: now.orders.saturating_sub(orders_before),
                    verified: verdict.is_ok(),
                    doubt: verdict.err(),
                    save: table.save_text().unwrap_or_default(),
                });
            }
            let (refusal, is_unconfirmed) = {
                let guest = &mut *guest.lock();
                let lineup = R::lineup(table.record().view());
                let is_opposed = |(own, asker)| {
                    lineup.has(asker) && lineup.side_of(own) != lineup.side_of(asker)
                };
                if seat.zip(now.undo_asked_by).is_some_and(is_opposed) {
                    guest.send(&ToServer::AllowUndo(false));
                }
                (guest.refusal.take(), guest.is_unconfirmed())
            };
            refusals = if now.decision == next_decision {
                0
            } else {
                refusals + u32::from(refusal.is_some())
            };
            if let Some(refusal) = refusal.filter(|_| refusals > MOST_REFUSALS) {
                return Err(Error::new("the server keeps refusing its orders", &*refusal.text));
            }
            if let Some(seat) =
                seat.filter(|_| table.situation().person.is_some() && !is_unconfirmed)
            {
                if plan.is_empty() || now.decision != next_decision {
                    plan = self.plan(&table, seat, now.decision);
                }
                let input = plan
                    .pop_front()
                    .ok_or_else(|| Error::new("the computer", "it has no order to give"))?;
                thread::sleep(self.pause);
                table
                    .send(Command::Give(seat, input))
                    .map_err(|cause| Error::new("its order", cause))?;
                next_decision = now.decision.wrapping_add(1);
            }
            self.listen(guest)?;
        }
    }

    fn plan<R: Tactics + Playable>(
        &self,
        table: &Remote<R>,
        seat: Seat,
        decision: u64,
    ) -> VecDeque<Input<R>> {
        if table.situation().throw.is_some() {
            // It has no dice of its own to throw.
            return [Input::RealDice(false)].into();
        }
        let seed = RandomSeed { seed: table.situation().terms.seed, inputs: decision as usize };
        let question = Question::on(table.record().view(), seat, self.player, seed);
        tried(|| Some(question.answer()))
            .unwrap_or_default()
            .into_iter()
            .map(Input::Order)
            .collect()
    }
}
