//! What every rule system's classes, fleets, groups and ships have, so that one editor serves all.

use std::sync::Arc;

use super::Entrance;
use super::{ShipRules, Stored};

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
pub trait FleetParts<R: ShipRules>: Named {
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
pub trait GroupParts<R: ShipRules>: Named {
    fn ships(&self) -> &[R::Ship];
    fn ships_mut(&mut self) -> &mut Vec<R::Ship>;
    fn player(&self) -> &str;
    fn player_mut(&mut self) -> &mut String;
    fn entrance(&self) -> Entrance;
    fn set_entrance(&mut self, entrance: Entrance);
    /// Whether its file gives it both a round and a trigger.
    fn has_two_arrivals(&self) -> bool;
}

pub trait ShipParts: Named {
    fn class(&self) -> &str;
    fn class_mut(&mut self) -> &mut String;

    fn is_damaged(&self) -> bool;

    /// How many alike it stands for.
    fn count(&self) -> u16 {
        1
    }

    /// Where an entry can stand for several.
    fn count_mut(&mut self) -> Option<&mut u16> {
        None
    }
}

/// The class of that name, or else the first whose name differs only in letter case.
pub fn find_class<'a, Class: Named>(classes: &'a [Class], name: &str) -> Option<&'a Class> {
    classes.iter().find(|class| class.name() == name).or_else(|| {
        let typed = name.trim().to_lowercase();
        classes.iter().find(|class| class.name().to_lowercase() == typed)
    })
}

/// Implements [`Named`] for types with a `name: String`.
macro_rules! named {
    ($($kind:ty),*) => {$(
        impl $crate::game::Named for $kind {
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
        $crate::game::named!(Class, SideEntry, $Group);


        impl $crate::game::ShipParts for ShipEntry {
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
            }

            fn count_mut(&mut self) -> Option<&mut u16> {
                Some(&mut self.$count)
            })?
        }

        impl $crate::game::ClassParts for Class {
            fn silhouette(&self) -> &std::sync::Arc<str> {
                &self.silhouette
            }

            fn silhouette_mut(&mut self) -> &mut std::sync::Arc<str> {
                &mut self.silhouette
            }
        }

        impl $crate::game::FleetParts<$R> for SideEntry {
            fn groups(&self) -> &[$Group] {
                &self.$groups
            }

            fn groups_mut(&mut self) -> &mut Vec<$Group> {
                &mut self.$groups
            }
        }

        impl $crate::game::GroupParts<$R> for $Group {
            fn ships(&self) -> &[ShipEntry] {
                &self.ships
            }

            fn ships_mut(&mut self) -> &mut Vec<ShipEntry> {
                &mut self.ships
            }

            fn player_mut(&mut self) -> &mut String {
                &mut self.player
            }

            fn player(&self) -> &str {
                &self.player
            }

            fn entrance(&self) -> $crate::game::Entrance {
                let round = self.arrives.map($crate::game::Trigger::Round);
                let when = round.or_else(|| self.arrives_when.clone());
                $crate::game::Entrance { hidden: self.hidden, when, by: self.arrives_by }
            }

            fn set_entrance(&mut self, entrance: $crate::game::Entrance) {
                (self.hidden, self.arrives_by) = (entrance.hidden, entrance.by);
                (self.arrives, self.arrives_when) = match entrance.when {
                    Some($crate::game::Trigger::Round(round)) => (Some(round), None),
                    when => (None, when),
                };
            }

            fn has_two_arrivals(&self) -> bool {
                self.arrives.is_some() && self.arrives_when.is_some()
            }
        }
    };
}

pub(crate) use {named, parts};
