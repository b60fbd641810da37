//! A puzzle on its board, with the reminder of its game, after the introduction of any that is new.

use super::question::Asking;
use crate::ai::{SolvedGame, explain};
use crate::game::Position;
use crate::learn::drill::Question;
use crate::learn::puzzle::Topic;
use crate::learn::quiz::{Deck, Manner};
use crate::play::Reveal;
use crate::text::join;
use crate::ui::input::{Action, Binding, keys};
use crate::ui::page::{
    Block, Page, Scene, Spread, Telling, Text, Tone, Toned, board, caption, first_that_fits, group,
    one_line, paragraph, status,
};
use crate::ui::screen::Context;

const TRY_IT: Binding = keys::ENTER
    .named("try one", "Go on to the puzzle")
    .after_feedback();

pub struct PuzzleBoard<D> {
    pub asking: Asking<D>,
    /// The topics to be introduced before the puzzle, each with its example. The first is showing.
    introductions: Vec<(&'static Topic, SolvedGame)>,
}

impl<D: Deck> PuzzleBoard<D> {
    pub fn new(deck: D, context: &mut Context) -> Self {
        let mut board = Self {
            asking: Asking::new(deck, Manner::OnABoard, context),
            introductions: Vec::new(),
        };
        board.introduce(context);
        board
    }

    fn position(&self) -> Option<&Position> {
        match &self.asking.quiz.problem()?.question {
            Question::Move(position) => Some(position),
            _ => None,
        }
    }

    fn introduce(&mut self, context: &mut Context) {
        let history = &context.history.standing().puzzles;
        let unmet = self
            .position()
            .into_iter()
            .flat_map(|it| history.unmet_in(it));
        self.introductions = Vec::from_iter(unmet.map(|it| (it, SolvedGame::new(it.example()))));
    }

    pub fn go_on(&mut self, context: &mut Context) {
        self.asking.go_on(context);
        self.introduce(context);
    }

    /// `lead` says which puzzle this is.
    pub fn on<'a>(&'a self, page: Page<'a>, lead: Text) -> Page<'a> {
        let Some(position) = self.position() else {
            return page;
        };
        if let Some((topic, example)) = self.introductions.first() {
            return introduction(page, topic, example);
        }
        // Once there is an answer to explain, it needs the room.
        let is_asking = self.asking.quiz.question().is_some();
        let reminder = is_asking.then(|| reminder(position));
        let page = page
            .subtitle(position.goal())
            .with(name_of_the_game(lead, position))
            .with(Block::from(reminder).optional());
        self.asking.on(page, Text::default())
    }

    pub fn bindings(&self) -> Vec<Binding> {
        match self.introductions[..] {
            [] => self.asking.bindings(),
            _ => vec![TRY_IT],
        }
    }

    /// Returns whether `action` gave an answer.
    pub fn act(&mut self, action: Action, context: &mut Context) -> bool {
        if !self.introductions.is_empty() {
            if action == Action::Confirm {
                self.introductions.remove(0);
                self.asking.quiz.start_the_clock(context.now);
            }
            return false;
        }
        let turn = self.asking.quiz.turn();
        let is_answered = self.asking.act(action, context);
        if self.asking.quiz.turn() != turn {
            self.introduce(context);
        }
        is_answered
    }

    /// The puzzle's rules and methods, for the help.
    pub fn about(&self) -> String {
        self.position().map(rules_and_methods).unwrap_or_default()
    }
}

pub fn rules_and_methods(position: &Position) -> String {
    let methods = Topic::of(position).into_iter().map(|it| it.method.clone());
    join([position.rules_text()].into_iter().chain(methods), " ")
}

/// The games, in their order. Any but Nim is named in the smallest window, since several look alike.
pub fn name_of_the_game(lead: Text, position: &Position) -> Block<'static> {
    let name = join(position.runs().map(|piles| piles[0].rule().title()), " + ").strong();
    let line = first_that_fits([lead + name.clone(), name].map(one_line));
    if position.sizes_are_values() {
        line.optional()
    } else {
        line
    }
}

/// What a solver needs in view: the rule and the method, or in a sum, each game's method.
pub fn reminder(position: &Position) -> Block<'static> {
    let mut topics = Topic::of(position);
    topics.retain(|topic| !topic.is_the_sum());
    let words = match position.only_rule() {
        None if !topics.is_empty() => Text::lines(
            topics
                .iter()
                .map(|it| format!("{}: {}", it.title, it.method)),
        ),
        _ => rules_and_methods(position).into(),
    };
    caption(words.or_toned(Tone::Muted))
}

fn introduction<'a>(page: Page<'a>, topic: &Topic, example: &'a SolvedGame) -> Page<'a> {
    let mut scene = Scene::new(example, Reveal::Sum);
    scene.focus = example.now().winning_moves().next();
    let worked = scene
        .focus
        .as_ref()
        .map(|winning| explain::move_with_reason(example.now(), winning));
    let rules =
        (!topic.is_the_sum()).then(|| example.position().rules_text().plain().only_on_screen());
    page.spread(Spread::Wide)
        .preface(format!("New: {}. ", topic.title).accent() + rules)
        .with(board(scene, Telling::Still))
        .with(status(group([
            paragraph("How to win: ".strong() + &topic.method),
            paragraph("In this example: ".muted() + worked).optional(),
        ])))
}
