/// A rule system's reason to refuse an order.
pub trait Refusing: Sized {
    fn unless(self, allowed: bool) -> Result<(), Self> {
        if allowed { Ok(()) } else { Err(self) }
    }
}
