//! What an encounter has done to one of its cast.

use super::Encounter;
use crate::rules::Rules;
use crate::rules::fighter::Id;
use crate::sheet::merge::lacking;
use crate::sheet::{Conflict, Severity, Sheet, Toll, Wounds};
use crate::words::{counted, listed, signed};

impl Encounter {
    /// From when `who` came into it, to now.
    pub fn toll(&self, who: Id) -> Toll {
        let brings = |step: &std::sync::Arc<super::Step>| step.after.sheets.iter().any(|(id, _)| *id == who);
        let joined = self.steps.iter().position(brings).filter(|_| who.index() >= self.setup.cast.len());
        let start = self.state_after(joined.map_or(0, |step| step + 1));
        let (before, mut after, conflict) = (start.sheet(who), self.state.sheet_after(who), start.rules.conflict());
        // The rules fit wounds to their own track, and what that alone changed is not the encounter's doing.
        let (brought, fitted, left) =
            (before.harm[conflict], start.sheet_after(who).harm[conflict], after.harm[conflict]);
        for row in Severity::ALL
            .into_iter()
            .filter(|&row| left == fitted || (left[row] == fitted[row] && left[row] < brought[row]))
        {
            after.harm[conflict][row] = brought[row];
        }
        Toll::between(before, &after)
    }
}

/// The wounds that are new, and those that are gone.
fn wound_words(old: Wounds, new: Wounds, rules: &Rules) -> String {
    let rows = |more: Wounds, fewer: Wounds| {
        let named = |row| match more[row].saturating_sub(fewer[row]) {
            0 => None,
            1 => Some(rules.words().wound(row).to_owned()),
            count => Some(format!("{} ×{count}", rules.words().wound(row))),
        };
        listed(Severity::ALL.into_iter().rev().filter_map(named), "and")
    };
    match (rows(new, old), rows(old, new)) {
        _ if new == Wounds::NONE => "mended".into(),
        (taken, gone) if gone.is_empty() => taken,
        (taken, gone) if taken.is_empty() => format!("{gone} mended"),
        (taken, gone) => format!("{taken} in place of {gone}"),
    }
}

/// Short phrases for what play has changed on a sheet, such as `Hurt` and `1 follower lost`.
pub fn changes_in_words(old: &Sheet, new: &Sheet, rules: &Rules) -> Vec<String> {
    let mut changes = Vec::new();
    for conflict in Conflict::ALL.into_iter().filter(|&conflict| old.harm[conflict] != new.harm[conflict]) {
        changes.push(match new.harm[conflict] {
            wounds if conflict == rules.conflict() || wounds == Wounds::NONE => {
                wound_words(old.harm[conflict], wounds, rules)
            }
            _ => format!("harm from a {}", conflict.name()),
        });
    }
    let (unnamed, named): (Vec<_>, Vec<_>) =
        lacking(&old.followers, &new.followers).into_iter().partition(|follower| follower.name.is_empty());
    changes.extend(named.iter().map(|follower| format!("{} lost", follower.name)));
    changes.extend((!unnamed.is_empty()).then(|| format!("{} lost", counted(unnamed.len(), "follower"))));
    let points = if new.points < old.points { "spent" } else { "gained" };
    changes.extend(
        (old.points != new.points).then(|| format!("{} {points}", counted(old.points.abs_diff(new.points), "point"))),
    );
    let earned = i32::from(new.experience) - i32::from(old.experience);
    changes.extend((earned != 0).then(|| format!("{} experience", signed(earned))));
    let joined = lacking(&new.followers, &old.followers).len();
    changes.extend((joined > 0).then(|| format!("{} gained", counted(joined, "follower"))));
    for (verb, way) in [("ticked", std::cmp::Ordering::Greater), ("cleared", std::cmp::Ordering::Less)] {
        let moved = new.abilities.iter().zip(&old.abilities).filter(|(new, old)| new.ticked.cmp(&old.ticked) == way);
        match moved.map(|(ability, _)| &ability.name).collect::<Vec<_>>() {
            names if names.is_empty() => {}
            names if names.len() > 3 => changes.push(format!("{} abilities {verb}", names.len())),
            names => changes.push(format!("{} {verb}", listed(names, "and"))),
        }
    }
    changes.extend(lacking(&new.downgraded, &old.downgraded).iter().map(|kind| format!("{} downgraded", kind.name())));
    changes.extend(lacking(&old.downgraded, &new.downgraded).iter().map(|kind| format!("{} restored", kind.name())));
    changes.extend(lacking(&new.banes, &old.banes).iter().map(|bane| format!("bane: {bane}")));
    changes.extend(lacking(&old.banes, &new.banes).iter().map(|bane| format!("rid of {bane}")));
    changes.extend(lacking(&new.effects, &old.effects).iter().map(|effect| format!("lasting: {effect}")));
    changes.extend(lacking(&old.effects, &new.effects).iter().map(|effect| format!("rid of {effect}")));
    changes
}
