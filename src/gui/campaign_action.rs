//! The named commands that act on the campaign, and on the night that is in view. A night is one game session.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CampaignAction {
    History,
    AddEncounter,
    NewNight,
    RemoveNight,
    PrintNight,
    AddHero,
    Award,
    Rest,
    Recover,
    Settings,
    Close,
}

impl CampaignAction {
    pub const ALL: [Self; 11] = {
        use CampaignAction::*;
        [History, AddEncounter, NewNight, RemoveNight, PrintNight, AddHero, Award, Rest, Recover, Settings, Close]
    };

    pub fn label(self) -> &'static str {
        match self {
            Self::History => "History of the campaign, in graphs",
            Self::AddEncounter => "Add an encounter to the night…",
            Self::NewNight => "Add a night",
            Self::RemoveNight => "Remove this night",
            Self::PrintNight => "Print the night",
            Self::AddHero => "Add a hero…",
            Self::Award => "Award experience…",
            Self::Rest => "Rest the party",
            Self::Recover => "Have the party recover fully",
            Self::Settings => "The campaign's name and rules…",
            Self::Close => "Close the campaign",
        }
    }
}
