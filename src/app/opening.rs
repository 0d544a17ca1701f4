//! A battle of any rule system, ready to be put on the table.

use bevy::prelude::*;

use super::{
    Screen,
    battle::{Battle, Enclosure},
    panels::{coach::CoachCard, lesson::LessonPanel, notice::Notice, timeline::Timeline},
    screens::battle::{Mode, Presentation},
    shell::{art, storage::Storage},
    tabletop::Tabletop,
};
use crate::{
    Error,
    campaign::with_game,
    content::{self, Document, lesson::LessonFile},
    game::{
        Controller, History, Ruleset, Terms,
        save::{Autosave, Journal},
    },
    lesson::Coach,
};

/// Takes the battle's autosave, and, to begin with its replay, the screen that comes after that.
type InsertBattle = Box<dyn FnOnce(&mut World, Journal, Option<Screen>) + Send + Sync>;

/// Insert this resource, and the battle opens.
#[derive(Resource)]
pub struct Opening {
    /// As in "First Contact, round 3".
    pub caption: String,
    title: String,
    notices: Vec<&'static str>,
    autosave: Option<Autosave>,
    replay: Option<Screen>,
    insert_battle: InsertBattle,
}

impl Opening {
    pub(super) fn new<R: Tabletop>(history: History<R>) -> Self {
        Self::coached(history, None)
    }

    pub(super) fn coached<R: Tabletop>(history: History<R>, coach: Option<Coach>) -> Self {
        Self::within(history, coach, None)
    }

    /// With the campaign that the battle is part of, if any.
    pub(super) fn within<R: Tabletop>(
        history: History<R>,
        coach: Option<Coach>,
        campaign: Option<Enclosure<R>>,
    ) -> Self {
        let title = R::lineup(history.state()).title.clone();
        let caption = match (R::standing(history.state()).verdict, R::round(history.state())) {
            (Some(_), _) => format!("{title}, finished"),
            (None, 0) => format!("{title}, before {} 1", R::ROUND),
            (None, round) => format!("{title}, {} {round}", R::ROUND),
        };
        let insert_battle = Box::new(|world: &mut World, journal, replay: Option<Screen>| {
            let silhouettes = R::TOOLS.map(|tools| (tools.silhouettes)(history.setup()));
            art::learn_pictures(world, silhouettes.unwrap_or_default());
            let mut battle = Battle::new(history, Some(journal));
            battle.campaign = campaign;
            let mode = replay
                .map_or(Mode::Play, |way_out| Mode::Replay(Timeline::begin(&mut battle, way_out)));
            world.insert_resource(Presentation::<R> { mode, coach: coach.map(CoachCard::new) });
            world.insert_resource(battle);
        });
        Self { caption, title, notices: Vec::new(), autosave: None, replay: None, insert_battle }
    }

    /// A new battle on new dice, with a player for each side.
    pub(super) fn between<R: Tabletop>(
        setup: R::Setup,
        players: [Controller; 2],
    ) -> Result<Self, Error> {
        let refused = |cause| Error::new("The battle cannot start", cause);
        let opening = R::start(&setup).map_err(refused)?;
        let lineup = R::lineup(&opening);
        let players = lineup.seats().map(|seat| players[lineup.side_of(seat).index()]).collect();
        History::<R>::new(setup, Terms::new(fresh_seed(), false, players))
            .map(Self::new)
            .map_err(refused)
    }

    /// A lesson, which is never saved.
    pub fn of_lesson(file: &LessonFile) -> Result<Self, Error> {
        let insert_battle: InsertBattle = with_game!(file.synopsis.scenario.ruleset, R => {
            let panel = Box::new(LessonPanel::<R>::new(file)?);
            Box::new(|world: &mut World, _, _| {
                let record = &panel.performance().history;
                let mut battle = Battle::new(record.rewound(), None);
                battle.watch(record.clone(), true);
                world.insert_resource(battle);
                world.insert_resource(Presentation { mode: Mode::Lesson(panel), coach: None });
            })
        });
        let title = file.synopsis.scenario.title.clone();
        Ok(Self {
            caption: title.clone(),
            title,
            notices: Vec::new(),
            autosave: None,
            replay: None,
            insert_battle,
        })
    }

    /// Opens in the replay viewer.
    pub fn replaying(self) -> Self {
        self.replaying_for(Screen::Battle)
    }

    pub(super) fn replaying_for(self, way_out: Screen) -> Self {
        Self { replay: Some(way_out), ..self }
    }

    /// A scenario or a save. With no `seats`, people play a scenario, and a save keeps its players.
    pub fn of(document: &Document, seed: Option<u64>, seats: &[Controller]) -> Result<Self, Error> {
        if !document.is_save() {
            let seats = if seats.is_empty() { &[Controller::Human; 2] } else { seats };
            let seed = seed.unwrap_or_else(fresh_seed);
            return with_game!(document.game()?, R => {
                Ok(Self::new(content::new_battle::<R>(document, seed, seats)?))
            });
        }
        if seed.is_some() {
            return Err(document.error("a save has its own dice, so --seed cannot apply to it"));
        }
        let save = document.as_save()?;
        with_game!(save.ruleset, R => {
            let mut loaded = save.load::<R>().map_err(|cause| document.error(cause))?;
            if !seats.is_empty() {
                let lineup = R::lineup(loaded.history.state());
                let players = lineup.assign(seats).map_err(|cause| document.error(cause))?;
                for (seat, player) in lineup.seats().zip(players) {
                    loaded.history.set_controller(seat, player);
                }
            }
            Ok(Self { notices: Vec::from_iter(loaded.notice), ..Self::new(loaded.history) })
        })
    }

    /// Goes on in this autosave, instead of starting another.
    pub(super) fn autosaving_to(self, autosave: Autosave) -> Self {
        Self { autosave: Some(autosave), ..self }
    }

    /// Goes on in the autosave of the battle that is being left.
    pub(super) fn following<R: Tabletop>(self, battle: &Battle<R>) -> Self {
        Self { autosave: battle.autosave().cloned(), ..self }
    }

    pub(super) fn with_notice(mut self, notice: &'static str) -> Self {
        self.notices.push(notice);
        self
    }
}

/// Short enough to read out to a friend.
pub(super) fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}

pub(super) fn open_battle(world: &mut World) {
    match world.resource::<State<Screen>>().get() {
        Screen::Loading => return,
        // The table is cleared first.
        Screen::Battle => return world.resource_mut::<NextState<Screen>>().set(Screen::Menu),
        _ => {}
    }
    let Some(opening) = world.remove_resource::<Opening>() else { return };
    let autosave = opening
        .autosave
        .unwrap_or_else(|| world.resource::<Storage>().new_autosave(&opening.title));
    (opening.insert_battle)(world, Journal::new(autosave), opening.replay);
    if !opening.notices.is_empty() {
        world.resource_mut::<Notice>().warn(opening.notices.join(" "));
    }
    world.resource_mut::<NextState<Screen>>().set(Screen::Battle);
}
