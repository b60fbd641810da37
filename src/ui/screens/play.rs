//! A game against the computer or a friend, with the running score.

use std::time::Duration;

use ratatui::layout::Rect;

use crate::ai::{Outcome, SolvedGame, Strength};
use crate::learn::Record;
use crate::play::{Reveal, Rival, Starter, deal_like};
use crate::text::count;
use crate::ui::Destination;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{self, Action, Binding};
use crate::ui::live_game::LiveGame;
use crate::ui::screen::{Context, Heading, Score, Screen};
use crate::ui::widgets::{LEGEND, title};

pub struct Play {
    live: LiveGame,
    starter: Starter,
    /// A game counts once, however often its end is undone and redone. A retry is a new game.
    counted: bool,
}

impl Play {
    pub fn new(
        game: SolvedGame,
        rival: Rival,
        starter: Starter,
        reveal: Reveal,
        context: &mut Context,
    ) -> Self {
        let counted = game.position().is_over();
        Self {
            live: LiveGame::new(game, rival, starter, reveal, context),
            starter,
            counted,
        }
    }

    fn score(&self, context: &Context) -> Score {
        let score = context.scores.get(&self.live.rival());
        score.copied().unwrap_or_default()
    }

    fn count_result(&mut self, context: &mut Context) {
        let Some(winner) = self.live.winner() else {
            return;
        };
        if self.counted {
            return;
        }
        self.counted = true;
        let rival = self.live.rival();
        let won = winner == self.live.you();
        let score = context.scores.entry(rival).or_default();
        if won {
            score.ours += 1;
        } else {
            score.theirs += 1;
        }
        if rival.has_you() {
            context.save(Record::Game {
                at: context.timestamp,
                position: self.live.game().game().start().to_string(),
                rival,
                won,
            });
        }
    }
}

impl Screen for Play {
    fn heading(&self, context: &Context) -> Heading {
        let Score { ours, theirs } = self.score(context);
        let strength = self.live.rival().strength();
        let score = match strength {
            Some(strength) if self.live.rival().has_you() => {
                format!("You {ours} : {theirs} Computer ({strength})")
            }
            Some(strength) => format!("Player 1  {ours} : {theirs}  Player 2 ({strength})"),
            None => format!("Player 1  {ours} : {theirs}  Player 2"),
        };
        let short_score = match strength {
            None | Some(Strength::Perfect) => format!("{ours}:{theirs}"),
            Some(weaker) => format!("{ours}:{theirs} {weaker}"),
        };
        Heading::new(title(self.live.game().position()), score).or_short(short_score)
    }

    fn bindings(&self) -> Vec<Binding> {
        let can_review = self.live.winner().is_some() && !self.live.game().marks().is_empty();
        let mut bindings = self.live.bindings();
        if can_review {
            bindings.splice(0..0, [keys::NEW, keys::REVIEW]);
        } else {
            bindings.push(keys::NEW);
        }
        bindings.push(keys::EXPLORE);
        bindings
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::New => {
                let start = deal_like(&self.live.game().start(), self.starter, &mut context.rng);
                // The deal has already tossed the coin for a random starter.
                let first = match (self.starter, start.outcome()) {
                    (Starter::Random, Outcome::Win) => Starter::Me,
                    (Starter::Random, Outcome::Loss) => Starter::Computer,
                    (chosen, _) => chosen,
                };
                let game = SolvedGame::new(start);
                *self = Self {
                    starter: self.starter,
                    ..Self::new(game, self.live.rival(), first, self.live.reveal, context)
                };
            }
            Action::Review => context.go_to(Destination::Review {
                game: self.live.game().clone(),
                rival: self.live.rival(),
                you: self.live.you(),
                reveal: self.live.reveal,
            }),
            Action::Explore => context.go_to(Destination::Explore(self.live.game().now().clone())),
            _ => {
                self.live.act(action, context);
                if action == Action::Retry && self.live.winner().is_none() {
                    self.counted = false;
                }
                if matches!(action, Action::Confirm | Action::Point(_) | Action::Next) {
                    self.count_result(context);
                }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        self.live.draw(canvas, area);
    }

    fn about(&self) -> String {
        let position = self.live.game().position();
        let legend = if position.sizes_are_values() {
            LEGEND
        } else {
            ""
        };
        format!("{} {legend}", position.rules_text())
    }

    fn activity(&self, context: &Context) -> String {
        let marks = self.live.game().marks();
        let slips = self.live.game().mistakes(self.live.you()).count();
        let state = match self.live.winner() {
            Some(winner) if winner == self.live.you() => "won".into(),
            Some(_) => "lost".into(),
            None => format!("move {}", marks.len() + 1),
        };
        let Score { ours, theirs } = self.score(context);
        format!(
            "{}: {state}, {}, score {ours}:{theirs}",
            self.live.game().position().title(),
            count(slips, "slip")
        )
    }

    fn deadline(&self) -> Option<Duration> {
        self.live.deadline()
    }

    fn tick(&mut self, context: &mut Context) {
        self.live.tick(context);
        self.count_result(context);
    }

    fn skip_pause(&mut self, context: &mut Context) -> bool {
        let skipped = self.live.skip_pause(context);
        if skipped {
            self.count_result(context);
        }
        skipped
    }

    fn leave_warning(&self) -> Option<&'static str> {
        self.live
            .in_progress()
            .then_some("Leave this game? It is not finished.")
    }
}
