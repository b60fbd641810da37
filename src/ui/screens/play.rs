//! A game against the computer or a friend, with the running score.

use std::time::Duration;

use super::contest::{RESIGN, clocks, heading_clock, heading_goal, match_result};
use super::live_match::{LEARN, LiveMatch, student_view_of};
use crate::ai::explain::{self, Reason};
use crate::ai::{SolvedGame, Strength};
use crate::class::{Snapshot, StudentView};
use crate::learn::lesson::Lesson;
use crate::learn::{Match, Mistake, ProgressStore, Score};
use crate::play::Reveal;
use crate::text::count;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Page, Scene, Telling, Text, Tone, Toned, board, caption, ending, group, headline,
    paragraph, rules_and_legend, section, stack, status, title,
};
use crate::ui::screen::{Context, Screen};

const NEW_GAME: Binding = keys::ENTER
    .named(keys::NEW.label, keys::NEW.help)
    .after_feedback();

const NEXT_GAME: Binding = keys::ENTER
    .named("next game", "Start the match's next game")
    .after_feedback();
const PLAY_AGAIN: Binding = keys::ENTER
    .named("play again", "Play again on the same terms")
    .after_feedback();

pub struct Play {
    live: LiveMatch,
    /// The game before its first move.
    opening: SolvedGame,
}

impl Play {
    pub fn new(played: Match, context: &mut Context) -> Self {
        let opening = SolvedGame::new(played.game().start());
        let mut live = LiveMatch::new(played, context);
        live.allowance = context.allowance();
        Self { live, opening }
    }

    /// `None` while the saved score is still being read.
    fn score(&self, context: &Context) -> Option<Score> {
        let rival = self.live.played().rival();
        if self.live.played().contest().is_on() {
            return Some(self.live.played().score());
        }
        if rival.has_you() {
            return Some(context.history.standing_if_known()?.score(rival));
        }
        let score = context.unsaved_scores.get(&rival);
        Some(score.copied().unwrap_or_default())
    }

    /// The lesson that Enter opens, if a defeat that leads to one is shown.
    fn lesson(&self) -> Option<&'static Lesson> {
        self.live
            .new_lesson()
            .filter(|_| self.live.allowance.shows_answers())
    }

    /// Returns `game`, followed by the Nim that was hidden in it, if it has been won without that.
    fn or_reward<'a>(&'a self, game: Block<'a>) -> Block<'a> {
        let played = self.live.played();
        let is_earned =
            played.rival().has_you() && played.have_you_won() && !played.contest().is_on();
        let was_hidden =
            self.live.reveal() < Reveal::Binary && !self.opening.position().sizes_are_values();
        if !(is_earned && was_hidden) {
            return game;
        }
        let title = match explain::reason(self.opening.now()) {
            Reason::NimSum(_) => "You win! Here is the Nim that was hidden in this game",
            Reason::Backward | Reason::Alone(_) => "You win! Here is the secret of this game",
            _ => return game,
        };
        let scene = Scene::new(&self.opening, Reveal::Binary);
        let key = status(paragraph(scene.key()));
        let reward = stack([
            headline("You win", Tone::Good).decoration(),
            section(title, group([board(scene, Telling::Still), key])),
        ]);
        ending(self.live.scene(), game, reward)
    }

    /// Where a match stands, once one of its games is over.
    fn match_news(&self) -> Option<Text> {
        let played = self.live.played();
        let winner = played.winner()?;
        let Score { ours, theirs } = played.score();
        if played.is_match_over() {
            return Some(match_result(self.live.sides(), winner, [ours, theirs]));
        }
        let [us, them] = played.rival().names();
        let needed = played.contest().wins?;
        let score = format!("{us} {ours}, {them} {theirs}. ").strong();
        Some(score + format!("The first to {needed} wins the match."))
    }

    fn start_again(&mut self, next: Match, context: &mut Context) {
        context.give_up(self.live.played().conditions());
        *self = Self::new(next, context);
    }
}

