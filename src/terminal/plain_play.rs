//! A game as lines in and lines out, for screen readers, pipes and dumb terminals.

use std::io::{self, Write};

use rand::prelude::*;

use super::PlainKeeper;
use super::clock::{resumed_at, uptime};
use crate::ai::explain::{self, Terms};
use crate::ai::{Opponent, SeededRng, SolvedGame};
use crate::game::ruleset::Typed;
use crate::game::{MOVES_CONSIDERED, Move, Pile, Player, Position, Rule, Size, cells, read_move};
use crate::learn::ladder::{Aid, Level, MOST_STARS, RUN};
use crate::learn::{Conditions, Defeat, Keeper, narration};
use crate::play::Rival;

pub struct PlainGame<I, O> {
    game: SolvedGame,
    conditions: Conditions,
    keeper: PlainKeeper,
    /// False once another window has finished the game first.
    counts: bool,
    lines: I,
    out: O,
}

impl<I: Iterator<Item = io::Result<String>>, O: Write> PlainGame<I, O> {
    pub fn new(
        game: SolvedGame,
        conditions: Conditions,
        keeper: PlainKeeper,
        lines: I,
        out: O,
    ) -> Self {
        Self {
            game,
            conditions,
            keeper,
            counts: true,
            lines,
            out,
        }
    }

    pub fn play(mut self, rng: &mut SeededRng) -> io::Result<()> {
        self.introduce()?;
        match self.choose_side(rng)? {
            Some(you) => self.play_as(you, rng),
            None => Ok(()),
        }
    }

    /// Goes on with the keeper's unfinished game.
    pub fn resume(mut self, you: Player, rng: &mut SeededRng) -> io::Result<()> {
        self.introduce()?;
        self.play_as(you, rng)
    }

    fn play_as(&mut self, you: Player, rng: &mut SeededRng) -> io::Result<()> {
        let names = self.rival().names(you).map(str::to_lowercase);
        let strength = self.rival().strength();
        let mut computer = strength.map(|strength| Opponent::new(strength, rng.random()));
        loop {
            if let Some(winner) = self.game.game().winner() {
                self.finish(you)?;
                return writeln!(self.out, "winner: {}", names[winner.index()]);
            }
            let is_computers_turn = self.rival().computer_moves(self.to_move(), you);
            let chosen = match &mut computer {
                Some(computer) if is_computers_turn => computer.choose(self.game.now()),
                _ => self.ask_for_move(you)?,
            };
            let Some(made) = chosen else {
                // For the time that was spent on this turn.
                self.save_conditions(you);
                return Ok(());
            };
            // An undo at the prompt may have changed whose turn it is.
            let mover = &names[self.to_move().index()];
            writeln!(self.out, "{mover}: {}", self.game.position().words(&made))?;
            self.game.play(made).map_err(io::Error::other)?;
            self.show()?;
        }
    }

    fn rival(&self) -> Rival {
        self.conditions.rival
    }

    fn to_move(&self) -> Player {
        self.game.game().to_move()
    }

    fn introduce(&mut self) -> io::Result<()> {
        if let Some(level) = self.conditions.level() {
            writeln!(self.out, "level {}: {}", level.number, level.title)?;
            writeln!(self.out, "note: {}", level.step().say)?;
            writeln!(self.out, "note: {}", level.goals_sentence())?;
        }
        writeln!(self.out, "{}", self.game.position().rules_text())?;
        if let Some(strength) = self.rival().strength() {
            writeln!(self.out, "opponent: {strength}")?;
        }
        if self.rival() != Rival::Watch {
            writeln!(self.out, "{}", help(self.game.position()))?;
        }
        self.show()
    }

    /// The side that the person plays, or `None` if they quit when asked.
    fn choose_side(&mut self, rng: &mut SeededRng) -> io::Result<Option<Player>> {
        if !self.rival().has_you() {
            return Ok(Some(Player::First));
        }
        match self.conditions.starter.side(rng) {
            Some(side) => Ok(Some(side)),
            None => self.ask_who_starts(),
        }
    }

    fn save(&mut self, you: Player) -> io::Result<()> {
        self.keeper.catch_up();
        self.keeper.save_game(&self.game, you, &mut self.conditions);
        match self.keeper.take_refusal() {
            Some(refusal) if std::mem::take(&mut self.counts) => {
                writeln!(self.out, "note: {refusal}")
            }
            _ => Ok(()),
        }
    }

    fn save_conditions(&mut self, you: Player) {
        self.keeper
            .save_conditions(&self.game, you, &self.conditions);
    }

    fn finish(&mut self, you: Player) -> io::Result<()> {
        self.save(you)?;
        if let Some(defeat) = Defeat::of(&self.game, you, &self.conditions) {
            self.tell_defeat(&defeat)?;
        }
        match self.conditions.level() {
            Some(level) => self.tell_climb(level, you),
            None => Ok(()),
        }
    }

    fn tell_defeat(&mut self, defeat: &Defeat) -> io::Result<()> {
        let (title, position) = (defeat.title(), defeat.game.position());
        let (slip, remedy) = (defeat.what_you_did(), defeat.what_would_win());
        writeln!(self.out, "mistake: {title}, in {position}. {slip} {remedy}")?;
        let lesson = defeat.lesson;
        writeln!(
            self.out,
            "lesson: '{}' teaches this: nimsum learn {}",
            lesson.title, lesson.id
        )
    }

