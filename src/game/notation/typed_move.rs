//! Reads and writes a typed move: `2 3` takes 3 from pile 2, and `2 -> 3 4` says what it becomes.

use thiserror::Error;

use crate::game::moves::NONE;
use crate::game::ruleset::Typed;
use crate::game::scan::{read_number, take_while};
use crate::game::{Game, IllegalMove, MOVES_CONSIDERED, Move, Pile, Position, Rule, Shape, Size};
use crate::text::quote;

const PUNCTUATION: &str = ",;:()[]{}";
/// This verb is understood before an amount of chips or pins, whatever the game calls its move.
const TAKE: &str = "take";
const PILE_LABELS: [&str; 2] = ["pile", "from"];

#[derive(Debug, Clone, PartialEq, Eq, Error)]
pub enum MoveError {
    #[error(
        "{typed} is not a move; type a pile and {wanted}, as in '2 3', \
         or what a pile becomes, as in '2 -> 3 4'"
    )]
    Syntax { typed: String, wanted: &'static str },
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A number or a name as it was typed, classed by the label before it.
#[derive(Clone, Copy)]
enum Labelled<'t> {
    Bare(&'t str),
    Pile(&'t str),
    /// Holds the choice and then its label, which must suit the pile's game.
    Choice(&'t str, &'t str),
}

/// What a typed move says about its pile.
enum Change<'t> {
    Becomes(Vec<&'t str>),
    Shorthand(&'t str, Option<&'t str>),
}

/// The legal move that `text` names.
pub fn read_move(text: &str, position: &Position) -> Result<Move, MoveError> {
    let syntax = || MoveError::Syntax {
        typed: quote(text.trim()),
        wanted: match position.only_rule().map(Rule::shape) {
            Some(Shape::Set(members)) => members.noun,
            Some(Shape::Places(places)) => places.noun,
            _ => "an amount",
        },
    };
    let text = text.replace('→', "->");
    let (number, change) = parse(&text, position).ok_or_else(syntax)?;
    let number = read_number(number).map_err(|_| syntax())?;
    // A lone list's own numbers are what a player sees as its piles or steps.
    if let (Some(list), Change::Shorthand(amount, _)) = (lone_list(position), &change)
        && !position.is_over()
    {
        let length = list.state().len();
        if !(1..=length as u64).contains(&number) {
            let reason = format!("the first number must be from 1 to {length}");
            return Err(IllegalMove::Forbidden(reason).into());
        }
        let amount = read_number(amount).map_err(|_| syntax())?;
        let ruleset = list.rule().ruleset();
        let left = ruleset.typed_on_track(list.state(), number as usize - 1, amount)?;
        return Ok(position.resolve(&Move::new(0, left))?);
    }
    let index = index_of(number, position)?;
    let pile = &position.piles()[index];
    let shape = pile.rule().shape();
    let number_of = |word: &str| match shape.names() {
        None => read_number(word).map_err(|_| syntax()),
        Some(names) => names.take(&mut { word }).ok_or_else(|| {
            IllegalMove::Forbidden(format!("there is no vertex {}", quote(word))).into()
        }),
    };
    let left = match change {
        Change::Becomes(words) => {
            let spelled = pile.rule().ruleset().read_word(&words.concat());
            let numbers = spelled.map_or_else(|| words.into_iter().map(number_of).collect(), Ok);
            shape.read_option(&numbers?)?
        }
        Change::Shorthand(choice, word) => {
            let left = pile
                .rule()
                .ruleset()
                .shorthand(pile.state(), number_of(choice)?)?;
            if word.is_some_and(|word| !is_word_for_choice(word, pile)) {
                return Err(syntax());
            }
            left
        }
    };
    Ok(position.resolve(&Move::new(index, left))?)
}

/// The only pile, if it is a list. A move in it can be typed as a track and a choice.
fn lone_list(position: &Position) -> Option<&Pile> {
    match position.piles() {
        [pile] if pile.rule().shape().is_a_list() => Some(pile),
        _ => None,
    }
}

fn arrow_form(rule: &Rule, legal: &Move) -> String {
    format!("{} -> {}", legal.pile + 1, rule.shape().written(&legal.to))
}

/// A legal move, in the form that [`read_move`] reads back whatever the rule.
pub fn written_move(position: &Position, legal: &Move) -> String {
    arrow_form(position.piles()[legal.pile].rule(), legal)
}

/// Each of a game's moves, in the form of [`written_move`].
pub fn written_moves(game: &Game) -> Vec<String> {
    let piles = game.start().piles();
    let turns = game.turns().iter();
    turns
        .map(|turn| arrow_form(piles[turn.place.origin].rule(), &turn.made))
        .collect()
}

/// The pile's number, and what happens to it.
fn parse<'t>(text: &'t str, position: &Position) -> Option<(&'t str, Change<'t>)> {
    use Labelled::{Bare, Choice, Pile};

    if let Some((left, right)) = text.split_once("->") {
        let [Pile(pile) | Bare(pile)] = labelled(left, position)[..] else {
            return None;
        };
        let mut result = words(right, position);
        match result[..] {
            [] => return None,
            [only] if only.eq_ignore_ascii_case(NONE) => result.clear(),
            _ => {}
        }
        return Some((pile, Change::Becomes(result)));
    }
    let is_alone = position.piles().len() == 1;
    // A lone pile of several numbers may be given as it is shown, in brackets.
    let is_a_tuple = matches!(position.piles()[0].rule().shape(), Shape::Tuple(_));
    if is_alone && is_a_tuple && text.trim_start().starts_with('(') {
        return Some(("1", Change::Becomes(words(text, position))));
    }
    let (pile, choice) = match labelled(text, position)[..] {
        [Pile(pile) | Bare(pile), choice @ (Choice(..) | Bare(_))] | [choice, Pile(pile)] => {
            (pile, choice)
        }
        [choice] if is_alone && lone_list(position).is_none() => ("1", choice),
        _ => return None,
    };
    match choice {
        Bare(choice) => Some((pile, Change::Shorthand(choice, None))),
        Choice(choice, word) => Some((pile, Change::Shorthand(choice, Some(word)))),
        Pile(_) => None,
    }
}

/// A vertex's name is one word, even with spaces in it or quotes around it.
fn words<'t>(text: &'t str, position: &Position) -> Vec<&'t str> {
    let is_gap = |c: char| c.is_whitespace() || PUNCTUATION.contains(c);
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_gap);
    while !rest.is_empty() {
        let start = rest;
        let mut all_names = position
            .piles()
            .iter()
            .filter_map(|pile| pile.rule().shape().names());
        if !all_names.any(|names| names.take(&mut rest).is_some()) {
            take_while(&mut rest, |c| !is_gap(c));
        }
        words.push(&start[..start.len() - rest.len()]);
        rest = rest.trim_start_matches(is_gap);
    }
    words
}

