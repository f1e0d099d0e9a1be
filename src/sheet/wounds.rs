//! Wounds, in terms that every fight system shares, so that they carry from scene to scene.

/// A row of the wound track. Each system has its own names for the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// A Scratch, or an ordeal's box.
    Light,
    /// Hurt, or the first injury in `pools`.
    Hurt,
    /// Very Hurt, the second injury in `pools`, or Injured in `chain`.
    Severe,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Light, Self::Hurt, Self::Severe];
}

/// The number of boxes ticked in each row of a wound track, indexed by [`Severity`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wounds(pub [u8; 3]);

impl Wounds {
    pub const NONE: Self = Self([0; 3]);

    pub fn total(self) -> u16 {
        self.0.iter().copied().map(u16::from).sum()
    }

    pub fn worst(self) -> Option<Severity> {
        Severity::ALL.into_iter().rev().find(|&row| self[row] > 0)
    }

    /// The wounds that remain after a scene, when light wounds clear.
    pub fn after_scene(mut self) -> Self {
        self[Severity::Light] = 0;
        self
    }

    /// The wounds that remain after a rest, which mends one level: Severe becomes Hurt, and anything less heals.
    pub fn after_rest(self) -> Self {
        Self([0, u8::from(self[Severity::Severe] > 0), 0])
    }
}

impl std::ops::Index<Severity> for Wounds {
    type Output = u8;

    fn index(&self, row: Severity) -> &u8 {
        &self.0[row as usize]
    }
}

impl std::ops::IndexMut<Severity> for Wounds {
    fn index_mut(&mut self, row: Severity) -> &mut u8 {
        &mut self.0[row as usize]
    }
}

/// The kinds of conflict. Each kind has its own names for wounds, and its own wound track on a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conflict {
    #[default]
    Fight,
    Debate,
    Journey,
}

impl Conflict {
    pub const ALL: [Self; 3] = [Self::Fight, Self::Debate, Self::Journey];
    pub const NAMES: [&str; 3] = ["fight", "debate", "journey"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The wounds that each kind of conflict has left on a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LastingHarm(pub [Wounds; 3]);

impl LastingHarm {
    /// Moves the wounds of one kind of conflict to the track of another. Each row keeps the higher of the two counts.
    pub fn carry(&mut self, from: Conflict, to: Conflict) {
        let carried = std::mem::take(&mut self[from]);
        for row in Severity::ALL {
            self[to][row] = self[to][row].max(carried[row]);
        }
    }
}

impl std::ops::Index<Conflict> for LastingHarm {
    type Output = Wounds;

    fn index(&self, conflict: Conflict) -> &Wounds {
        &self.0[conflict as usize]
    }
}

impl std::ops::IndexMut<Conflict> for LastingHarm {
    fn index_mut(&mut self, conflict: Conflict) -> &mut Wounds {
        &mut self.0[conflict as usize]
    }
}
