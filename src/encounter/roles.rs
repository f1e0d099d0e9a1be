//! Which roles make sense together. The set-up and play are held to the same rules.

use crate::refusal::Result;
use crate::rules::fighter::{Id, Roles, Side};

/// One of the cast, as far as their roles are concerned.
pub(super) struct Holder<'a> {
    pub name: &'a str,
    pub side: Side,
    pub roles: Roles,
}

/// Refuses a guard who cannot be one. `cast` is indexed by id.
pub(super) fn check_guards(cast: &[Holder<'_>]) -> Result<()> {
    for (id, Holder { name, side, roles }) in (0..).map(Id).zip(cast) {
        let Some(ward_id) = roles.guards else { continue };
        let ward = cast.get(ward_id.index()).ok_or_else(|| refusal!("{name} guards someone who is not in the cast"))?;
        require!(ward_id != id, "{name} cannot be their own guard");
        require!(ward.side == *side, "{name} can guard only an ally, and {} is not one", ward.name);
        require!(!roles.helpless, "{name} cannot be both helpless and a guard");
        require!(
            ward.roles.guards.is_none(),
            "{name} cannot guard {}, who is a guard: a guard cannot be guarded",
            ward.name
        );
    }
    Ok(())
}

/// Whether a side has members, and all of them are helpless.
pub(super) fn is_all_helpless(cast: &[Holder<'_>], side: Side) -> bool {
    let mut members = cast.iter().filter(|one| one.side == side).peekable();
    members.peek().is_some() && members.all(|one| one.roles.helpless)
}
