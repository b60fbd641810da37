//! A game in plain mode.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use super::{PlainStore, next_line};
use crate::ai::{SeededRng, explain};
use crate::game::{Move, Player, how_to_move, read_move};
use crate::learn::ladder::{Level, MAX_STARS, RUN};
use crate::learn::{Awaiting, Defeat, Forfeit, Match, Rewind, Score, narration};
use crate::play::{NO_CLOCK, Rival};
use crate::store::lines;
use crate::terminal::clock::{resumed_at, uptime};

/// Returns at the end of the game or the match, or when the person quits.
pub fn play_game(
    played: Match,
    rng: &mut SeededRng,
    store: PlainStore,
    out: impl Write,
) -> io::Result<()> {
    let game = PlainGame {
        played,
        store,
        counts: true,
        lines: lines(io::stdin().lock()),
        out,
    };
    game.play(rng)
}

struct PlainGame<I, O> {
    played: Match,
    store: PlainStore,
    /// False once another window has finished the game first.
    counts: bool,
    lines: I,
    out: O,
}

impl<I: Iterator<Item = io::Result<String>>, O: Write> PlainGame<I, O> {
    fn play(mut self, rng: &mut SeededRng) -> io::Result<()> {
        self.introduce()?;
        loop {
            self.save()?;
            let flow = match self.played.turn() {
                Awaiting::Won(winner) => {
                    self.finish(winner)?;
                    if !self.played.is_between_games() {
                        return Ok(());
                    }
                    (self.played, self.counts) = (self.played.next_game(rng), true);
                    self.begin_a_game().map(Continue)?
                }
                Awaiting::Undecided => self.ask_who_starts()?,
                Awaiting::Person => self.ask_for_move()?,
                Awaiting::Computer => match self.played.computers_move() {
                    Some(made) => self.make(made)?,
                    None => Break(()),
                },
            };
            if flow.is_break() {
                return self.save();
            }
        }
    }

    fn name(&self, side: Player) -> String {
        self.played.name(side).to_lowercase()
    }

    fn make(&mut self, made: Move) -> io::Result<ControlFlow<()>> {
        let mover = self.name(self.played.to_move());
        writeln!(self.out, "{mover}: {}", self.played.position().words(&made))?;
        self.played.play(made).map_err(io::Error::other)?;
        self.show().map(Continue)
    }

    fn introduce(&mut self) -> io::Result<()> {
        if let Some(level) = self.played.conditions().level() {
            writeln!(self.out, "level {}: {}", level.number, level.title)?;
            writeln!(self.out, "note: {}", level.step().say)?;
            writeln!(self.out, "note: {}", level.goals_sentence())?;
        }
        writeln!(self.out, "{}", self.played.position().rules_text())?;
        if let Some(strength) = self.played.rival().strength() {
            writeln!(self.out, "opponent: {strength}")?;
        }
        if self.played.contest().clock.is_some() {
            self.played.drop_the_clock();
            writeln!(self.out, "note: {NO_CLOCK}")?;
        }
        if self.played.contest().is_on() {
            writeln!(self.out, "match: {}", self.played.contest())?;
        }
        if self.played.rival() != Rival::Watch {
            writeln!(self.out, "{}", help(&self.played))?;
        }
        self.begin_a_game()
    }

    fn begin_a_game(&mut self) -> io::Result<()> {
        if self.played.contest().is_on() {
            let Score { ours, theirs } = self.played.score();
            writeln!(self.out, "game: {}", ours + theirs + 1)?;
        }
        self.show()
    }

    fn save(&mut self) -> io::Result<()> {
        self.store.catch_up();
        self.played.save(&mut self.store, uptime());
        match self.store.take_refusal() {
            Some(refusal) if std::mem::take(&mut self.counts) => {
                writeln!(self.out, "note: {refusal}")
            }
            _ => Ok(()),
        }
    }

    fn finish(&mut self, winner: Player) -> io::Result<()> {
        if let Some(defeat) = Defeat::of(&self.played) {
            self.tell_defeat(&defeat)?;
        }
        if let Some(level) = self.played.conditions().level() {
            self.tell_climb(level)?;
        }
        writeln!(self.out, "winner: {}", self.name(winner))?;
        if self.played.contest().is_on() {
            let (Score { ours, theirs }, you) = (self.played.score(), self.played.you());
            let [us, them] = [you, you.other()].map(|side| self.name(side));
            writeln!(self.out, "score: {us} {ours}, {them} {theirs}")?;
        }
        if self.played.is_match_over() {
            writeln!(self.out, "match winner: {}", self.name(winner))?;
        }
        Ok(())
    }