fn labelled<'t>(text: &'t str, position: &Position) -> Vec<Labelled<'t>> {
    let is_one_of =
        |word: &str, known: &[&str]| known.iter().any(|one| one.eq_ignore_ascii_case(word));
    let is_label = |word: &str| {
        let mut piles = position.piles().iter();
        is_one_of(word, &PILE_LABELS)
            || is_one_of(word, &[TAKE])
            || piles.any(|pile| is_word_for_choice(word, pile))
    };
    let mut labelled = Vec::new();
    let mut label = None;
    for word in words(text, position) {
        if is_label(word) {
            label = Some(word);
            continue;
        }
        labelled.push(match label.take() {
            None => Labelled::Bare(word),
            Some(label) if is_one_of(label, &PILE_LABELS) => Labelled::Pile(word),
            Some(label) => Labelled::Choice(word, label),
        });
    }
    labelled
}

fn is_word_for_choice(word: &str, pile: &Pile) -> bool {
    let controls = pile.rule().ruleset().controls();
    word.eq_ignore_ascii_case(controls.verb)
        || matches!(controls.choice, [noun] if word.eq_ignore_ascii_case(noun))
}

fn index_of(pile: u64, position: &Position) -> Result<usize, IllegalMove> {
    let count = position.piles().len();
    match usize::try_from(pile) {
        Ok(pile) if (1..=count).contains(&pile) => Ok(pile - 1),
        _ => Err(IllegalMove::NoSuchPile(count)),
    }
}

/// A sentence for each rule, with an example of a legal move: one that `suits`, if there is one.
/// Each sentence ends with a space.
pub fn how_to_move(position: &Position, suits: impl Fn(&Move) -> bool) -> String {
    let mut text = String::new();
    let mut rules_shown: Vec<&Rule> = Vec::new();
    for (index, pile) in position.piles().iter().enumerate() {
        if rules_shown.contains(&pile.rule()) {
            continue;
        }
        // The example is the second suitable move, or the only one.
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

pub fn typed_move(position: &Position, legal: &Move) -> String {
    let tracks = lone_list(position).map(|list| list.rule().ruleset().tracks(list.state()));
    for (number, track) in (1..).zip(tracks.unwrap_or_default()) {
        if let Some(choice) = track.iter().find(|choice| choice.leaves == legal.to) {
            return format!("{number} {}", choice.number);
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn a_lone_lists_piles_or_steps_are_typed_by_their_numbers() {
        for (position, typed, words) in [
            ("moore:2 3 5 6", "take 1 from pile 2", "take 1 from pile 2"),
            ("staircase 2 1 3", "3 2", "move 2 chips down from step 3"),
            (
                "wythoff 9 6",
                "(7,4)",
                "move the queen diagonally 2 squares",
            ),
        ] {
            let position = position.parse().unwrap();
            assert_eq!(position_words(typed, &position), Ok(words.into()));
            assert!(position_words("2", &position).is_err());
        }
    }

    fn position_words(typed: &str, position: &Position) -> Result<String, MoveError> {
        read_move(typed, position).map(|made| position.words(&made))
    }

    #[test]
    fn a_count_becomes_one_number_or_two() {
        for (typed, cause) in [
            ("1 -> 1 2 3", "at most two rows"),
            ("1 -> none", "a number, or"),
        ] {
            let error = read_move(typed, &"kayles 7".parse().unwrap()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn words_say_which_number_is_which() {
        let position = "5 5 5".parse().unwrap();
        for typed in [
            "3 2",
            "3, 2",
            "3 -> 3",
            "Take 2 from pile 3",
            "from pile 3, take 2",
            "take 2 pile 3",
            "2 from 3",
            "pile 3: 2",
        ] {
            assert_eq!(
                read_move(typed, &position),
                Ok(Move::new(2, Size::One(3))),
                "{typed}"
            );
        }
        for typed in ["take 2 3", "pile 2 pile 3", "2", "3 ->", "1 2 3"] {
            assert!(
                matches!(read_move(typed, &position), Err(MoveError::Syntax { .. })),
                "{typed}"
            );
        }
    }
}
