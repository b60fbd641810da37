//! The set-up form.

use crate::ai::{Solved, SolvedGame, Strength, within};
use crate::game::{Position, Rule, samples, spellings, starts_with_a_rule};
use crate::learn::{Conditions, Match};
use crate::play::{Reveal, Rival, Settings, Starter, examples};
use crate::text::{join, sentence};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Field, Key, keys, moved_cursor};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Scene, Setting, Table, Telling, Text, Toned, board, description,
};
use crate::ui::screen::{Context, Screen};

/// Room for the longest value, so that the form stays still.
const VALUE_WIDTH: u16 = 24;

pub struct Setup {
    settings: Settings,
    piles: Field,
    rule: Field,
    /// Until a stage is chosen, "Show" follows the game and the opponent.
    chosen_reveal: Option<Reveal>,
    /// A teacher may hold some stages back.
    max_reveal: Reveal,
    cursor: usize,
    /// The row under the mouse. The cursor stays where it is, since someone may be typing there.
    hovered: Option<usize>,
    preview: Option<SolvedGame>,
    error: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Piles,
    Rule,
    Convention,
    Rival,
    Starter,
    Reveal,
    Clock,
    Wins,
}

const ROWS: [Row; 8] = [
    Row::Piles,
    Row::Rule,
    Row::Convention,
    Row::Rival,
    Row::Starter,
    Row::Reveal,
    Row::Clock,
    Row::Wins,
];

impl Row {
    fn label(self) -> &'static str {
        match self {
            Self::Piles => "Piles",
            Self::Rule => "Rule",
            Self::Convention => "Last move",
            Self::Rival => "Opponent",
            Self::Starter => "Who goes first",
            Self::Reveal => "Show",
            Self::Clock => "Clock",
            Self::Wins => "Match",
        }
    }
}

/// One of the values that a row cycles through, and its name.
type Choice<T> = (T, &'static str);

const CONVENTIONS: [Choice<bool>; 2] = [(false, "wins"), (true, "loses (misère)")];
const RIVALS: [Choice<Rival>; 8] = [
    (Rival::PERFECT, "perfect computer"),
    (computer(95), "computer, 95% perfect"),
    (computer(85), "computer, 85% perfect"),
    (computer(70), "computer, 70% perfect"),
    (Rival::Computer(Strength::Casual), "casual computer"),
    (Rival::Computer(Strength::Random), "random computer"),
    (Rival::Human, "a friend"),
    (Rival::Watch, "nobody: I watch"),
];
const STARTERS: [Choice<Starter>; 4] = [
    (Starter::Me, "I do"),
    (Starter::Computer, "the computer"),
    (Starter::Random, "toss a coin"),
    (Starter::Ask, "I choose at the board"),
];
const REVEALS: [Choice<Reveal>; 5] = [
    (Reveal::None, "only the game"),
    (Reveal::Panel, "the XOR panel"),
    (Reveal::Groups, "groups of chips"),
    (Reveal::Binary, "groups and binary"),
    (Reveal::Sum, "the whole answer"),
];

const CLOCKS: [Choice<Option<u32>>; 6] = [
    (None, "no clock"),
    (Some(15), "15 seconds a game"),
    (Some(30), "30 seconds a game"),
    (Some(60), "1 minute a game"),
    (Some(120), "2 minutes a game"),
    (Some(300), "5 minutes a game"),
];
const WINS: [Choice<Option<u32>>; 4] = [
    (None, "single games"),
    (Some(2), "first to 2 wins"),
    (Some(3), "first to 3 wins"),
    (Some(5), "first to 5 wins"),
];

const fn computer(percent: u8) -> Rival {
    Rival::Computer(Strength::percent(percent).expect("a percentage is at most 100"))
}

fn name_of_choice<T: PartialEq>(choices: &[Choice<T>], chosen: T) -> &'static str {
    let found = choices.iter().find(|(value, _)| *value == chosen);
    found.map_or("", |(_, name)| name)
}

