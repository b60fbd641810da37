//! A game against the computer or a friend, with the running score.

use std::time::Duration;

use super::live_match::{LEARN, LiveMatch, student_view_of};
use crate::ai::explain::{self, Reason};
use crate::ai::{Solved, SolvedGame, Strength};
use crate::class::{Snapshot, StudentView};
use crate::learn::lesson::Lesson;
use crate::learn::{Match, Mistake, ProgressStore, Score};
use crate::play::{Reveal, deal_like};
use crate::text::count;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, Picker, keys};
use crate::ui::page::{
    Block, Page, Scene, Telling, Tone, board, ending, group, headline, paragraph, rules_and_legend,
    section, stack, status, title,
};
use crate::ui::screen::{Context, Screen};

const NEW_GAME: Binding = keys::ENTER
    .named(keys::NEW.label, keys::NEW.help)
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
        let is_earned = played.rival().has_you() && played.have_you_won();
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

    fn start_again(&mut self, start: Solved, context: &mut Context) {
        let next = self.live.played().followed_by(start, &mut context.rng);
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
        let page = Page::of_a_game("", live.played().position()).with(game);
        let Some(Score { ours, theirs }) = self.score(context) else {
            return page;
        };
        let strength = live.played().rival().strength();
        page.aside(match strength {
            Some(strength) if live.played().rival().has_you() => {
                format!("You {ours} : {theirs} Computer ({strength})")
            }
            Some(strength) => format!("Player 1  {ours} : {theirs}  Player 2 ({strength})"),
            None => format!("Player 1  {ours} : {theirs}  Player 2"),
        })
        .short_aside(match strength {
            None | Some(Strength::Perfect) => format!("{ours}:{theirs}"),
            Some(weaker) => format!("{ours}:{theirs} {weaker}"),
        })
    }

    fn bindings(&self) -> Vec<Binding> {
        let (playing, afterward) = (self.live.bindings(), self.live.review_bindings());
        let mut bindings = if afterward.is_empty() {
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
            (Action::New, _) => {
                let starter = live.played().conditions().starter;
                let start = deal_like(&live.played().game().start(), starter, &mut context.rng);
                self.start_again(start, context);
            }
            // With the same side, a retry would be lost too.
            (Action::Retry, Some(Mistake::Side(_))) => {
                self.start_again(live.played().game().start(), context)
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
        rules_and_legend(self.live.played().position())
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
