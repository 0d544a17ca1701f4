//! Dice that a seat throws on a real table, and types in.

use std::fmt;

use super::{D10, D100, Dice, Explained, Roll, hosted_dice::Generator};

/// A throw without which the rules cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub roll: Roll,
    pub sides: u8,
    pub count: u16,
}

impl Roll {
    /// As in "Miami, for a lock-on".
    pub fn label<R: Explained>(self, state: &R::State) -> String {
        let unit = R::units(state).into_iter().find(|&(unit, _)| Some(unit) == self.by);
        let who =
            unit.map_or_else(|| R::lineup(state).player(self.seat).to_owned(), |(_, name)| name);
        format!("{who}, for {}", self.purpose)
    }
}

/// Why what was typed is not the roll that is wanted.
#[derive(Clone, Debug, thiserror::Error)]
pub enum BadFaces {
    #[error("A d{sides} cannot show {face}.")]
    Impossible { sides: u8, face: String },
    #[error("The roll is {wanted}, and you have typed {typed}.")]
    WrongCount { wanted: Wanted, typed: usize },
}

impl Wanted {
    /// As in "3d10 (Altair, for an attack: Lasers on Thorn, TN 6)".
    pub fn in_words<R: Explained>(self, view: &R::State, detail: Option<&str>) -> String {
        let detail = detail.map_or(String::new(), |detail| format!(": {detail}"));
        format!("{self} ({}{detail})", self.roll.label::<R>(view))
    }

    /// Faces as people type them: separated by spaces or commas, with a 0 for a d10's 10 or a d100's 100.
    pub fn read(self, typed: &str) -> Result<Vec<u8>, BadFaces> {
        let face = |word: &str| match word.parse() {
            Ok(0) if [D10, D100].contains(&self.sides) => Ok(self.sides),
            Ok(face) => Ok(face),
            Err(_) => Err(self.impossible(word)),
        };
        let words = typed.split(|letter: char| letter == ',' || letter.is_whitespace());
        let faces: Vec<_> =
            words.filter(|word| !word.is_empty()).map(face).collect::<Result<_, _>>()?;
        self.check(&faces).map(|()| faces)
    }

    pub(super) fn check(self, faces: &[u8]) -> Result<(), BadFaces> {
        match faces.iter().find(|face| !(1..=self.sides).contains(face)) {
            Some(face) => Err(self.impossible(face)),
            None if faces.len() == usize::from(self.count) => Ok(()),
            None => Err(BadFaces::WrongCount { wanted: self, typed: faces.len() }),
        }
    }

    fn impossible(self, face: impl fmt::Display) -> BadFaces {
        BadFaces::Impossible { sides: self.sides, face: face.to_string() }
    }
}

/// As in "3d10".
impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

/// Typed faces for the seats that have real dice, and the battle's generator for the rest.
pub(super) struct MixedDice<'a> {
    pub generator: Generator,
    /// By seat.
    pub real: &'a [bool],
    pub typed: &'a [u8],
    /// The last that was given for real dice.
    pub detail: Option<(Roll, String)>,
}

impl Dice for MixedDice<'_> {
    type Error = Wanted;

    fn die(&mut self, roll: Roll, sides: u8) -> Result<u8, Wanted> {
        if self.real[roll.seat.index()] {
            // A save may hold faces that were typed for some other die.
            let mut faces = std::iter::from_fn(|| self.typed.split_off_first().copied());
            return faces.find(|face| (1..=sides).contains(face)).ok_or(Wanted {
                roll,
                sides,
                count: 1,
            });
        }
        let Ok(face) = self.generator.die(roll, sides);
        Ok(face)
    }

    /// Nobody owns a die with a side for each ship, so the game always draws lots.
    fn lot(&mut self, roll: Roll, count: u16) -> Result<u16, Wanted> {
        let Ok(lot) = self.generator.lot(roll, count);
        Ok(lot)
    }

    fn handful(&mut self, roll: Roll, sides: u8, count: u16) -> Result<(), Wanted> {
        let lacking = self.real[roll.seat.index()] && self.typed.len() < count.into();
        if lacking { Err(Wanted { roll, sides, count }) } else { Ok(()) }
    }

    fn explain(&mut self, roll: Roll, detail: impl FnOnce() -> String) {
        self.detail = self.real[roll.seat.index()].then(|| (roll, detail()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Seat;

    #[test]
    fn typed_faces_are_read_or_their_fault_is_named() {
        let read = |count, sides, typed| {
            Wanted { roll: Roll { seat: Seat(0), by: None, purpose: "" }, sides, count }
                .read(typed)
                .map_err(|bad| bad.to_string())
        };
        assert_eq!(read(3, 10, " 7,0  10 "), Ok(vec![7, 10, 10]));
        assert_eq!(read(2, 100, "00 08"), Ok(vec![100, 8]));
        for (sides, typed, cause) in [
            (10, "11", "show 11"),
            (6, "0", "show 0"),
            (100, "300", "show 300"),
            (10, "-1", "show -1"),
            (10, "six", "show six"),
            (10, "", "typed 0"),
            (10, "1 2", "typed 2"),
        ] {
            assert!(read(1, sides, typed).unwrap_err().contains(cause), "{typed}");
        }
    }
}