fn cycle<T: PartialEq + Copy>(choices: &[Choice<T>], chosen: &mut T, action: Action) {
    let index = choices.iter().position(|(value, _)| value == chosen);
    *chosen = choices[moved_cursor(index.unwrap_or(0), choices.len(), action)].0;
}

impl Setup {
    pub fn new(context: &Context) -> Self {
        let settings = context.settings.clone();
        let rule = Field::suggesting(&settings.rule).passing(&[Key::Left, Key::Right]);
        let mut setup = Self {
            piles: Field::suggesting(&settings.piles),
            rule,
            chosen_reveal: None,
            max_reveal: context.allowance().reveal,
            settings,
            cursor: 0,
            hovered: None,
            preview: None,
            error: None,
        };
        setup.refresh();
        setup
    }

    /// The preview reads no file and does no hard work, since it runs at every key.
    fn refresh(&mut self) {
        self.error = None;
        // Piles left over from another rule would quietly cut this one's down.
        if ROWS[self.cursor] == Row::Rule && self.piles.is_suggested() && self.rule_needs_no_piles()
        {
            self.piles.set("");
        }
        let position = self.text().parse().and_then(Position::fit_for_play).ok();
        self.preview = position
            .and_then(|position| Solved::watched(position, within(0)).ok())
            .map(SolvedGame::new);
    }

    /// Piles that start with a rule word of their own do not need the form's.
    fn text(&self) -> String {
        let piles = self.piles.text().trim();
        let rule = if starts_with_a_rule(piles) {
            ""
        } else {
            self.rule.text()
        };
        let convention = if self.settings.misere { "misere" } else { "" };
        format!("{convention} {rule} {piles}")
    }

    /// Reads the form. An error names its row, where the position's own error would hide that.
    fn position(&self, context: &Context) -> Result<Position, String> {
        let (piles, rule, text) = (self.piles.text().trim(), self.rule.text(), self.text());
        let rule_has_piles = rule.parse::<Rule>().is_err() && rule.parse::<Position>().is_ok();
        if rule_has_piles && !piles.is_empty() && !starts_with_a_rule(piles) {
            return Err("The Rule row has numbers in it. Put the piles in the Piles row.".into());
        }
        context.read_position(&text).map_err(|error| {
            if piles.is_empty() || piles.contains(char::is_numeric) || text.contains(':') {
                sentence(error)
            } else {
                "Type the piles as numbers, such as 3 4 5.".into()
            }
        })
    }

    fn change(&mut self, action: Action) {
        let settings = &mut self.settings;
        match ROWS[self.cursor] {
            Row::Piles => {}
            Row::Rule => self.change_rule(action),
            Row::Convention => cycle(&CONVENTIONS, &mut settings.misere, action),
            Row::Rival => cycle(&RIVALS, &mut settings.rival, action),
            Row::Starter => cycle(&STARTERS, &mut settings.starter, action),
            Row::Clock | Row::Wins => {
                let was_on = settings.contest.is_on();
                match ROWS[self.cursor] {
                    Row::Clock => cycle(&CLOCKS, &mut settings.contest.clock, action),
                    _ => cycle(&WINS, &mut settings.contest.wins, action),
                }
                if settings.contest.is_on() != was_on {
                    settings.starter = if was_on { Starter::Me } else { Starter::Ask };
                }
            }
            Row::Reveal => {
                let mut reveal = self.reveal();
                cycle(&self.allowed_reveals(), &mut reveal, action);
                self.chosen_reveal = Some(reveal);
            }
        }
        self.refresh();
    }

    /// Piles that the user typed stay, if they suit the new rule and it needs any.
    fn change_rule(&mut self, action: Action) {
        let samples = samples();
        let old = samples
            .iter()
            .position(|sample| sample.rule == self.rule.text());
        let has_own_piles = old.is_none_or(|index| samples[index].piles != self.piles.text());
        let new = samples[match (old, action) {
            (None, Action::Left | Action::Right) => 0,
            _ => moved_cursor(old.unwrap_or(0), samples.len(), action),
        }];
        self.rule.set(new.rule);
        let suits = self.text().parse::<Position>().is_ok() && !new.piles.is_empty();
        if !(has_own_piles && suits) {
            self.piles.set(new.piles);
        }
    }

