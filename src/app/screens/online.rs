//! Joining a table by its link, and the list of the player's tables.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Button, Frame, Key, Label, Margin, Panel, RichText, ScrollArea, Sides, TextEdit, Ui,
    },
};

use super::Navigation;
use crate::{
    Error,
    app::{
        battle::Opening,
        panels::invitation::name_field,
        screen::{Screen, ScreenSystems},
        shell::{
            known_tables::{KnownTable, KnownTables},
            network::{Arriving, Network},
            notice::Notice,
            storage::Storage,
        },
        theme,
        widgets::{self, Scrolling, muted},
    },
    campaign::with_game,
    online::{Link, client::Request, protocol::Glance},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lobby>().add_systems(OnEnter(Screen::Online), look_round);
    let joining =
        (follow_link.run_if(resource_exists::<Join>), arrive.run_if(resource_exists::<Arriving>));
    app.add_systems(Update, joining.run_if(not(in_state(Screen::Loading))));
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(ScreenSystems).run_if(in_state(Screen::Online)),
    );
}

/// Insert this resource, and the window goes to that table.
#[derive(Resource)]
pub struct Join {
    pub link: Link,
    pub name: Option<String>,
}

#[derive(Resource, Default)]
struct Lobby {
    name: String,
    typed: String,
    /// Each with how it stands.
    tables: Vec<(KnownTable, Result<Request<Glance>, Error>)>,
    /// The one that the player has begun to forget.
    forgetting: Option<Link>,
}

fn look_round(mut lobby: ResMut<Lobby>, mut network: Network, mut notice: ResMut<Notice>) {
    let known = KnownTables::read(&network.storage).inspect_err(|error| notice.warn(error));
    let KnownTables { name, tables } = known.unwrap_or_default();
    let ask = |table: KnownTable| {
        let glance = network.way_to(&table).map(|way| Request::glance(&way, network.waker()));
        (table, glance)
    };
    *lobby = Lobby { name, tables: tables.into_iter().map(ask).collect(), ..default() };
}

fn follow_link(join: Res<Join>, navigation: Navigation, mut network: Network) {
    let Navigation { mut commands, mut next, mut notice } = navigation;
    commands.remove_resource::<Join>();
    next.set(Screen::Online);
    let known = KnownTables::read(&network.storage).unwrap_or_default();
    let table = known.tables.into_iter().find(|table| table.link == join.link);
    let table = table.unwrap_or_else(|| KnownTable::at(join.link.clone()));
    match network.join(table, join.name.as_ref().unwrap_or(&known.name)) {
        Ok(visit) => commands.insert_resource(Arriving(visit)),
        Err(error) => notice.warn(error),
    }
}

/// Opens the battle once its table has answered.
fn arrive(
    mut commands: Commands,
    arriving: Res<Arriving>,
    storage: Res<Storage>,
    mut notice: ResMut<Notice>,
) {
    let Arriving(visit) = &*arriving;
    let Some(game) = visit.guest.lock().seated_at().transpose() else { return };
    commands.remove_resource::<Arriving>();
    let opened = game.and_then(|game| with_game!(game, R => Opening::visiting::<R, R>(visit)));
    let remembered = opened.and_then(|opening| {
        let table = KnownTable { title: opening.title.clone(), ..visit.table.clone() };
        commands.insert_resource(opening);
        KnownTables::change(&storage, |known| known.remember(table))
    });
    remembered.unwrap_or_else(|error| notice.warn(error));
}

enum Pressed {
    Join(Box<KnownTable>),
    Forget(Link),
    Back,
}

fn show(
    mut contexts: EguiContexts,
    mut lobby: ResMut<Lobby>,
    navigation: Navigation,
    mut network: Network,
    arriving: Option<Res<Arriving>>,
) -> Result {
    let (Navigation { mut commands, mut next, mut notice }, mut pressed) = (navigation, None);
    super::page(contexts.ctx_mut()?, egui::vec2(820.0, 640.0), |ui| {
        let frame = Frame::new().inner_margin(Margin { top: 14, ..Margin::ZERO });
        Panel::bottom("back").frame(frame).show(ui, |ui| {
            if widgets::action(ui, Button::new("Back"), Ok(()), Some(Key::Escape)) {
                pressed = Some(Pressed::Back);
            }
        });
        ui.heading("Play online");
        ui.label(muted(
            "To open a table of your own, start any battle or campaign, and press Invite.",
        ));
        name_field(ui, &mut lobby.name);
        pressed = lobby.link_field(ui, arriving.as_deref()).or(pressed.take());
        widgets::caption(ui, "Your tables");
        let list = ScrollArea::vertical().auto_shrink(false);
        pressed = list.reaching(ui, |ui| lobby.list(ui)).inner.or(pressed.take());
    });
    let done = match pressed {
        Some(Pressed::Join(table)) => network.join(*table, &lobby.name).and_then(|visit| {
            commands.insert_resource(Arriving(visit));
            KnownTables::change(&network.storage, |known| known.name.clone_from(&lobby.name))
        }),
        Some(Pressed::Forget(link)) => {
            lobby.tables.retain(|(table, _)| table.link != link);
            KnownTables::change(&network.storage, |known| {
                known.tables.retain(|table| table.link != link)
            })
        }
        Some(Pressed::Back) => {
            commands.remove_resource::<Arriving>();
            next.set(Screen::Menu);
            Ok(())
        }
        None => Ok(()),
    };
    done.unwrap_or_else(|error| notice.warn(error));
    Ok(())
}

