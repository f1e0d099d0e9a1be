//! Followers: who they are, and whether they are down.

use super::{Ability, Conflict, Ratings, Sheet};
use crate::ids::{self, FollowerId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Follower {
    /// A follower gets an id when their leader's sheet is first kept from one encounter to the next.
    pub id: Option<FollowerId>,
    pub name: String,
    /// The name of the ability that the follower fights with. It is empty if that ability has no name.
    pub ability: String,
    pub rating: Ratings,
    /// The follower's other abilities.
    pub others: Vec<Ability>,
    /// The kind of conflict in which the follower was lost, if they have not recovered since.
    pub lost_in: Option<Conflict>,
}

impl Follower {
    pub fn new(name: impl Into<String>, rating: Ratings) -> Self {
        Self { name: name.into(), rating, ..Self::default() }
    }

    /// Whether the follower must miss this kind of conflict. A follower who was lost in a fight misses every kind. One
    /// who was lost in a debate or on a journey misses only that kind.
    pub fn is_down_in(&self, conflict: Conflict) -> bool {
        self.lost_in.is_some_and(|lost_in| lost_in == Conflict::Fight || lost_in == conflict)
    }

    /// Swaps the ability that the follower fights with for the ability at `place` in `others`.
    pub fn fight_with(&mut self, place: usize) {
        let other = &mut self.others[place];
        std::mem::swap(&mut self.ability, &mut other.name);
        std::mem::swap(&mut self.rating, &mut other.rating);
        self.others.retain(|other| !other.name.is_empty() || !other.rating.is_empty());
    }
}

impl Sheet {
    /// The followers who can take part in this kind of conflict.
    pub fn followers_in(&self, conflict: Conflict) -> impl Iterator<Item = &Follower> {
        self.followers.iter().filter(move |follower| !follower.is_down_in(conflict))
    }

    /// Gives an id to each follower who has none, or whose id an earlier follower also has. The id is derived from the
    /// follower's name at that time, so that copies of an older sheet, and the same fight read on two computers, give
    /// the same ids.
    pub fn identify_followers(&mut self) {
        for place in 0..self.followers.len() {
            let current_id = self.followers[place].id;
            if current_id.is_none() || self.followers[..place].iter().any(|earlier| earlier.id == current_id) {
                let name = &self.followers[place].name;
                let mut candidates = (0u32..).map(|namesakes| FollowerId(ids::derived(format!("{namesakes} {name}"))));
                let free = candidates.find(|&id| self.followers.iter().all(|other| other.id != Some(id)));
                self.followers[place].id = free;
            }
        }
    }
}
