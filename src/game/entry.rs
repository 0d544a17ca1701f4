//! What a seat can put into a battle, and what is kept of it.

use serde::{Deserialize, Serialize};

use super::{DiceSeed, Ruleset, Seat, SeededDice, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Input<R: Ruleset> {
    Order(R::Order),
    /// The referee's, for which any seat may speak.
    Edit(R::Edit),
    /// Whether the seat throws real dice from now on.
    RealDice(bool),
    /// The faces of the throw that was wanted.
    Faces(Vec<u8>),
    /// New dice from here on, by which the battle lab plays one position many ways.
    Reseed(u64),
    /// A server's dice from here on.
    HostedDice(DiceSeed),
    /// The number that the seat mixes into them.
    Mix(u64),
}

impl<R: Ruleset> Input<R> {
    pub fn changes_dice(&self) -> bool {
        matches!(self, Input::Reseed(_) | Input::HostedDice(_) | Input::Mix(_))
    }

    /// The same input under other rules, if it has a translation.
    pub fn translated<Other: Ruleset>(
        &self,
        order: impl Fn(&R::Order) -> Option<Other::Order>,
        edit: impl Fn(&R::Edit) -> Option<Other::Edit>,
    ) -> Option<Input<Other>> {
        Some(match self {
            Input::Order(own) => Input::Order(order(own)?),
            Input::Edit(own) => Input::Edit(edit(own)?),
            Input::RealDice(real) => Input::RealDice(*real),
            Input::Faces(faces) => Input::Faces(faces.clone()),
            Input::Reseed(seed) => Input::Reseed(*seed),
            Input::HostedDice(seed) => Input::HostedDice(*seed),
            Input::Mix(number) => Input::Mix(*number),
        })
    }
}

/// One input and all that followed it, up to the next that is needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Entry<R: Ruleset> {
    pub seat: Seat,
    pub input: Input<R>,
    /// The computer gave it, though the seat may be a person's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub automatic: bool,
    /// The events of each step. A state is whole only between steps.
    pub steps: Vec<Vec<R::Event>>,
    /// The generator after the last event.
    pub dice: SeededDice,
    /// With a server's dice: how many words of them had been used by then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn: u64,
}

impl<R: Ruleset> AsRef<Self> for Entry<R> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<R: Ruleset> Entry<R> {
    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        self.steps.iter().flatten()
    }

    pub fn is_persons_order(&self) -> bool {
        !self.automatic && matches!(self.input, Input::Order(_))
    }

    /// The same entry under other rules, if each part has a translation.
    pub fn translated<Other: Ruleset>(
        &self,
        order: impl Fn(&R::Order) -> Option<Other::Order>,
        edit: impl Fn(&R::Edit) -> Option<Other::Edit>,
        event: impl Fn(&R::Event) -> Option<Other::Event>,
    ) -> Option<Entry<Other>> {
        let input = self.input.translated(order, edit)?;
        let steps = self
            .steps
            .iter()
            .map(|step| step.iter().map(&event).collect())
            .collect::<Option<_>>()?;
        Some(Entry {
            seat: self.seat,
            input,
            automatic: self.automatic,
            steps,
            dice: self.dice.clone(),
            drawn: self.drawn,
        })
    }
}
