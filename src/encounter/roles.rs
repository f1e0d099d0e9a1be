//! Checks that the cast's roles make sense together. The same checks apply to the set-up and during play.

use crate::refusal::Result;
use crate::rules::fighter::{Id, Roles, Side};

/// One of the cast, reduced to what is needed to check their roles.
pub(super) struct RoleHolder<'a> {
    pub name: &'a str,
    pub side: Side,
    pub roles: Roles,
}

/// Refuses any guard who may not guard their ward, the ally whom they protect. `cast` is indexed by id.
pub(super) fn check_guards(cast: &[RoleHolder<'_>]) -> Result<()> {
    for (id, RoleHolder { name, side, roles }) in (0..).map(Id).zip(cast) {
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
pub(super) fn is_all_helpless(cast: &[RoleHolder<'_>], side: Side) -> bool {
    let mut members = cast.iter().filter(|member| member.side == side).peekable();
    members.peek().is_some() && members.all(|member| member.roles.helpless)
}
