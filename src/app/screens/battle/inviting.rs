//! Moves a battle at this screen to a table that others can join.

use std::net::Ipv4Addr;

use bevy::prelude::*;
use bevy_egui::EguiContexts;

use super::Session;
use crate::{
    Error,
    app::{
        battle::Battle,
        panels::invitation::{Answer, Form, Sitter, Way},
        shell::{
            known_tables::{KnownTable, KnownTables, Reach},
            network::{Arriving, Network, Visit},
        },
        tabletop::Tabletop,
    },
    online::{
        Link,
        client::{self, Request},
        protocol::Links,
    },
};

#[derive(Default)]
pub struct Invitation {
    form: Option<Form>,
    opening: Option<NewTable>,
}

struct NewTable {
    links: Request<Links>,
    /// If this window serves it.
    hosted: Option<Reach>,
}

pub fn show<R: Tabletop>(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut session: Session<R>,
    mut network: Network,
    arriving: Option<Res<Arriving>>,
) -> Result {
    let (battle, screen, _) = session.parts();
    if !screen.company.inviting || battle.is_elsewhere() {
        return Ok(());
    }
    let Invitation { form, opening } = &mut screen.invitation;
    let form = form.get_or_insert_with(|| {
        let name = KnownTables::read(&network.storage).unwrap_or_default().name;
        Form::new(name, &battle.situation().terms.controllers, battle.viewer())
    });
    let mut done = Ok(());
    if let Some(links) = opening.as_ref().and_then(|table| table.links.answer().cloned()) {
        let hosted = opening.take().and_then(|table| table.hosted);
        let visit = links.and_then(|links| sit_down(form, links, hosted, &mut network));
        done = visit.map(|visit| commands.insert_resource(Arriving(visit)));
    }
    let is_opening = opening.is_some() || arriving.is_some();
    let answer = form.show(contexts.ctx_mut()?, R::lineup(battle.view()), is_opening);
    if let Some(Answer::Open) = answer {
        done = open(form, battle, &mut network)
            .map(|table| (*opening, form.failure) = (Some(table), None));
    }
    form.failure = done.err().map(|error| error.to_string()).or(form.failure.take());
    if let Some(Answer::Cancel) = answer {
        (screen.company.inviting, screen.invitation) = (false, default());
        commands.remove_resource::<Arriving>();
    }
    Ok(())
}

fn open<R: Tabletop>(
    form: &Form,
    battle: &mut Battle<R>,
    network: &mut Network,
) -> Result<NewTable, Error> {
    battle.finish_order();
    let save =
        client::reseated(&battle.connection().save_text().unwrap_or_default(), &form.players())?;
    let (link, hosted) = match form.way {
        Way::Server => {
            let link = form.address.parse::<Link>();
            (link.map_err(|cause| Error::new("That is no link", cause))?, None)
        }
        #[cfg(desktop)]
        way => {
            let ip =
                if way == Way::ThisNetwork { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
            let tunnel = (way == Way::Tunnel).then(|| form.address.trim().to_owned());
            let (reach, server) = network.serve_on(ip.into(), tunnel)?;
            (server.own_link.through(&server.local_url()), Some(reach))
        }
    };
    Ok(NewTable { links: Request::open_table(&link, save, form.options, network.waker()), hosted })
}

fn sit_down(
    form: &Form,
    links: Links,
    hosted: Option<Reach>,
    network: &mut Network,
) -> Result<Visit, Error> {
    let own = form.sitters.iter().zip(&links.seats).find(|seat| *seat.0 == Sitter::Me);
    let link = own.and_then(|seat| seat.1.clone()).unwrap_or_else(|| links.referee.clone());
    let table = KnownTable { invitations: Some(links), hosted, ..KnownTable::at(link) };
    KnownTables::change(&network.storage, |known| known.name.clone_from(&form.name))?;
    Ok(Visit { is_new: true, ..network.join(table, &form.name)? })
}
