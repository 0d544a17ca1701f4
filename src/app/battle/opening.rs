//! A battle of any rule system, ready to be put on the table.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{Battle, Guidance};
use crate::{
    Error,
    app::{
        screen::Screen,
        shell::{
            network::Visit,
            notice::Notice,
            storage::{SaveFile, Storage},
        },
        tabletop::Tabletop,
    },
    campaign::with_game,
    content::{
        Document,
        lesson::{Lesson, LessonFile},
    },
    game::{Controller, Ruleset, Terms, View, save::Autosave},
    host::{Connection, Host, PartOf},
    lesson::{self, LessonRun},
    online::client::Remote,
};

const IN_USE: &str = "Another copy of Starboard is playing this battle, so this one goes on in an \
    autosave of its own.";

/// Takes the battle's autosave; to begin with its replay, the screen that comes after that; and any tips.
type InsertBattle = Box<dyn FnOnce(&mut World, Autosave, Option<Screen>, Guidance) + Send + Sync>;

/// What a battle has been opened for. The battle screen takes this resource.
#[derive(Resource)]
pub enum Purpose<R: Tabletop> {
    Play,
    Replay {
        way_out: Screen,
    },
    /// Those rounds play by themselves.
    Film(RangeInclusive<u16>),
    Lesson(Box<OpenLesson<R>>),
}

pub struct OpenLesson<R: Tabletop> {
    /// Its id, or its file.
    pub name: String,
    pub lesson: Lesson<R>,
    pub following: Option<LessonFile>,
    pub run: LessonRun<R>,
}

impl<R: Tabletop> OpenLesson<R> {
    fn of(file: &LessonFile) -> Result<Self, Error> {
        let lesson = file.read()?;
        let run =
            lesson::perform(&lesson, &default()).map_err(|cause| file.document.fault(&cause))?;
        Ok(Self { name: file.document.name.clone(), lesson, following: file.following()?, run })
    }
}

/// Insert this resource, and the battle opens.
#[derive(Resource)]
pub struct Opening {
    /// As in "First Contact, round 3".
    pub caption: String,
    pub title: String,
    notices: Vec<&'static str>,
    autosave: Option<Autosave>,
    replay: Option<Screen>,
    guidance: Box<Guidance>,
    visit: Option<Box<Visit>>,
    insert_battle: InsertBattle,
}

impl Opening {
    pub fn new<R: Tabletop + PartOf<G>, G: Ruleset>(host: Host<R, G>) -> Self {
        Self::connected(host.connect())
    }

    pub fn connected<R: Tabletop>(mut connection: Box<dyn Connection<R>>) -> Self {
        let view = connection.record().view();
        let title = R::lineup(view).title.clone();
        let caption = match (R::standing(view).verdict, R::round(view)) {
            (Some(_), _) => format!("{title}, finished"),
            (None, 0) => format!("{title}, before {} 1", R::ROUND),
            (None, round) => format!("{title}, {} {round}", R::ROUND),
        };
        let insert_battle =
            Box::new(|world: &mut World, autosave, replay: Option<Screen>, guidance| {
                connection.autosave_to(autosave);
                let mut battle = Battle::new(connection);
                battle.guidance = guidance;
                world.insert_resource(battle);
                world.insert_resource(
                    replay.map_or(Purpose::<R>::Play, |way_out| Purpose::Replay { way_out }),
                );
            });
        Self::titled(caption, title, insert_battle)
    }

    /// The game `G` at a table elsewhere, or the battle that its campaign is fighting.
    pub fn visiting<R: Tabletop + PartOf<G>, G: Tabletop>(visit: &Visit) -> Result<Self, Error> {
        let opening = Self::connected(Box::new(Remote::<R, G>::new(&visit.guest)?));
        Ok(Self { visit: Some(Box::new(visit.clone())), ..opening })
    }

    fn titled(caption: String, title: String, insert_battle: InsertBattle) -> Self {
        Self {
            caption,
            title,
            notices: Vec::new(),
            autosave: None,
            replay: None,
            guidance: default(),
            visit: None,
            insert_battle,
        }
    }

    pub fn guided(self, guidance: Guidance) -> Self {
        Self { guidance: Box::new(guidance), ..self }
    }

