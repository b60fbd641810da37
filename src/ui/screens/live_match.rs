//! A match on a screen: its cursor, the computer's pause, its keys and its words.

use std::time::Duration;

use super::contest::ASK_TO_RESIGN;
use crate::ai::Outcome;
use crate::ai::explain;
use crate::class::{Allowance, StudentView};
use crate::game::{Move, Player};
use crate::learn::lesson::Lesson;
use crate::learn::quiz::View;
use crate::learn::{Awaiting, Defeat, Ending, Forfeit, Match, Mistake, ProgressStore, Rewind};
use crate::play::{NO_CLOCK, Reveal, Rival, Starter};
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Scene, Sides, Telling, Text, Toned, board, ending, group, headline, labelled, paragraph,
    press, section, stack, status,
};
use crate::ui::{Context, Destination};

/// The time from one move to the computer's. First the move is animated, and then the computer
/// shows what it will do.
const COMPUTER_DELAY: Duration = Duration::from_secs(1);
/// What a contest does without.
const HELPS: [Action; 6] = [
    Action::Hint,
    Action::Reveal,
    Action::Undo,
    Action::Redo,
    Action::Retry,
    Action::Ideas,
];
const WITHHELD: &str = "The teacher has turned this help off for now.";

pub struct LiveMatch {
    played: Match,
    pub picker: Picker,
    pending: Option<PendingMove>,
    paused: bool,
    is_assigned: bool,
    defeat: Option<Defeat>,
    /// The lesson that a defeat leads to, and whether it is new to this player.
    lesson: Option<(&'static Lesson, bool)>,
    /// A teacher may hold back the help that the conditions would give.
    pub allowance: Allowance,
}

/// The computer's move, shown before it is made.
struct PendingMove {
    chosen: Move,
    due: Duration,
}

impl LiveMatch {
    pub fn new(played: Match, context: &mut Context) -> Self {
        let mut live = Self {
            picker: Picker::new(played.game().game()),
            played,
            pending: None,
            paused: false,
            is_assigned: context.assignment().is_some(),
            defeat: None,
            lesson: None,
            allowance: Allowance::EVERYTHING,
        };
        live.check_the_clock(context);
        live.next_turn(context);
        live
    }

    pub fn played(&self) -> &Match {
        &self.played
    }

    pub fn defeat(&self) -> Option<&Defeat> {
        self.defeat.as_ref()
    }

    /// The lesson that Enter opens after a defeat: an idea that this player has not met. A student
    /// whom the teacher has sent to a level stays with it.
    pub fn new_lesson(&self) -> Option<&'static Lesson> {
        let (lesson, is_new) = self.lesson?;
        (is_new && !self.is_assigned && !self.played.contest().is_on()).then_some(lesson)
    }

    pub fn is_over(&self) -> bool {
        self.played.winner().is_some()
    }

    pub fn is_at_the_start(&self) -> bool {
        self.played.game().marks().is_empty()
    }

    fn can_redo(&self) -> bool {
        self.played.game().game().next_undone().is_some()
    }

