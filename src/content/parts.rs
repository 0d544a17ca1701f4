//! What the scenarios of all rule systems have in common, so that one editor serves them all.

use std::sync::Arc;

use super::Content;
use crate::game::{Objective, Side, Stored};

pub trait ScenarioParts<R: Content>: Stored {
    fn title(&self) -> &str;
    fn classes(&self) -> &[R::Class];
    fn fleets(&self) -> &[R::Fleet];
    /// The tables that its house rules replace.
    fn house_tables(&self) -> Vec<&'static str>;
    fn outline(&mut self) -> Outline<'_, R>;

    fn every_ship(&self) -> impl Iterator<Item = &R::Ship> {
        self.fleets().iter().flat_map(FleetParts::ships)
    }
}

/// A scenario, open to change.
pub struct Outline<'a, R: Content> {
    pub title: &'a mut String,
    pub summary: &'a mut String,
    pub round_limit: &'a mut u16,
    pub first_initiative: &'a mut Option<Side>,
    pub objective: &'a mut Option<Objective>,
    pub house_rules: &'a mut R::HouseRules,
    pub classes: &'a mut Vec<R::Class>,
    pub fleets: &'a mut Vec<R::Fleet>,
}

pub trait Named: Stored {
    /// A nameless ship's is empty.
    fn name(&self) -> &str;
    fn rename(&mut self, name: &str);
}

pub trait ClassParts: Named {
    fn silhouette(&self) -> &Arc<str>;
    fn silhouette_mut(&mut self) -> &mut Arc<str>;
}

/// One side of a scenario.
pub trait FleetParts<R: Content>: Named {
    fn groups(&self) -> &[R::Group];
    fn groups_mut(&mut self) -> &mut Vec<R::Group>;

    fn ships(&self) -> impl Iterator<Item = &R::Ship> {
        self.groups().iter().flat_map(GroupParts::ships)
    }

    fn ships_mut(&mut self) -> impl Iterator<Item = &mut R::Ship> {
        self.groups_mut().iter_mut().flat_map(GroupParts::ships_mut)
    }
}

/// A squadron or a wing.
pub trait GroupParts<R: Content>: Named {
    fn ships(&self) -> &[R::Ship];
    fn ships_mut(&mut self) -> &mut Vec<R::Ship>;
    fn player_mut(&mut self) -> &mut String;
    fn arrives(&self) -> Option<u16>;
    fn arrives_mut(&mut self) -> &mut Option<u16>;
}

pub trait ShipParts: Named {
    fn class(&self) -> &str;
    fn class_mut(&mut self) -> &mut String;

    fn is_damaged(&self) -> bool;

    /// How many alike it stands for.
    fn count(&self) -> u16 {
        1
    }
}

/// Implements [`Named`] for types with a `name: String`.
macro_rules! named {
    ($($kind:ty),*) => {$(
        impl $crate::content::Named for $kind {
            fn name(&self) -> &str {
                &self.name
            }

            fn rename(&mut self, name: &str) {
                name.clone_into(&mut self.name);
            }
        }
    )*};
}

/// Implements the parts of the rule system `$R`, whose sides list `$groups`. `$count` is the field
/// that makes one entry several ships, if there is one.
macro_rules! parts {
    ($R:ty, $groups:ident: $Group:ty $(, $count:ident)?) => {
        $crate::content::parts::named!(Class, SideEntry, $Group);

        impl $crate::content::ScenarioParts<$R> for Scenario {
            fn title(&self) -> &str {
                &self.title
            }

            fn classes(&self) -> &[Class] {
                &self.classes
            }

            fn fleets(&self) -> &[SideEntry] {
                &self.sides
            }

            fn house_tables(&self) -> Vec<&'static str> {
                self.house_rules.tables()
            }

            fn outline(&mut self) -> $crate::content::Outline<'_, $R> {
                $crate::content::Outline {
                    title: &mut self.title,
                    summary: &mut self.summary,
                    round_limit: &mut self.round_limit,
                    first_initiative: &mut self.first_initiative,
                    objective: &mut self.objective,
                    house_rules: &mut self.house_rules,
                    classes: &mut self.classes,
                    fleets: &mut self.sides,
                }
            }
        }

        impl $crate::content::ShipParts for ShipEntry {
            fn class(&self) -> &str {
                &self.class
            }

            fn class_mut(&mut self) -> &mut String {
                &mut self.class
            }

            fn is_damaged(&self) -> bool {
                !$crate::game::is_default(&self.wear)
            }

            $(fn count(&self) -> u16 {
                self.$count
            })?
        }

        impl $crate::content::ClassParts for Class {
            fn silhouette(&self) -> &std::sync::Arc<str> {
                &self.silhouette
            }

            fn silhouette_mut(&mut self) -> &mut std::sync::Arc<str> {
                &mut self.silhouette
            }
        }

        impl $crate::content::FleetParts<$R> for SideEntry {
            fn groups(&self) -> &[$Group] {
                &self.$groups
            }

            fn groups_mut(&mut self) -> &mut Vec<$Group> {
                &mut self.$groups
            }
        }

        impl $crate::content::GroupParts<$R> for $Group {
            fn ships(&self) -> &[ShipEntry] {
                &self.ships
            }

            fn ships_mut(&mut self) -> &mut Vec<ShipEntry> {
                &mut self.ships
            }

            fn player_mut(&mut self) -> &mut String {
                &mut self.player
            }

            fn arrives(&self) -> Option<u16> {
                self.arrives
            }

            fn arrives_mut(&mut self) -> &mut Option<u16> {
                &mut self.arrives
            }
        }
    };
}

pub(super) use {named, parts};