    /// Whether the rule word that is being typed names a pile by itself.
    fn rule_needs_no_piles(&self) -> bool {
        let name_of = |word: &str| {
            word.split(':')
                .next()
                .map(|name| name.trim().to_lowercase())
        };
        let typed = name_of(self.rule.text());
        samples()
            .iter()
            .any(|sample| sample.piles.is_empty() && name_of(sample.rule) == typed)
    }

    fn is_a_contest(&self) -> bool {
        self.settings.contest.is_on() && self.settings.rival != Rival::Watch
    }

    fn reveal(&self) -> Reveal {
        let usual =
            |game: &SolvedGame| self.settings.view_for(game.position(), self.settings.rival);
        let usual = self
            .preview
            .as_ref()
            .filter(|_| !self.is_a_contest())
            .map(usual);
        let reveal = self.chosen_reveal.or(usual);
        reveal.unwrap_or(Reveal::None).within(self.max_reveal)
    }

    fn value(&self, row: Row) -> &str {
        match row {
            Row::Piles => self.piles.text(),
            Row::Rule => self.rule.text(),
            Row::Convention => name_of_choice(&CONVENTIONS, self.settings.misere),
            Row::Rival => name_of_choice(&RIVALS, self.settings.rival),
            Row::Starter => name_of_choice(&STARTERS, self.settings.starter),
            Row::Reveal => name_of_choice(&REVEALS, self.reveal()),
            Row::Clock => name_of_choice(&CLOCKS, self.settings.contest.clock),
            Row::Wins => name_of_choice(&WINS, self.settings.contest.wins),
        }
    }

    fn setting(&self, row: Row) -> Setting<'_> {
        fn names<T>(choices: &[Choice<T>]) -> Vec<&'static str> {
            choices.iter().map(|&(_, name)| name).collect()
        }
        let (field, options) = match row {
            Row::Piles => (Some(&self.piles), Vec::new()),
            Row::Rule => (
                Some(&self.rule),
                samples().iter().map(|it| it.rule).collect(),
            ),
            Row::Convention => (None, names(&CONVENTIONS)),
            Row::Rival => (None, names(&RIVALS)),
            Row::Starter => (None, names(&STARTERS)),
            Row::Reveal => (None, names(&self.allowed_reveals())),
            Row::Clock => (None, names(&CLOCKS)),
            Row::Wins => (None, names(&WINS)),
        };
        let chosen = options.iter().position(|&it| it == self.value(row));
        Setting {
            name: row.label(),
            field,
            options,
            chosen,
        }
    }

    fn allowed_reveals(&self) -> Vec<Choice<Reveal>> {
        let mut allowed = Vec::from(REVEALS);
        allowed.retain(|&(reveal, _)| reveal <= self.max_reveal);
        allowed
    }

    /// The words under the form.
    fn note(&self) -> Text {
        if let Some(error) = &self.error {
            return error.warning();
        }
        if ROWS[self.cursor] == Row::Piles {
            let advice = format!("Type the piles, or a sum such as {}.", examples::sum());
            return advice.muted();
        }
        match &self.preview {
            Some(preview) => preview.position().rules_text().muted(),
            None => Text::default(),
        }
    }
}

