//! What a table does with each message from somebody who is at it.

use super::{
    limits,
    table::{AskedUndo, Table, VisitorId},
};
use crate::{
    game::{Controller, Role, Seat},
    online::protocol::{ChatLine, Code, Json, Refusal, ToClient, ToServer, Words},
};

impl Table {
    /// Says whether it was an input that has been confirmed.
    pub fn receive(&mut self, from: VisitorId, message: Result<ToServer, Refusal>) -> bool {
        let Some(role) = self.visitors.get(&from).map(|visitor| visitor.role) else { return false };
        let is_input = matches!(message, Ok(ToServer::Give { .. }));
        let done = message.and_then(|message| self.obey(from, role, message));
        done.map_err(|refusal| self.tell(from, &ToClient::Refused(refusal))).is_ok() && is_input
    }

    fn obey(&mut self, from: VisitorId, role: Role, message: ToServer) -> Result<(), Refusal> {
        match message {
            ToServer::Hello(_) | ToServer::Open(_) => {
                Err(Code::Malformed.because("That can only be the first message."))
            }
            ToServer::Chat(text) => {
                let name = self.visitors[&from].name.clone();
                self.say(ChatLine { by: Some(role), name, text })
            }
            ToServer::Point(at) => {
                Code::Malformed
                    .unless(at.iter().all(|part| part.is_finite()), "That is no point.")?;
                self.tell_all(&ToClient::Point { by: role, at });
                Ok(())
            }
            _ if role == Role::Watcher => {
                Err(Code::NotYours.because("A watcher can only watch and talk."))
            }
            ToServer::Give { decision, seat, input } => {
                self.give(from, role, decision, seat, &input)
            }
            ToServer::Mix(number) => self.mix(role, number),
            ToServer::Undo => self.ask_undo(role),
            ToServer::AllowUndo(allowed) => self.answer_undo(role, allowed),
            ToServer::SetPlayer { seat, player } => self.set_player(role, seat, player),
            ToServer::SetDeputy { squadron, player } => {
                self.game.set_deputy(role, squadron, player).map(|()| self.changed())
            }
            ToServer::ReplaceLink(of) => self.replace_link(from, role, of),
        }
    }

    fn give(
        &mut self,
        from: VisitorId,
        role: Role,
        decision: u64,
        seat: Option<Seat>,
        input: &Json,
    ) -> Result<(), Refusal> {
        let seat = seat.or(role.seat());
        let seat = seat.ok_or_else(|| Code::Malformed.because("A referee must name the seat."))?;
        let is_own = role.speaks_for(seat);
        Code::NotYours.unless(is_own, "A player gives only their own orders.")?;
        let now = self.game.decision(role) + self.file.place(role).numbers_lost;
        if decision != now {
            let numbers = format!("That was for decision {decision}, and this is decision {now}");
            return Err(Code::Stale.because(format!("{numbers}, so nothing has been done.")));
        }
        Code::Full
            .unless(self.game.inputs() < limits::INPUTS, "This battle is too long to go on.")?;
        self.game.give(role, seat, input, self.file.options.typed_dice)?;
        self.tell(from, &ToClient::Confirmed(decision));
        self.changed();
        Ok(())
    }

    fn mix(&mut self, role: Role, number: u64) -> Result<(), Refusal> {
        let seat =
            role.seat().ok_or_else(|| Code::NotYours.because("Only a seat gives a number."))?;
        match self.game.dice().1.into_iter().find(|mixed| mixed.0 == seat) {
            Some((_, mixed)) => {
                Code::NumberGiven.unless(mixed == number, "This seat has given its number already.")
            }
            // Everyone has been sent the save by then.
            None if self.turn(role).finished => Ok(()),
            None => self.game.mix(seat, number).map(|()| self.changed()),
        }
    }

    /// The people on the other side.
    fn opponents(&self, of: Seat) -> Vec<Seat> {
        let lineup = self.game.lineup();
        let seats = lineup.seats_of(lineup.side_of(of).enemy());
        // A stand-in does not make its player's consent needless.
        let is_person = |seat: &Seat| {
            self.game.players()[seat.index()] == Controller::Human
                || self.file.seats[seat.index()].key.is_some()
        };
        seats.filter(is_person).collect()
    }