    /// A new battle on new dice, with a player for each side.
    pub fn between<R: Tabletop>(setup: R::Setup, players: [Controller; 2]) -> Result<Self, Error> {
        let refused = |cause| Error::new("The battle cannot start", cause);
        let opening = View::<R>::opening(&setup).map_err(refused)?;
        let players = R::lineup(&opening).by_seat(players);
        Host::<R>::new(setup, Terms::new(fresh_seed(), false, players))
            .map(Self::new)
            .map_err(refused)
    }

    /// A lesson, which is never saved.
    pub fn of_lesson(file: &LessonFile) -> Result<Self, Error> {
        let insert_battle: InsertBattle = with_game!(file.synopsis.scenario.ruleset, R => {
            let lesson = Box::new(OpenLesson::<R>::of(file)?);
            Box::new(|world: &mut World, _, _, _| {
                world.insert_resource(Battle::of_lesson(Host::of_lesson(&lesson.run).connect()));
                world.insert_resource(Purpose::Lesson(lesson));
            })
        });
        let title = file.synopsis.scenario.title.clone();
        Ok(Self::titled(title.clone(), title, insert_battle))
    }

    /// Those rounds of a saved battle, as anyone may see them. It is never saved.
    pub fn of_film(save: &Document, rounds: RangeInclusive<u16>) -> Result<Self, Error> {
        let insert_battle: InsertBattle = with_game!(save.as_save()?.ruleset, R => {
            let mut battle = Battle::<R>::new(Host::<R>::of_save(save, &[])?.0.connect());
            battle.make_public();
            Box::new(|world: &mut World, _, _, _| {
                world.insert_resource(battle);
                world.insert_resource(Purpose::<R>::Film(rounds));
            })
        });
        Ok(Self::titled(String::new(), String::new(), insert_battle))
    }

    /// Opens in the replay viewer.
    pub fn replaying(self) -> Self {
        self.replaying_for(Screen::Battle)
    }

    pub fn replaying_for(self, way_out: Screen) -> Self {
        Self { replay: Some(way_out), ..self }
    }

    /// A scenario or a save. With no `seats`, people play a scenario, and a save keeps its players.
    pub fn of(document: &Document, seed: Option<u64>, seats: &[Controller]) -> Result<Self, Error> {
        if !document.is_save() {
            let seats = if seats.is_empty() { &[Controller::Human; 2] } else { seats };
            let seed = seed.unwrap_or_else(fresh_seed);
            return with_game!(document.game()?, R => {
                Ok(Self::new(Host::<R>::of_scenario(document, seed, seats)?))
            });
        }
        if seed.is_some() {
            return Err(document.error("a save has its own dice, so --seed cannot apply to it"));
        }
        with_game!(document.as_save()?.ruleset, R => {
            let (host, notice) = Host::<R>::of_save(document, seats)?;
            Ok(Self { notices: Vec::from_iter(notice), ..Self::new(host) })
        })
    }

    /// The saved battle, which gets an autosave of its own.
    pub fn copy_of(file: &SaveFile) -> Result<Self, Error> {
        let document = Document::open(&file.path)?;
        document.as_save()?;
        Self::of(&document, None, &[])
    }

    /// An autosave goes on in its own file if it can. A named save is never written to by play.
    pub fn continuing(file: &SaveFile) -> Result<Self, Error> {
        // It is locked before it is read, so that no later order of another copy's is lost.
        let locked = file.automatic.then(|| Autosave::lock(&file.path));
        let opening = Self::copy_of(file)?;
        Ok(match locked {
            Some(Ok(Some(autosave))) => Self { autosave: Some(autosave), ..opening },
            Some(Ok(None)) => {
                Self { notices: [&opening.notices[..], &[IN_USE]].concat(), ..opening }
            }
            // If the folder is at fault, the new autosave will say so.
            Some(Err(_)) | None => opening,
        })
    }
}

/// Short enough to read out to a friend.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000)
}

pub fn open_battle(world: &mut World) {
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
    opening.visit.into_iter().for_each(|visit| world.insert_resource(*visit));
    (opening.insert_battle)(world, autosave, opening.replay, *opening.guidance);
    if !opening.notices.is_empty() {
        world.resource_mut::<Notice>().warn(opening.notices.join(" "));
    }
    world.resource_mut::<NextState<Screen>>().set(Screen::Battle);
}