    fn tell_climb(&mut self, level: &Level, you: Player) -> io::Result<()> {
        if let Some(attempt) = &self.conditions.attempt
            && self.game.game().winner() == Some(you)
            && self.counts
        {
            writeln!(self.out, "stars: {} of {MOST_STARS}", attempt.stars())?;
        }
        let climb = self.keeper.standing().climb;
        if let Some(wins) = climb.run(level) {
            writeln!(
                self.out,
                "note: {wins} of the {RUN} wins in a row that end the chapter."
            )?;
        } else if level.is_finale {
            writeln!(self.out, "note: You have finished this chapter.")?;
        }
        writeln!(self.out, "next: nimsum ladder {}", climb.next().number)
    }

    fn show(&mut self) -> io::Result<()> {
        for line in narration::of_position(self.game.now(), self.conditions.reveal) {
            writeln!(self.out, "{line}")?;
        }
        Ok(())
    }

    /// The answer, as [`next_line`] gives it.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        writeln!(self.out, "{prompt}")?;
        self.out.flush()?;
        let asked_at = uptime();
        let answer = next_line(&mut self.lines);
        let thought = uptime().saturating_sub(asked_at.max(resumed_at()));
        self.conditions.note_thought(thought);
        answer
    }

    fn ask_who_starts(&mut self) -> io::Result<Option<Player>> {
        loop {
            let answer = self.ask("who starts? (me or computer)")?;
            match answer.map(|answer| answer.to_lowercase()).as_deref() {
                None => return Ok(None),
                Some("me" | "m" | "i" | "1") => return Ok(Some(Player::First)),
                Some("computer" | "c" | "2") => return Ok(Some(Player::Second)),
                Some(_) => {}
            }
        }
    }

    fn ask_for_move(&mut self, you: Player) -> io::Result<Option<Move>> {
        let mut hints = 0;
        self.save(you)?;
        loop {
            let prompt = if self.rival().has_you() {
                "your move?".into()
            } else {
                format!("player {}, your move?", self.to_move().index() + 1)
            };
            let Some(line) = self.ask(&prompt)? else {
                return Ok(None);
            };
            let command = line.to_lowercase();
            match command.as_str() {
                "help" | "?" => writeln!(self.out, "{}", help(self.game.position()))?,
                "ideas" => writeln!(self.out, "{}", narration::ideas())?,
                "hint" | "t" => {
                    hints += 1;
                    self.conditions.note_aid(Aid::Hint);
                    self.save_conditions(you);
                    writeln!(
                        self.out,
                        "hint: {}",
                        explain::hint(self.game.now(), hints, Terms::Letters)
                    )?;
                }
                "undo" | "u" | "redo" | "retry" | "r" => {
                    let (rival, moves_before) = (self.rival(), self.game.marks().len());
                    let is_computers =
                        |game: &SolvedGame| rival.computer_moves(game.game().to_move(), you);
                    match command.as_str() {
                        "redo" => self.game.forward(is_computers),
                        "undo" | "u" => self.game.back(is_computers),
                        _ => self.game.restart(is_computers),
                    }
                    if self.game.marks().len() < moves_before {
                        self.conditions.note_aid(Aid::Hint);
                    }
                    if self.game.marks().len() != moves_before {
                        self.save(you)?;
                    }
                    hints = 0;
                    self.show()?;
                }
                _ => match read_move(&line, self.game.position()) {
                    Ok(made) => return Ok(Some(made)),
                    Err(reason) => writeln!(self.out, "illegal: {reason}")?,
                },
            }
        }
    }
}

/// The next line that is not blank or a comment. `None` is the end of input, or a wish to quit.
pub(super) fn next_line(
    lines: impl Iterator<Item = io::Result<String>>,
) -> io::Result<Option<String>> {
    for line in lines {
        let line = line?;
        let typed = cells::before_comment(&line).trim();
        match typed.to_lowercase().as_str() {
            "" => {}
            "q" | "quit" | "exit" => break,
            _ => return Ok(Some(typed.into())),
        }
    }
    Ok(None)
}

fn help(position: &Position) -> String {
    how_to_move(position, |_| true) + "Other words: hint, undo, redo, retry, help, quit."
}

/// One example for each way of moving: a legal move that `suits`, if there is one. Each ends with a
/// space.
pub(super) fn how_to_move(position: &Position, suits: impl Fn(&Move) -> bool) -> String {
    let mut text = String::new();
    let mut rules_shown: Vec<&Rule> = Vec::new();
    for (index, pile) in position.piles().iter().enumerate() {
        if rules_shown.contains(&pile.rule()) {
            continue;
        }
        // The second option, or the only one.
        let options = || pile.options().take(MOVES_CONSIDERED);
        let moves = || options().map(|to| Move::new(index, to));
        let suitable = moves().filter(|made| suits(made)).take(2).last();
        let Some(example) = suitable.or_else(|| moves().next()) else {
            continue;
        };
        let (typed, words) = (typed_move(position, &example), position.words(&example));
        text += &format!("Type '{typed}' to {words}. ");
        rules_shown.push(pile.rule());
    }
    text
}

pub(super) fn typed_move(position: &Position, legal: &Move) -> String {
    let change = how_to_type(&position.piles()[legal.pile], &legal.to);
    format!("{} {change}", legal.pile + 1)
}

/// What follows the pile's number, in the form that its game teaches.
fn how_to_type(pile: &Pile, option: &Size) -> String {
    let ruleset = pile.rule().ruleset();
    let mut choices = ruleset.tracks(pile.state()).into_iter().flatten();
    match (
        ruleset.controls().typed,
        choices.find(|choice| choice.leaves == *option),
    ) {
        (Typed::Shorthand, Some(choice)) => ruleset.shape().typed(choice.number),
        _ => format!("-> {}", pile.rule().shape().written(option)),
    }
}
