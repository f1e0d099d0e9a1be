//! The named commands behind the menus, the shortcuts and the palette.

use super::campaign_action::CampaignAction;
use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

use super::app_data::AppData;
use super::document::Document;
use super::editor::Direction;
use super::undo;
use super::view::View;
use crate::encounter::Prompt;
use crate::encounter::correction::Amendment;

/// A command that has a name and takes no input, so that a menu, a shortcut or the palette (the search box behind "Find
/// a command…") can give it. [`Action::label`] has the words that the GM, or game master, sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    New,
    Open,
    /// Opens a file by a path that the GM types, instead of with the system's dialog.
    OpenTyped,
    Save,
    SaveAs,
    /// Lists the earlier versions of the encounter's file.
    Versions,
    RunAgain,
    /// Opens a copy of the encounter, in which the GM can play on from an earlier moment.
    WhatIf,
    LeaveWhatIf,
    NextScene,
    SuggestFoes,
    /// Searches for changes to the encounter that would give the odds or the length that the GM wants.
    Tune,
    AddSide,
    SwapSides,
    InCampaign(CampaignAction),
    NewCampaign,
    OpenCampaign,
    JoinCampaign,
    Export,
    Recap,
    Quit,
    Undo,
    Redo,
    Roll,
    RollRound,
    RollForFoes,
    Pair,
    Reinforce,
    QuickRoll,
    Note,
    Waive,
    End,
    RuleOptions,
    PasteStatBlock,
    /// Applies what the encounter did to its characters, such as wounds, to their entries in the roster.
    CarryBack,
    Show(View),
    /// Opens or closes the players' window.
    Players,
    PlayersSeeRatings,
    PlayersSeeWounds,
    WinChances,
    Theme(ThemePreference),
    ZoomIn,
    ZoomOut,
    ZoomReset,
    Palette,
    Help,
    Shortcuts,
    About,
}

/// Each menu's name, and its actions in groups. A separator is drawn between the groups.
pub const MENUS: [(&str, &[&[Action]]); 4] = {
    use Action::*;
    [
        (
            "File",
            &[
                &[New, Open, OpenTyped, Show(View::Start)],
                &[NewCampaign, OpenCampaign, JoinCampaign],
                &[Save, SaveAs, Versions],
                &[RunAgain],
                &[Export, Recap],
                &[Quit],
            ],
        ),
        ("Edit", &[&[Undo, Redo], &[CarryBack]]),
        (
            "View",
            &[
                &[WinChances, Players, PlayersSeeRatings, PlayersSeeWounds],
                &[Theme(ThemePreference::System), Theme(ThemePreference::Dark), Theme(ThemePreference::Light)],
                &[ZoomIn, ZoomOut, ZoomReset],
            ],
        ),
        ("Help", &[&[Help, Shortcuts, Palette], &[About]]),
    ]
};

