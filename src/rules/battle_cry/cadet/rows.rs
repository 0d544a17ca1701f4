//! Ships in the order of their rows, so that the near ones are found without looking at the rest.

use crate::{game::Side, rules::battle_cry::map::Cell};

/// The second side counts rows from the bottom, so that its ties fall as the first side's would if
/// the map were turned round.
pub fn row(side: Side, Cell(_, row): Cell) -> i16 {
    if side == Side::First { row } else { -row }
}

/// The places of `ships`, which are sorted by row, from that row outwards. Each comes with the
/// rows between them, which its range is never less than.
pub fn outwards<T>(
    ships: &[T],
    from: i16,
    row: impl Fn(&T) -> i16,
) -> impl Iterator<Item = (usize, u16)> {
    let mut after = ships.partition_point(|ship| row(ship) < from);
    let mut before = after;
    std::iter::from_fn(move || {
        let gap = |place: usize| ships.get(place).map(|ship| (place, row(ship).abs_diff(from)));
        match (gap(before.wrapping_sub(1)), gap(after)) {
            (Some(up), down) if down.is_none_or(|down| up.1 < down.1) => {
                before -= 1;
                Some(up)
            }
            (_, down) => {
                after += 1;
                down
            }
        }
    })
}