impl Lobby {
    fn link_field(&mut self, ui: &mut Ui, arriving: Option<&Arriving>) -> Option<Pressed> {
        widgets::caption(ui, "Join a table");
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("Paste the link that you were sent");
            let field = ui.add(field.desired_width(ui.available_width() - 84.0).margin(6));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let link =
                self.typed.parse::<Link>().map_err(|cause| format!("That is no link: {cause}."));
            let is_clicked = widgets::action(
                ui,
                widgets::filled("Join", theme::BLUE),
                link.clone().map(drop),
                None,
            );
            (link, is_entered || is_clicked)
        });
        let (link, is_pressed) = row.inner;
        ui.label(match (arriving, &link) {
            (Some(Arriving(visit)), _) => {
                muted(format!("Connecting to {}…", visit.table.link.server()))
            }
            (_, Err(fault)) if !self.typed.trim().is_empty() => muted(fault).color(theme::GOLD),
            _ => muted(""),
        });
        let link = link.ok().filter(|_| is_pressed)?;
        let known = self.tables.iter().map(|(table, _)| table).find(|table| table.link == link);
        Some(Pressed::Join(Box::new(known.cloned().unwrap_or_else(|| KnownTable::at(link)))))
    }

    fn list(&mut self, ui: &mut Ui) -> Option<Pressed> {
        let mut pressed = None;
        if self.tables.is_empty() {
            ui.label(muted(
                "Each table that you open or join is listed here, with whose turn it is.",
            ));
        }
        for (table, glance) in &self.tables {
            let about = |ui: &mut Ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.add(
                        Label::new(RichText::new(&table.title).font(theme::bold(15.0))).truncate(),
                    );
                    ui.add(Label::new(state(table, glance)).truncate());
                })
            };
            Sides::new().height(42.0).shrink_left().show(ui, about, |ui| {
                let is_sure = self.forgetting.as_ref() == Some(&table.link);
                if ui.button(if is_sure { "Yes, forget its link" } else { "Forget" }).clicked() {
                    self.forgetting = Some(table.link.clone());
                    pressed = is_sure.then(|| Pressed::Forget(table.link.clone()));
                }
                let referee = table.invitations.as_ref().map(|links| &links.referee);
                if let Some(link) =
                    referee.filter(|&link| *link != table.link && ui.button("Referee").clicked())
                {
                    pressed = Some(Pressed::Join(Box::new(KnownTable {
                        link: link.clone(),
                        ..table.clone()
                    })));
                }
                if ui.add(widgets::filled("Sit down", theme::BLUE)).clicked() {
                    pressed = Some(Pressed::Join(Box::new(table.clone())));
                }
            });
        }
        pressed
    }
}

fn state(table: &KnownTable, glance: &Result<Request<Glance>, Error>) -> RichText {
    let place = if table.hosted.is_some() { "on this machine" } else { table.link.server() };
    let as_referee = table.invitations.as_ref().is_some_and(|links| links.referee == table.link);
    match glance
        .as_ref()
        .map_or_else(|error| Some(Err(error)), |asked| asked.answer().map(Result::as_ref))
    {
        None => muted("Asking…"),
        Some(Err(error)) => muted(error.to_string()),
        Some(Ok(Glance { finished: true, .. })) => muted(format!("Finished · {place}")),
        Some(Ok(Glance { yours: true, .. })) => {
            widgets::strong(format!("Your turn · {place}")).color(theme::GOLD)
        }
        Some(Ok(_)) if as_referee => muted(format!("You are its referee · {place}")),
        Some(Ok(_)) => muted(format!("Waiting for others · {place}")),
    }
}