/// The actions whose control is in a view, and which are therefore in no menu of the bar.
const IN_VIEWS: [Action; 23] = {
    use Action::*;
    [
        Roll,
        RollRound,
        RollForFoes,
        Pair,
        Reinforce,
        QuickRoll,
        Note,
        Waive,
        End,
        NextScene,
        RuleOptions,
        PasteStatBlock,
        SuggestFoes,
        Tune,
        AddSide,
        SwapSides,
        WhatIf,
        LeaveWhatIf,
        Show(View::Campaign),
        Show(View::Prepare),
        Show(View::Fight),
        Show(View::Review),
        Show(View::Odds),
    ]
};

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        let in_menus = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied());
        in_menus.chain(IN_VIEWS).chain(CampaignAction::ALL.map(Self::InCampaign))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::New => "New encounter",
            Self::Open => "Open…",
            Self::OpenTyped => "Open a typed path…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Versions => "Earlier versions…",
            Self::RunAgain => "Run again from the start",
            Self::WhatIf => "What if…",
            Self::LeaveWhatIf => "Back to what happened",
            Self::SuggestFoes => "Suggest foes",
            Self::Tune => "Tune",
            Self::AddSide => "Add another side",
            Self::SwapSides => "Swap the sides",
            Self::InCampaign(action) => action.label(),
            Self::NextScene => "Next scene with this cast…",
            Self::NewCampaign => "New campaign…",
            Self::OpenCampaign => "Open a campaign…",
            Self::JoinCampaign => "Copy this encounter into tonight",
            Self::Export => "Export…",
            Self::Recap => "Recap for the players",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Roll => "Roll the waiting dice",
            Self::RollRound => "Roll the rest of the round",
            Self::RollForFoes => "Riposte rolls for the foes",
            Self::Pair => "Pair off by strength",
            Self::Reinforce => "Reinforcements…",
            Self::QuickRoll => "Quick roll…",
            Self::Note => "Write a note…",
            Self::Waive => "Waive the last result",
            Self::End => "End the encounter…",
            Self::RuleOptions => "Rule options…",
            Self::PasteStatBlock => "Paste a stat block…",
            Self::CarryBack => "Carry back to the roster…",
            Self::Show(View::Start) => "Start page",
            Self::Show(View::Campaign) => "Campaign",
            Self::Show(View::Prepare) => "Prepare",
            Self::Show(View::Fight) => "Fight",
            Self::Show(View::Review) => "Review",
            Self::Show(View::Odds) => "Odds",
            Self::Players => "Players' window",
            Self::PlayersSeeRatings => "Players see the foes' ratings",
            Self::PlayersSeeWounds => "Players see the foes' wounds",
            Self::WinChances => "Win chances in the fight",
            Self::Theme(ThemePreference::System) => "Theme of the system",
            Self::Theme(ThemePreference::Dark) => "Dark theme",
            Self::Theme(ThemePreference::Light) => "Light theme",
            Self::ZoomIn => "Zoom in",
            Self::ZoomOut => "Zoom out",
            Self::ZoomReset => "Actual size",
            Self::Palette => "Find a command…",
            Self::Help => "These rules",
            Self::Shortcuts => "Keys and entries",
            Self::About => "About Riposte",
        }
    }

    /// Other words that a GM might look for this action by.
    pub fn keywords(self) -> &'static str {
        match self {
            Self::NewCampaign | Self::OpenCampaign | Self::Show(View::Campaign) => "night tonight party session",
            Self::InCampaign(_) => "campaign session",
            Self::RunAgain | Self::WhatIf => "copy duplicate replay",
            Self::SuggestFoes | Self::Tune => "easier harder danger difficulty balance monsters enemies",
            Self::Reinforce => "add someone join",
            Self::QuickRoll => "skill check test contest group dice",
            Self::Export | Self::Recap => "print share story",
            Self::Players => "second screen",
            Self::Show(View::Start) => "examples recent",
            Self::Show(View::Review) => "log graph plot",
            _ => "",
        }
    }

    /// The action's keyboard shortcuts, of which the first is shown. No shortcut is a bare letter, so typing never
    /// fires a command.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let command = Modifiers::COMMAND;
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        let keys: &[(Modifiers, Key)] = match self {
            Self::New => &[(command, Key::N)],
            Self::Open => &[(command, Key::O)],
            Self::Save => &[(command, Key::S)],
            Self::SaveAs => &[(shifted, Key::S)],
            Self::Export => &[(shifted, Key::E)],
            Self::Show(View::Campaign) => &[(command, Key::Num5)],
            Self::Quit => &[(command, Key::Q)],
            Self::Undo => &[(command, Key::Z)],
            Self::Redo => &[(shifted, Key::Z), (command, Key::Y)],
            Self::Roll => &[(command, Key::R)],
            Self::RollRound => &[(shifted, Key::R)],
            Self::QuickRoll => &[(command, Key::T)],
            Self::Show(View::Start) => &[(command, Key::W)],
            Self::Show(View::Prepare) => &[(command, Key::Num1)],
            Self::Show(View::Fight) => &[(command, Key::Num2)],
            Self::Show(View::Review) => &[(command, Key::Num3)],
            Self::Show(View::Odds) => &[(command, Key::Num4)],
            Self::Players => &[(shifted, Key::P)],
            Self::ZoomIn => &[(command, Key::Plus), (command, Key::Equals)],
            Self::ZoomOut => &[(command, Key::Minus)],
            Self::ZoomReset => &[(command, Key::Num0)],
            Self::Palette => &[(command, Key::K)],
            Self::Help => &[(Modifiers::NONE, Key::F1)],
            Self::Shortcuts => &[(Modifiers::NONE, Key::F2)],
            _ => &[],
        };
        keys.iter().map(|&(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
    }

    /// Whether this action is something that a GM does in the course of a fight.
    pub fn is_for_play(self) -> bool {
        use Action::*;
        matches!(self, Roll | RollRound | RollForFoes | Pair | Reinforce | QuickRoll | Note | Waive | End)
    }

    /// Whether this action works on the open encounter as a whole, such as its file or its set-up.
    fn is_for_the_encounter(self) -> bool {
        use Action::*;
        matches!(
            self,
            SaveAs
                | Versions
                | RunAgain
                | WhatIf
                | NextScene
                | RuleOptions
                | CarryBack
                | SuggestFoes
                | Tune
                | AddSide
                | SwapSides
        )
    }

    /// Whether this action leads to a step, which would begin the encounter if it has not begun yet.
    pub fn begins_play(self) -> bool {
        use Action::*;
        matches!(self, Roll | RollRound | QuickRoll | Note | End)
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        let symbols = |text: String| text.replace("Plus", "+").replace("Minus", "−");
        self.shortcuts().first().map(|shortcut| symbols(ctx.format_shortcut(shortcut))).unwrap_or_default()
    }

    /// Returns the `allowed` actions whose shortcuts were pressed in this frame, and consumes those key presses.
    pub fn pressed(ctx: &egui::Context, allowed: impl Fn(Self) -> bool) -> Vec<Self> {
        let is_key_press = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
        if !ctx.input(|input| input.events.iter().any(is_key_press)) {
            return Vec::new();
        }
        ctx.input_mut(|input| input.events.iter_mut().for_each(Self::read_as_digit));
        let mut keys: Vec<_> = Self::all()
            .filter(|&action| allowed(action))
            .flat_map(|action| action.shortcuts().into_iter().map(move |keys| (keys, action)))
            .collect();
        // Ctrl+Z also matches with Shift held, so the shortcuts with Shift are tried first.
        keys.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        keys.into_iter()
            .filter(|(keys, _)| ctx.input_mut(|input| input.consume_shortcut(keys)))
            .map(|(_, action)| action)
            .collect()
    }

    /// Reads a key on the top row as its digit, for layouts that need Shift for digits: on AZERTY, Ctrl+4 arrives as
    /// Ctrl+'. A key whose own symbol is a shortcut, such as Ctrl+− on the 6, is left alone.
    fn read_as_digit(event: &mut egui::Event) {
        use Key::*;
        let egui::Event::Key { key, physical_key: Some(physical_key), modifiers, .. } = event else { return };
        let is_digit = matches!(physical_key, Num0 | Num1 | Num2 | Num3 | Num4 | Num5 | Num6 | Num7 | Num8 | Num9);
        // The keypad's physical keys have the same names as the top row's, so they are told apart by their logical
        // keys.
        let is_keypad =
            matches!(key, Insert | End | ArrowDown | PageDown | ArrowLeft | ArrowRight | Home | ArrowUp | PageUp);
        let is_a_shortcut = || Self::all().flat_map(Self::shortcuts).any(|keys| keys.logical_key == *key);
        if is_digit && !is_keypad && modifiers.matches_exact(Modifiers::COMMAND) && !is_a_shortcut() {
            *key = *physical_key;
        }
    }

    /// Whether this action can be done now, given the view and what is open. If not, its menu item is disabled.
    pub fn is_offered(self, data: AppData<'_>) -> bool {
        // A half-typed entry has no bearing on whether Undo and Redo are offered.
        let is_typing = false;
        match self {
            Self::Undo => undo::next(Direction::Undo, data, is_typing).is_some(),
            Self::Redo => undo::next(Direction::Redo, data, is_typing).is_some(),
            Self::InCampaign(CampaignAction::RemoveNight) => {
                data.view == View::Campaign && data.campaign().is_some_and(|campaign| campaign.nights.len() > 1)
            }
            Self::InCampaign(CampaignAction::Award) => {
                data.campaign().is_some_and(|campaign| campaign.party().next().is_some())
            }
            Self::Show(View::Campaign) | Self::InCampaign(_) => data.campaign().is_some(),
            Self::JoinCampaign => data.campaign().is_some() && data.listed().is_none() && self.applies(data.doc),
            Self::Export | Self::Recap | Self::Save if data.view == View::Campaign => true,
            Self::QuickRoll if data.view == View::Campaign => data
                .campaign()
                .is_some_and(|campaign| campaign.rules.fight().is_some() && campaign.party().next().is_some()),
            // The campaign's page shows no encounter, so actions on an encounter are not offered there.
            _ if data.view == View::Campaign && (self.is_for_play() || self.is_for_the_encounter()) => false,
            Self::Show(view) if data.is_on_unrelated_campaign_page() => view == View::Start,
            Self::CarryBack if data.listed().is_some() => false,
            _ => self.applies(data.doc),
        }
    }

    /// Whether the encounter is in a state that allows this action.
    pub fn applies(self, doc: &Document) -> bool {
        let state = doc.state();
        let playable = || doc.not_ready().is_none();
        match self {
            Self::Versions => doc.file.is_some(),
            Self::LeaveWhatIf => doc.original.is_some(),
            Self::SuggestFoes => state.rules.fight().is_some(),
            Self::AddSide => state.sides.len() < *state.rules.sides().end(),
            Self::SwapSides => state.sides.len() > 1 && !doc.encounter().has_begun(),
            Self::RunAgain | Self::WhatIf | Self::CarryBack | Self::Recap => doc.encounter().has_begun(),
            Self::NextScene | Self::Export | Self::JoinCampaign => !state.cast.is_empty(),
            Self::Note | Self::Reinforce => playable(),
            Self::Roll => playable() && matches!(state.prompt(), Prompt::Roll(_)),
            Self::RollRound => match state.prompt() {
                Prompt::Choice(win) => state.part(win.winner).side != state.players,
                _ => Self::Roll.applies(doc),
            },
            Self::Pair => state.rules.fight().is_some() && state.cast.len() > 2 && Self::End.applies(doc),
            Self::End => playable() && !state.is_over(),
            Self::QuickRoll => state.rules.fight().is_some() && playable(),
            Self::Waive => doc.encounter().amend(&Amendment::Waive).is_ok(),
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_actions_share_a_shortcut_or_a_name_and_none_is_a_bare_letter() {
        let actions: Vec<Action> = Action::all().collect();
        for (index, action) in actions.iter().enumerate() {
            for other in &actions[..index] {
                assert_ne!(action.label(), other.label());
                assert!(
                    action.shortcuts().iter().all(|keys| !other.shortcuts().contains(keys)),
                    "{action:?} and {other:?}"
                );
            }
            assert!(action.shortcuts().iter().all(|keys| keys.modifiers.command || keys.logical_key.name().len() > 1));
        }
    }
}