    pub fn sides(&self) -> Sides<'static> {
        Sides::against(self.played.rival(), self.played.you())
    }

    /// The state of the game in a word or two, for a teacher's roster.
    pub fn state(&self) -> String {
        match self.played.winner() {
            Some(winner) if winner == self.played.you() => "won".into(),
            Some(_) => "lost".into(),
            None => format!("move {}", self.played.moves_made() + 1),
        }
    }

    fn next_turn(&mut self, context: &mut Context) {
        self.picker = self.picker.near(self.played.game().game());
        let due = context.now + COMPUTER_DELAY;
        self.pending = self
            .played
            .computers_move()
            .map(|chosen| PendingMove { chosen, due });
        self.defeat = Defeat::of(&self.played);
        self.lesson = self.defeat.as_ref().map(|defeat| {
            let standing = context.history.standing();
            let lesson = defeat.lesson_for(standing);
            (lesson, !standing.lessons.contains_key(&lesson.id))
        });
        if let Some(won) = self.played.take_unsaved_result() {
            context
                .unsaved_scores
                .entry(self.played.rival())
                .or_default()
                .note(won);
        }
        self.save(context);
    }

    fn save(&mut self, context: &mut Context) {
        if !self.allowance.shows_answers() {
            self.played.forget_the_mistake();
        }
        self.played.save(context, context.now);
    }

    /// Makes this the game to continue again, if a game on a screen above took its place and has
    /// ended.
    pub fn keep_again(&mut self, context: &mut Context) {
        if context.unfinished.is_none() {
            self.played.save_moves(context);
        }
    }

    pub fn was_hidden_for(&mut self, time: Duration) {
        self.played.was_hidden_for(time);
    }

    pub fn set_reveal(&mut self, reveal: Reveal, context: &mut Context) {
        self.played.set_reveal(reveal);
        self.save(context);
    }

    fn play(&mut self, legal: Move, context: &mut Context) {
        if self.played.play(legal).is_ok() {
            self.next_turn(context);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.paused {
            return None;
        }
        let computers = self.pending.as_ref().map(|pending| pending.due);
        computers.or_else(|| self.played.next_second(Duration::ZERO))
    }

    /// Makes the computer's move now, or on a person's turn, saves their time so far.
    pub fn tick(&mut self, context: &mut Context) {
        if let Some(pending) = self.pending.take() {
            return self.play(pending.chosen, context);
        }
        if !self.check_the_clock(context) {
            self.save(context);
        }
    }

    /// Returns whether the time has just run out.
    fn check_the_clock(&mut self, context: &mut Context) -> bool {
        // A seat can come back in plain mode at any time.
        if context.is_in_lines() && self.played.contest().clock.is_some() {
            self.played.drop_the_clock();
            context.notice = Some(NO_CLOCK.into());
        }
        let has_run_out = self.played.check_the_clock(context.now);
        if has_run_out {
            self.next_turn(context);
        }
        has_run_out
    }

    pub fn resign(&mut self, context: &mut Context) {
        self.played.count_time(context.now);
        self.played.give_up(Forfeit::Resigned);
        self.next_turn(context);
    }

    /// Returns whether the computer was waiting to move.
    pub fn skip_pause(&mut self, context: &mut Context) -> bool {
        let is_waiting = self.played.rival() != Rival::Watch && self.pending.is_some();
        if is_waiting {
            self.tick(context);
        }
        is_waiting
    }

    pub fn reveal(&self) -> Reveal {
        self.played
            .conditions()
            .reveal
            .within(self.allowance.reveal)
    }

    /// From the second, the hints for three piles of Nim speak of groups, so the groups appear.
    fn reveal_with_hints(&self) -> Reveal {
        let position = self.played.position();
        let speaks_of_groups = self.played.hints() > 1
            && self.hint_text().is_some()
            && position.sizes_are_values()
            && position.live_piles().count() > 2
            && self.played.game().now().outcome() == Outcome::Win;
        match self.reveal() {
            Reveal::None if speaks_of_groups => Reveal::Groups.within(self.allowance.reveal),
            Reveal::Panel if speaks_of_groups => Reveal::Binary,
            reveal => reveal,
        }
    }

    fn next_reveal(&self) -> Reveal {
        let position = self.played.position();
        let has_a_panel = position.sizes_are_values() && self.allowance.reveal >= Reveal::Panel;
        let next = match self.reveal() {
            Reveal::None if has_a_panel => Reveal::Panel,
            reveal => reveal.next_for(position),
        };
        if next > self.allowance.reveal {
            Reveal::None
        } else {
            next
        }
    }

    /// The footer does not offer help that has been withheld.
    pub fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.all_bindings();
        if self.played.contest().is_on() {
            bindings.retain(|it| !HELPS.contains(&it.action));
        }
        bindings
            .into_iter()
            .map(|it| it.hidden_if(self.is_withheld(it.action)))
            .collect()
    }

    fn is_withheld(&self, action: Action) -> bool {
        match action {
            Action::Hint => {
                self.allowance.hints < explain::HINTS && self.played.hints() >= self.allowance.hints
            }
            Action::Reveal => self.next_reveal() == self.reveal(),
            _ => false,
        }
    }

    fn all_bindings(&self) -> Vec<Binding> {
        let mut reveal = reveal_binding(self.next_reveal());
        if self.next_reveal() == Reveal::Groups && self.played.position().disguise().is_some() {
            reveal.label = "show as Nim";
        }
        if self.played.turn() == Awaiting::Undecided {
            return vec![
                keys::GO_FIRST,
                keys::GO_SECOND,
                keys::HINT,
                reveal,
                keys::IDEAS,
            ];
        }
        let is_over = self.is_over();
        let mut bindings = Vec::new();
        if is_over {
            bindings.push(keys::RETRY);
        } else if self.played.rival() == Rival::Watch {
            let label = if self.paused { "play" } else { "pause" };
            bindings.extend([keys::PAUSE.labelled(label), keys::STEP]);
        } else {
            bindings.extend(self.picker.bindings(self.played.position(), None));
            bindings.push(keys::HINT);
        }
        // The footer offers only the keys that would do something now.
        let redo = keys::REDO.hidden_if(!self.can_redo());
        if is_over {
            bindings.extend([reveal.hidden(), keys::UNDO, redo]);
        } else {
            let [undo, retry] =
                [keys::UNDO, keys::RETRY].map(|it| it.hidden_if(self.is_at_the_start()));
            bindings.extend([reveal, undo, redo, retry]);
        }
        bindings.push(keys::IDEAS.hidden());
        bindings
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            _ if self.played.contest().clock.is_some() && self.check_the_clock(context) => {}
            _ if self.is_withheld(action) => context.notice = Some(WITHHELD.into()),
            Action::Redo if !self.can_redo() => {
                let advice = match context.controls.is_a_terminal() {
                    true => "There is nothing to redo. To undo, press a small u. Is Caps Lock on?",
                    false => "There is nothing to redo.",
                };
                context.notice = Some(advice.into());
            }
            Action::Reveal => {
                let (view, played) = (self.next_reveal(), &self.played);
                let start = played.game().game().start();
                context.remember(context.settings.with_view(start, played.rival(), view));
                self.set_reveal(view, context);
            }
            Action::Confirm if let Some(lesson) = self.new_lesson() => {
                context.replace_with(Destination::Remedy(lesson));
            }
            Action::Hint => self.hint(context),
            Action::Choose(turn) if self.played.turn() == Awaiting::Undecided => {
                self.played.choose_side(Player::after(turn));
                self.next_turn(context);
            }
            Action::Pause => {
                self.paused = !self.paused;
                if let Some(pending) = &mut self.pending {
                    pending.due = context.now + COMPUTER_DELAY;
                }
            }
            Action::Next => {
                self.paused = true;
                self.tick(context);
            }
            Action::Undo => self.rewind(Rewind::Undo, context),
            Action::Redo => self.rewind(Rewind::Redo, context),
            Action::Retry => self.rewind(Rewind::Retry, context),
            Action::Lesson if let Some((lesson, _)) = self.lesson => {
                context.go_to(Destination::Remedy(lesson));
            }
            Action::Review => context.go_to(Destination::Review(self.played.clone())),
            _ if self.played.turn() == Awaiting::Person => {
                if let Some(made) = self.picker.act(action, self.played.position()) {
                    self.play(made, context);
                }
            }
            _ => {}
        }
    }

    fn rewind(&mut self, rewind: Rewind, context: &mut Context) {
        self.played.rewind(rewind);
        if rewind == Rewind::Retry {
            self.picker = Picker::default();
        }
        self.paused = self.played.rival() == Rival::Watch && rewind != Rewind::Retry;
        self.next_turn(context);
    }

    fn hint(&mut self, context: &mut Context) {
        self.played.ask_for_hint();
        if self.played.hints() >= explain::HINTS
            && let Some(winning) = self.played.game().now().winning_moves().next()
        {
            self.picker.select(&winning, self.played.position());
        }
        self.save(context);
    }

    fn hint_text(&self) -> Option<Text> {
        if self.played.hints() == 0
            || self.played.hints().min(explain::HINTS) > self.allowance.hints
        {
            return None;
        }
        let now = self.played.game().now();
        let hint = || explain::hint(now, self.played.hints()).plain();
        let has_erred = || self.played.game().mistakes(self.played.you()).count() > 0;
        Some(match (self.played.turn(), now.outcome()) {
            _ if let Some(method) = self.played.method() => {
                method.plain() + " " + press(keys::HINT.key) + " for more."
            }
            (Awaiting::Undecided, Outcome::Win) => "Whoever goes first can win.".into(),
            (Awaiting::Undecided, Outcome::Loss) => "Whoever goes second can win.".into(),
            (_, Outcome::Win) if self.played.hints() < self.allowance.hints => {
                hint() + " " + press(keys::HINT.key) + " for more."
            }
            (_, Outcome::Loss) if has_erred() => {
                hint() + " " + press(keys::UNDO.key) + " to take back your move."
            }
            _ => hint(),
        })
    }

    pub fn status(&self) -> Text {
        let hint = self.hint_text().map(|hint| "Hint: ".warning() + hint);
        Text::lines([self.turn_line(), hint.into()])
    }

    /// Whose turn it is and what they are about to do, or the result.
    fn turn_line(&self) -> Text {
        if let Some(winner) = self.played.winner() {
            return self.result(winner);
        }
        if self.played.turn() == Awaiting::Undecided {
            let question = match self.played.rival().has_you() {
                true => "Who goes first?".into(),
                false => format!("{} chooses.", self.played.name(self.played.chooser())),
            };
            return labelled(&question, how_to_choose_a_side());
        }
        let mover = self.sides().person(self.played.to_move()).opening();
        if let Some(pending) = &self.pending {
            let words = self.played.position().words(&pending.chosen);
            let paused = if self.paused { " (paused)" } else { "" };
            return labelled(&format!("{mover} will"), format!("{words}.{paused}"));
        }
        let lead = if self.played.rival().has_you() {
            "Your move.".into()
        } else {
            format!("{mover} to move.")
        };
        self.scene().question(&lead, &self.picker)
    }

    fn result(&self, winner: Player) -> Text {
        let you_lost = self.played.rival().has_you() && winner != self.played.you();
        let loser = self.sides().person(winner.other()).opening();
        if let Some(forfeit) = self.played.forfeit() {
            return self.sides().headline(winner).text() + forfeit.words(loser);
        }
        let comment = match Ending::of(self.played.game(), self.played.you()) {
            Ending::Mistake if you_lost => "You had a chance to win.",
            Ending::Unavoidable if you_lost && self.played.conditions().starter == Starter::Ask => {
                "The other choice of who goes first would have won."
            }
            Ending::Unavoidable if you_lost => "You made no mistake: no move could have won.",
            _ => "",
        };
        self.sides().headline(winner).text() + comment
    }

    /// The keys that look back at a finished game.
    pub fn review_bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        if self.defeat.is_some() {
            bindings.push(keys::LESSON.hidden_if(self.new_lesson().is_some()));
        }
        if self.is_over() && !self.is_at_the_start() {
            bindings.push(keys::REVIEW);
        }
        bindings
    }

    /// Returns `game`, followed by the deciding mistake if the game was lost by one.
    pub fn or_defeat<'a>(&'a self, game: Block<'a>) -> Block<'a> {
        let (Some(defeat), Some((lesson, is_new))) = (&self.defeat, self.lesson) else {
            return game;
        };
        let sides = self.sides();
        let result = sides.headline(self.played.you().other());
        let mut scene = Scene::new(&defeat.game, self.reveal()).between(sides);
        if let Mistake::Move(made) = &defeat.mistake {
            scene.focus = Some(made.clone());
        }
        let mut words =
            format!("{} ", defeat.what_you_did()).plain() + defeat.what_would_win().strong();
        // The reason is in the terms of the lesson, so it waits until that has been met.
        if !is_new && let Some(why) = defeat.why_it_would_win() {
            words += format!(" {why}").plain();
        }
        let lead = match self.new_lesson() {
            // A browser's button already says "Learn to win".
            Some(_) => {
                let purpose = " to learn how to win, with the lesson ".plain();
                press(keys::ENTER.key) + purpose.by_touch(" to open the lesson ")
            }
            None if is_new => press(keys::LESSON.key) + " to open the lesson ",
            None => press(keys::LESSON.key) + " to go back to the lesson ",
        };
        let lesson = lead + format!("\"{}\"", lesson.title).accent() + ".";
        let mistake = group([
            board(scene, Telling::Still),
            status(group([paragraph(words), paragraph(lesson).optional()])),
        ]);
        let epilogue = stack([
            headline(&result.words, result.tone()).decoration(),
            section(format!("{}. {}", result.words, defeat.title()), mistake),
        ]);
        ending(self.scene(), game, epilogue)
    }

    pub fn leave_warning(&self, leaving: Action, context: &Context) -> Option<&'static str> {
        let is_kept = context.is_keeping(self.played.conditions());
        let is_at_stake = self.played.conditions().is_at_stake();
        if self.played.contest().is_on() {
            return match (leaving, self.is_over()) {
                (Action::New, false) => Some(ASK_TO_RESIGN),
                (Action::New, true) => None,
                (_, false) if is_kept && context.is_saving => None,
                (_, true) if !self.played.is_between_games() => None,
                _ => Some("Leave this contest? You cannot come back to it."),
            };
        }
        let question = match leaving {
            Action::New if is_at_stake => "Give up this game? That ends your wins in a row.",
            Action::New => "Give up this game for a new one?",
            _ if is_kept && context.is_saving => return None,
            _ if is_kept => "Leave this game? Saving has failed, so it may be lost.",
            _ => "Leave this game? It will not be saved.",
        };
        (is_at_stake || self.played.is_in_progress()).then_some(question)
    }

    pub fn scene(&self) -> Scene<'_> {
        let sides = match self.played.turn() {
            Awaiting::Undecided => Sides::UNDECIDED,
            _ => self.sides(),
        };
        let mut scene = Scene::new(self.played.game(), self.reveal_with_hints()).between(sides);
        scene.winner = self.played.winner();
        scene.focus = self.pending.as_ref().map(|pending| pending.chosen.clone());
        if self.played.turn() == Awaiting::Person {
            scene.picking(&self.picker)
        } else {
            scene
        }
    }
}

/// A browser's two buttons say it themselves.
pub fn how_to_choose_a_side() -> Text {
    (press(keys::GO_FIRST.key) + " to go first, or 2 to go second.").by_touch("")
}

/// A scene as its player has it, with the line that goes beneath.
pub fn student_view_of(scene: &Scene, words: String) -> StudentView {
    StudentView {
        view: Some(View::Board {
            game: Box::new(scene.game.clone()),
            reveal: scene.reveal,
            you: scene.sides.and_then(|sides| sides.viewer),
        }),
        focus: scene.focus.clone(),
        words,
    }
}

/// Enter, once a defeat has led to a lesson.
pub const LEARN: Binding = keys::ENTER
    .named("learn to win", "Start the lesson that will help")
    .after_feedback();

/// The key that goes to the stage `next`, with words that say so.
pub fn reveal_binding(next: Reveal) -> Binding {
    let label = match next {
        Reveal::None => "just the game",
        Reveal::Panel => "show XOR",
        Reveal::Groups => "show groups",
        Reveal::Binary => "show working",
        Reveal::Sum => "show answer",
    };
    keys::REVEAL.labelled(label)
}
