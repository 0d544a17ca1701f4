//! What the rule systems' own components have in common.

use bevy::{
    ecs::{component::Mutable, query::QueryData},
    prelude::*,
};

/// The ship that a weapon, or another piece of equipment, is on.
#[derive(Component, Debug)]
#[relationship(relationship_target = Mounts)]
pub struct MountedOn(pub Entity);

/// In the order of their slots on the record sheet.
#[derive(Component, Debug, Default)]
#[relationship_target(relationship = MountedOn, linked_spawn)]
pub struct Mounts(Vec<Entity>);

/// A component whose value for the unit `Id` is read from a view of the state `S`.
///
/// An event says which units have changed, but may have had its secrets taken out. So values
/// always come from the view.
pub trait FromView<S, Id>: Component<Mutability = Mutable> + PartialEq {
    fn of(view: &S, id: Id) -> Self;
}

/// Query data made of `&mut` [`FromView`] components, which can be updated together.
pub trait Refresh<S, Id>: QueryData {
    /// Marks only those whose values differ as changed.
    fn refresh(item: Self::Item<'_, '_>, view: &S, id: Id);
}

impl<S, Id, C: FromView<S, Id>> Refresh<S, Id> for &mut C {
    fn refresh(mut component: Self::Item<'_, '_>, view: &S, id: Id) {
        component.set_if_neq(C::of(view, id));
    }
}

macro_rules! refresh_tuple {
    ($($data:ident $place:tt),*) => {
        impl<S, Id: Copy, $($data: Refresh<S, Id>),*> Refresh<S, Id> for ($($data,)*) {
            fn refresh(item: Self::Item<'_, '_>, view: &S, id: Id) {
                $($data::refresh(item.$place, view, id);)*
            }
        }
    };
}

refresh_tuple!(A 0, B 1);
refresh_tuple!(A 0, B 1, C 2);
refresh_tuple!(A 0, B 1, C 2, D 3);
refresh_tuple!(A 0, B 1, C 2, D 3, E 4);
refresh_tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
refresh_tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
refresh_tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