    fn ask_undo(&mut self, role: Role) -> Result<(), Refusal> {
        let is_over = self.turn(role).finished;
        Code::NotAllowed.unless(!is_over, "The battle is over, and its dice have been shown.")?;
        let undo = self.game.undo_of(role.seat()).map_err(|why| Code::NotAllowed.because(why))?;
        match role.seat().filter(|_| undo.needs_consent) {
            Some(by) if !self.opponents(by).is_empty() => {
                self.asked_undo = Some(AskedUndo { by, kept: undo.kept });
                self.publish();
                Ok(())
            }
            Some(_) if !self.game.is_friendly() => Err(Code::NotAllowed
                .because("More has happened since. Against the computer, only a friendly game can undo that.")),
            _ => self.undo(undo.kept),
        }
    }

    fn answer_undo(&mut self, role: Role, allowed: bool) -> Result<(), Refusal> {
        let asked =
            self.asked_undo.ok_or_else(|| Code::Stale.because("No undo is being asked for."))?;
        let may_answer = role.seat().is_none_or(|seat| {
            self.opponents(asked.by).contains(&seat) || seat == asked.by && !allowed
        });
        Code::NotYours.unless(may_answer, "Only an opponent can allow it.")?;
        let asker = self.game.lineup().player(asked.by).to_owned();
        if allowed {
            self.undo(asked.kept)?;
            return self.announce(format!("{asker} takes back an order, by consent."));
        }
        self.asked_undo = None;
        self.publish();
        self.announce(format!("The order of {asker} stands."))
    }

    fn undo(&mut self, kept: usize) -> Result<(), Refusal> {
        let roles = self.file.roles().filter(|&role| role != Role::Watcher);
        let lost: Vec<_> = roles.map(|role| (role, self.game.numbers_lost(role, kept))).collect();
        // The numbers go first: after a crash between the two, some would only be skipped.
        self.change_file(|file| {
            lost.iter().for_each(|&(role, lost)| file.place_mut(role).numbers_lost += lost);
        })?;
        let undone = self.game.undo_to(kept);
        self.changed();
        undone
    }

    fn set_player(&mut self, role: Role, seat: Seat, player: Controller) -> Result<(), Refusal> {
        Code::NotAllowed.unless(self.game.lineup().has(seat), "There is no such seat.")?;
        let is_stand_in = role != Role::Referee && role != seat.into();
        if is_stand_in {
            let only = "At this table, only the referee can give away another player’s seat.";
            Code::NotYours.unless(self.file.options.stand_ins, only)?;
            let was_person = self.game.players()[seat.index()] == Controller::Human;
            let rule = "The cadet or the admiral can stand in for a player who has been gone for half a minute.";
            let is_fair = matches!(player, Controller::Cadet | Controller::Admiral);
            Code::NotAllowed.unless(was_person && is_fair && self.is_absent(seat), rule)?;
        }
        self.change_file(|file| file.place_mut(seat.into()).has_stand_in = is_stand_in)?;
        self.game.set_player(seat, player)?;
        self.changed();
        let name = self.game.lineup().player(seat);
        self.announce(format!("{name} is now played by: {}.", player.title()))
    }

    fn replace_link(&mut self, from: VisitorId, role: Role, of: Role) -> Result<(), Refusal> {
        Code::NotYours.unless(role == Role::Referee, "Only the referee may do that.")?;
        Code::NotAllowed
            .unless(self.file.roles().any(|known| known == of), "There is no such seat.")?;
        let link = self.new_links(&[of])?.remove(0);
        self.tell(from, &ToClient::NewLink { role: of, link });
        for id in Vec::from_iter(self.visitors_in(of).filter(|&id| id != from)) {
            self.dismiss(id, Code::WrongLink.because("The referee has replaced this link."));
        }
        Ok(())
    }

    fn announce(&mut self, text: String) -> Result<(), Refusal> {
        self.say(ChatLine { by: None, name: Words::default(), text: Words::from_any(&text) })
    }
}
