//! What a planned move or attack is likely to lead to, drawn on the table.

use bevy::prelude::Vec2;

use super::{COUNTER_WIDTH, View, overlays, place, radians};
use crate::{
    app::{
        table::surface::{LikelyLoss, Surface},
        theme,
        widgets::percent,
    },
    game::{ShipId, Total, capitalised, hit_count},
    rules::encounter_one::{
        forecast::{self, Exchange},
        geometry::Circle,
        movement::Course,
        salvo::Salvo,
        tactics,
        terrain::{self, Mishap},
    },
};

const MOST_LISTED: usize = 4;

/// What terrain would do to the ship on that course, if anything.
pub fn mishap(view: &View, course: &Course) -> Option<String> {
    Some(match terrain::mishap(view, course)? {
        Mishap::Crash => "crashes into the planet".to_owned(),
        Mishap::Rocks { hits } => format!(
            "{} from asteroids, and none at speed {} or less",
            hit_count(hits),
            view.tables().terrain.fastest_safe_speed()
        ),
    })
}

/// What the end of that course would give the ship: cover, or a place to hold.
fn advantages(view: &View, course: &Course) -> impl Iterator<Item = String> {
    let cover = view.ground().asteroids.contains(course.to).then(|| {
        format!("Among asteroids: TF +{} as a target.", view.tables().terrain.asteroid_factor)
    });
    let places = view.roster.lineup.places().iter().filter(|held| {
        !view.spec(course.ship).flight && Circle::from(held.area()).contains(course.to)
    });
    cover
        .into_iter()
        .chain(places.map(|held| format!("In {}: it scores if no enemy ship is there.", held.name)))
}

/// The ghost's arcs and Tactical Factor, and how the nearest enemy ship would lie.
pub fn at_ghost(surface: &Surface, view: &View, course: &Course) {
    if view.spec(course.ship).flight {
        let radius = f32::from(view.tables().fighters.range) * surface.framing.zoom;
        surface.painter.circle_stroke(
            surface.framing.to_screen(place(course.to)),
            radius,
            (1.0, theme::GOLD),
        );
    } else {
        overlays::arcs(surface, course.to, course.heading, 70.0);
        let factor = tactics::as_target_after::<Total>(view, course).0;
        let beyond = place(course.to)
            + Vec2::from_angle(radians(course.heading))
                * (COUNTER_WIDTH * 0.5 + 34.0 / surface.framing.zoom);
        surface.tag(
            surface.framing.to_screen(beyond),
            &format!("Speed {} · Tactical Factor {factor}", course.speed),
            theme::TEXT,
        );
    }
    if let Some(&Exchange { enemy, range, dealt, taken, is_blocked, .. }) =
        forecast::exchanges(view, course).first()
    {
        let hits = if is_blocked {
            " · behind a planet".to_owned()
        } else if dealt + taken > 0.0 {
            format!(" · deal {dealt:.1} hits, take {taken:.1}")
        } else {
            String::new()
        };
        surface.tag_above(enemy, &format!("After the moves, {range} M away{hits}"), theme::GOLD);
    }
}

/// Beside the pointer: the fire that the ship could give and take after that course.
pub fn from_there(surface: &Surface, view: &View, course: &Course, pointer: Vec2) {
    let mut exchanges = forecast::exchanges(view, course);
    exchanges.retain(|exchange| exchange.dealt + exchange.taken > 0.0 || exchange.is_blocked);
    exchanges.truncate(MOST_LISTED);
    let line = |&Exchange { enemy, range, dealt, taken, is_blocked, is_hazy }: &Exchange| {
        let (name, haze) =
            (&view.spec(enemy).name, if is_hazy { ", through a nebula" } else { "" });
        match is_blocked {
            true => format!("{name} at {range} M: a planet is in the way"),
            false => format!("{name} at {range} M{haze}: deal {dealt:.1} hits, take {taken:.1}"),
        }
    };
    let mut lines =
        Vec::from_iter(mishap(view, course).map(|mishap| format!("{}.", capitalised(&mishap))));
    lines.extend(advantages(view, course).chain(exchanges.iter().map(line)));
    let provisos = [
        (exchanges.is_empty(), "Neither side could fire."),
        (
            view.enemies(course.ship).any(|enemy| !view.ship(enemy).moved),
            "If the enemy holds its course.",
        ),
        (view.hidden.contains(&true), "By the systems that have been seen."),
        (!exchanges.is_empty(), "Before point defence."),
    ];
    lines.push(
        Vec::from_iter(
            provisos.into_iter().filter_map(|(holds, proviso)| holds.then_some(proviso)),
        )
        .join(" "),
    );
    surface.tip(
        pointer,
        &format!("{}, from here", view.spec(course.ship).name),
        &lines,
        theme::LINE,
    );
}

/// Keeps the last attack that was weighed, which takes too long for every frame.
#[derive(Default)]
pub struct Losses(Option<(Vec<Salvo>, LikelyLoss)>);

impl Losses {
    pub fn show(&mut self, surface: &Surface, view: &View, mut salvos: Vec<Salvo>, target: ShipId) {
        salvos.retain(|salvo| salvo.target == target);
        if salvos.is_empty() {
            return;
        }
        self.0.take_if(|(weighed, _)| *weighed != salvos);
        let (_, loss) = self.0.get_or_insert_with(|| {
            let harm = forecast::harm(view, &salvos, target);
            let lost = match view.spec(target).flight {
                true => format!("−{:.1} fighters", harm.hull_boxes),
                false => format!("−{:.1} Hull · −{:.1} systems", harm.hull_boxes, harm.systems),
            };
            let guessed = if view.hides(target) { "Guessing at its sheet: " } else { "" };
            let note =
                format!("{guessed}{lost} · about {} to knock out", percent(harm.knocked_out));
            (salvos, LikelyLoss { amounts: [0.0, 0.0, harm.hull_boxes as f32], note })
        });
        surface.show_loss(target, loss.clone());
    }
}