    fn tell_defeat(&mut self, defeat: &Defeat) -> io::Result<()> {
        let (title, position) = (defeat.title(), defeat.game.position());
        let (slip, remedy) = (defeat.what_you_did(), defeat.what_would_win());
        writeln!(self.out, "mistake: {title}, in {position}. {slip} {remedy}")?;
        let lesson = defeat.lesson_for(&self.store.standing());
        writeln!(
            self.out,
            "lesson: '{}' will help you win: nimsum learn {}",
            lesson.title, lesson.id
        )
    }

    fn tell_climb(&mut self, level: &Level) -> io::Result<()> {
        if let Some(attempt) = &self.played.conditions().attempt
            && self.played.have_you_won()
            && self.counts
        {
            writeln!(self.out, "stars: {} of {MAX_STARS}", attempt.stars())?;
        }
        let standing = self.store.standing();
        if let Some(wins) = standing.climb.run(level) {
            writeln!(
                self.out,
                "note: This level needs {RUN} wins in a row, and you have {wins}."
            )?;
        } else if level.is_finale {
            writeln!(self.out, "note: You have passed this level.")?;
        }
        writeln!(
            self.out,
            "next: nimsum ladder {}",
            standing.next_level().number
        )
    }

    fn show(&mut self) -> io::Result<()> {
        for line in
            narration::of_position(self.played.game().now(), self.played.conditions().reveal)
        {
            writeln!(self.out, "{line}")?;
        }
        Ok(())
    }

    /// Prints the prompt, and returns the answer as [`next_line`] does.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        writeln!(self.out, "{prompt}")?;
        self.out.flush()?;
        let asked_at = uptime();
        let answer = next_line(&mut self.lines);
        self.played
            .was_hidden_for(resumed_at().saturating_sub(asked_at));
        self.played.count_time(uptime());
        answer
    }

    fn ask_who_starts(&mut self) -> io::Result<ControlFlow<()>> {
        let prompt = match self.played.rival().has_you() {
            true => "who starts? (me or computer)".into(),
            false => format!(
                "{}, who starts? (me or other)",
                self.name(self.played.chooser())
            ),
        };
        let answer = self.ask(&prompt)?;
        match answer.map(|answer| answer.to_lowercase()).as_deref() {
            None => return Ok(Break(())),
            Some("me" | "m" | "i" | "1") => self.played.choose_side(Player::First),
            Some("computer" | "c" | "other" | "o" | "2") => self.played.choose_side(Player::Second),
            Some(_) => {}
        }
        Ok(Continue(()))
    }

    /// Reads one line, and does what it says.
    fn ask_for_move(&mut self) -> io::Result<ControlFlow<()>> {
        let prompt = if self.played.rival().has_you() {
            "your move?".into()
        } else {
            format!("{}, your move?", self.name(self.played.to_move()))
        };
        let Some(line) = self.ask(&prompt)? else {
            return Ok(Break(()));
        };
        match line.to_lowercase().as_str() {
            "help" | "?" => writeln!(self.out, "{}", help(&self.played))?,
            "hint" | "t" | "undo" | "u" | "redo" | "retry" | "r"
                if self.played.contest().is_on() =>
            {
                writeln!(self.out, "note: A match has no hints and no undo.")?
            }
            "resign" if self.played.contest().is_on() => self.played.give_up(Forfeit::Resigned),
            "ideas" => writeln!(self.out, "{}", narration::ideas())?,
            "hint" | "t" => {
                self.played.ask_for_hint();
                // The hint is saved before it is shown, so that nobody can have it for nothing.
                self.save()?;
                let hint = explain::hint(self.played.game().now(), self.played.hints());
                let hint = self.played.method().map_or(hint, String::from);
                writeln!(self.out, "hint: {hint}")?;
            }
            "undo" | "u" => self.rewind(Rewind::Undo)?,
            "redo" => self.rewind(Rewind::Redo)?,
            "retry" | "r" => self.rewind(Rewind::Retry)?,
            _ => match read_move(&line, self.played.position()) {
                Ok(made) => return self.make(made),
                Err(reason) => writeln!(self.out, "illegal: {reason}")?,
            },
        }
        Ok(Continue(()))
    }

    fn rewind(&mut self, rewind: Rewind) -> io::Result<()> {
        self.played.rewind(rewind);
        self.show()
    }
}

fn help(played: &Match) -> String {
    let others = match played.contest().is_on() {
        true => "resign, help or quit",
        false => "hint, undo, redo, retry, help or quit",
    };
    let moves = how_to_move(played.position(), |_| true);
    format!("{moves}You can also type {others}.")
}