impl Screen for Setup {
    fn page(&self, _context: &Context) -> Page<'_> {
        use ColumnKind::{Changing, Key, Words};
        let mut form = Table::menu([Words, Key, Changing(VALUE_WIDTH), Key], self.cursor);
        form.is_form = true;
        for (index, row) in ROWS.into_iter().enumerate() {
            let has_cursor = index == self.cursor;
            let label = match self.hovered {
                _ if has_cursor => row.label().plain(),
                Some(hovered) if hovered == index => row.label().strong(),
                _ => row.label().muted(),
            };
            let value = match row {
                Row::Piles if has_cursor => Cell::Field(&self.piles),
                Row::Rule if has_cursor => Cell::Field(&self.rule),
                _ => self.value(row).strong().into(),
            };
            let arrow = |arrow: &str, action| match has_cursor && row != Row::Piles {
                true => Cell::Button(arrow.accent(), action),
                false => " ".into(),
            };
            form.add([
                label.into(),
                arrow("‹", Action::Left),
                value,
                arrow("›", Action::Right),
            ])
            .setting = Some(self.setting(row));
        }
        let reveal = self.reveal().as_a_preview();
        let preview = self
            .preview
            .as_ref()
            .map(|game| board(Scene::new(game, reveal), Telling::Still));
        Page::new("Set up a game")
            .with(form)
            .with(description(self.note()))
            .with(Block::from(preview).fill().decoration())
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("play", "Start the game"),
            keys::UP_DOWN,
            keys::SIDEWAYS,
            keys::TAB.hidden(),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        self.hovered = None;
        match action {
            Action::Confirm => match self.position(context) {
                Ok(position) => context.solve(position),
                Err(error) => self.error = Some(error),
            },
            Action::Left | Action::Right => self.change(action),
            Action::Choose(index) if index == self.cursor => self.change(Action::Right),
            Action::Choose(index) => self.cursor = index,
            Action::GoToRow(index) => self.cursor = index,
            Action::SetRow(index, option) => {
                self.cursor = index;
                self.change(Action::Choose(option));
            }
            Action::ChangeRow(index) => {
                self.cursor = index;
                self.change(Action::Right);
            }
            _ => self.cursor = moved_cursor(self.cursor, ROWS.len(), action),
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.hovered = Some(index);
    }

    fn about(&self) -> String {
        format!(
            "Type in the rows Piles and Rule, and choose from the others. The rules are: {}.",
            join(spellings(), ", ")
        )
    }

    fn field(&mut self) -> Option<&mut Field> {
        match ROWS[self.cursor] {
            Row::Piles => Some(&mut self.piles),
            Row::Rule => Some(&mut self.rule),
            _ => None,
        }
    }

    fn edited(&mut self, _context: &mut Context) {
        self.refresh();
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        let mut settings = Settings {
            rule: self.rule.text().into(),
            piles: self.piles.text().into(),
            // These may have changed since the form opened.
            motion: context.settings.motion,
            views: context.settings.views.clone(),
            ..self.settings.clone()
        };
        if let Some(view) = self.chosen_reveal {
            settings = settings.with_view(solved.position(), settings.rival, view);
        }
        context.remember(settings);
        if self.is_a_contest() {
            let Settings {
                rival,
                starter,
                contest,
                ..
            } = self.settings;
            let conditions = Conditions {
                contest,
                folder: context.folder(),
                ..Conditions::new(rival, starter, self.reveal())
            };
            let played = Match::new(solved, conditions, &mut context.rng);
            return context.go_to(Destination::Contest(played));
        }
        context.go_to(Destination::Play {
            start: solved,
            rival: self.settings.rival,
            starter: self.settings.starter,
            reveal: self.chosen_reveal,
        });
    }

    fn resumed(&mut self, context: &mut Context) {
        self.settings.views.clone_from(&context.settings.views);
        self.chosen_reveal = None;
    }

    fn refused(&mut self, reason: String, _context: &mut Context) {
        self.error = Some(reason);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::play::Motion;
    use crate::ui::NoFiles;

    #[test]
    fn starting_a_game_leaves_motion_as_it_now_is() {
        let mut context = Context::new(Duration::ZERO, 1, Settings::default(), Box::new(NoFiles));
        let mut setup = Setup::new(&context);
        context.settings.motion = Motion::Off;
        setup.piles.set("7");
        setup.solved(Solved::new("7".parse().unwrap()).unwrap(), &mut context);
        assert_eq!(context.settings.piles, "7");
        assert_eq!(context.settings.motion, Motion::Off);
    }
}