impl Screen for Play {
    fn page(&self, context: &Context) -> Page<'_> {
        let live = &self.live;
        let mut game = board(live.scene(), Telling::Commentary(live.status()));
        // A defeat or a reward tells how to win a position that can be tried again.
        if live.allowance.shows_answers() {
            game = self.or_reward(live.or_defeat(game));
        }
        let played = live.played();
        let page = Page::of_a_game("", played.position())
            .with(clocks(played, live.sides(), played.you(), context.now))
            .with(game)
            .with(self.match_news().map(caption));
        let Some(Score { ours, theirs }) = self.score(context) else {
            return page;
        };
        let strength = live.played().rival().strength();
        let clock = heading_clock(played, live.sides().viewer, context.now);
        let goal = heading_goal(played.contest());
        let score = match strength {
            Some(strength) if live.played().rival().has_you() => {
                format!("You {ours} : {theirs} Computer ({strength})")
            }
            Some(strength) => format!("Player 1  {ours} : {theirs}  Player 2 ({strength})"),
            None => format!("Player 1  {ours} : {theirs}  Player 2"),
        };
        let short_score = match strength {
            None | Some(Strength::Perfect) => format!("{ours}:{theirs}"),
            Some(weaker) => format!("{ours}:{theirs} {weaker}"),
        };
        page.aside(clock.clone() + score + goal)
            .short_aside(format!("{clock}{short_score}"))
    }

    fn bindings(&self) -> Vec<Binding> {
        let (playing, afterward) = (self.live.bindings(), self.live.review_bindings());
        let played = self.live.played();
        let mut bindings = if played.contest().is_on() {
            match self.live.is_over() {
                false => [playing, vec![RESIGN]].concat(),
                true if played.is_between_games() => [vec![NEXT_GAME], afterward].concat(),
                true => [vec![PLAY_AGAIN], afterward].concat(),
            }
        } else if afterward.is_empty() {
            [playing, vec![keys::NEW, keys::EXPLORE.hidden()]].concat()
        } else {
            let onward = match self.lesson() {
                Some(_) => [LEARN, keys::NEW],
                None => [NEW_GAME, keys::NEW.hidden()],
            };
            [
                onward.into(),
                playing,
                afterward,
                vec![keys::EXPLORE.hidden()],
            ]
            .concat()
        };
        if !self.live.allowance.shows_answers() {
            bindings.retain(|it| !matches!(it.action, Action::Explore | Action::Review));
        }
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let live = &self.live;
        let mistake = self.live.defeat().map(|defeat| defeat.mistake.clone());
        match (action, mistake) {
            (Action::Confirm, _) if live.is_over() && self.lesson().is_none() => {
                self.act(Action::New, context)
            }
            (Action::New, _) if live.played().contest().is_on() && !live.is_over() => {
                self.live.resign(context)
            }
            (Action::New, _) => {
                self.start_again(live.played().next_game(&mut context.rng), context)
            }
            // With the same side, a retry would be lost too.
            (Action::Retry, Some(Mistake::Side(_))) => {
                let next = live
                    .played()
                    .followed_by(live.played().game().start(), &mut context.rng);
                self.start_again(next, context)
            }
            (Action::Explore, _) => {
                context.go_to(Destination::Explore(live.played().game().now().clone()))
            }
            _ => self.live.act(action, context),
        }
    }

    fn picker(&mut self) -> Option<&mut Picker> {
        Some(&mut self.live.picker)
    }

    fn about(&self) -> String {
        let (position, contest) = (self.live.played().position(), self.live.played().contest());
        if contest.is_on() {
            return format!(
                "{} This is a contest, with no hints and no undo: {contest}.",
                position.rules_text()
            );
        }
        rules_and_legend(position)
    }

    fn activity(&self, context: &Context) -> String {
        let live = &self.live;
        let mistakes = live.played().game().mistakes(live.played().you()).count();
        let Score { ours, theirs } = self.score(context).unwrap_or_default();
        format!(
            "{}: {}, {}, score {ours}:{theirs}",
            live.played().position().title(),
            live.state(),
            count(mistakes, "mistake")
        )
    }

    fn student_view(&self) -> Option<StudentView> {
        Some(student_view_of(
            &self.live.scene(),
            title(self.live.played().position()),
        ))
    }

    fn class_changed(&mut self, _class: &Snapshot, context: &Context) {
        self.live.allowance = context.allowance();
    }

    fn deadline(&self) -> Option<Duration> {
        self.live.deadline()
    }

    fn tick(&mut self, context: &mut Context) {
        self.live.tick(context);
    }

    fn was_hidden_for(&mut self, time: Duration) {
        self.live.was_hidden_for(time);
    }

    fn skip_pause(&mut self, context: &mut Context) -> bool {
        self.live.skip_pause(context)
    }

    fn resumed(&mut self, context: &mut Context) {
        self.live.keep_again(context);
    }

    fn leave_warning(&self, leaving: Action, context: &Context) -> Option<&'static str> {
        self.live.leave_warning(leaving, context)
    }
}
