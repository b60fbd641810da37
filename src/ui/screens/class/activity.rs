//! The blocks that the console, the projector and the students all show of an activity: its board, its votes, its games and its answers.

use std::sync::Arc;

use crate::ai::Solved;
use crate::class::{
    Activity, Board, Candidate, ClassQuiz, Given, Pair, Pairs, QuestionScore, QuizQuestion, SeatId,
    StudentView, Vote, VoteStage, Whereabouts,
};
use crate::game::ruleset::Reasoning;
use crate::game::{Move, Player, Position, Size};
use crate::learn::quiz::View;
use crate::play::Reveal;
use crate::text::{capital, count, join, list, sentence, shorten};
use crate::ui::page::{
    Block, Cell, ColumnKind, Page, Person, Picture, Scene, Sides, Table, Telling, Text, Tone,
    Toned, VoteBar, board, first_that_fits, group, labelled, paragraph, picture, section,
    side_by_side, stack,
};
use crate::ui::screens::question::figure;

/// Whether a screen gives away which moves, or which players, can win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Hidden,
    Shown,
}

impl Answers {
    /// What students and projectors see at this stage of a vote.
    pub fn at(stage: VoteStage) -> Self {
        match stage {
            VoteStage::Open | VoteStage::Shown => Self::Hidden,
            VoteStage::Marked => Self::Shown,
        }
    }
}

/// A page with the activity's title.
pub fn titled_page<'a>(activity: &Activity) -> Page<'a> {
    match activity {
        Activity::Free => Page::new("Free"),
        Activity::Demonstrate(board) => Page::of_a_game("Watch · ", board.game.position()),
        Activity::Vote(vote) => Page::of_a_game("Vote · ", vote.game.position()),
        Activity::Pairs(pairs) => {
            Page::of_a_game(&format!("Round {} · ", pairs.round), pairs.start.position())
        }
        Activity::Assigned(assignment) => Page::new(assignment.subject.title()),
        Activity::Quiz(quiz) => Page::new(quiz.title()),
        Activity::Series(series) => Page::of_a_game("", series.played.position()),
    }
}

fn board_sides(shown: &Board) -> Sides<'static> {
    match shown.computer {
        Some(side) => Sides::seen_by(Person::Presenter, side.other(), Person::Computer),
        None => Sides::TWO_PLAYERS,
    }
}

pub fn board_scene(shown: &Board, reveal: Reveal) -> Scene<'_> {
    let mut scene = Scene::new(&shown.game, reveal).between(board_sides(shown));
    scene.focus.clone_from(&shown.focus);
    scene
}

/// "Player 1 to move".
pub fn turn(shown: &Board) -> String {
    let mover = board_sides(shown).person(shown.game.game().to_move());
    format!("{} to move", mover.label())
}

pub fn demonstration(shown: &Board, reveal: Reveal) -> Block<'_> {
    let scene = board_scene(shown, reveal);
    let words = |made| format!("{}?", capital(&shown.game.position().words(made)));
    let status = match scene.headline() {
        Some(headline) => headline.text(),
        None => labelled(
            &format!("{}.", turn(shown)),
            shown.focus.as_ref().map(words),
        ),
    };
    board(scene, Telling::Commentary(status))
}

/// A board with no small words under it, which the back of a room could not read.
pub fn wall_board(scene: Scene) -> Block {
    let last_move = Text::from(scene.last_move()).only_for_lines();
    group([paragraph(last_move), board(scene, Telling::Moves)])
}

/// A move in few enough words for large letters.
pub fn in_brief(made: &Move, position: &Position) -> String {
    let reasoning = position.piles()[made.pile].reasoning();
    let takes_chips = matches!(reasoning, Reasoning::Binary | Reasoning::Backward)
        && matches!(made.to, Size::One(_));
    match position.piles() {
        _ if !takes_chips => capital(&position.words(made)),
        [_] => format!("Take {}", position.taken_by(made)),
        _ => format!("Take {}, pile {}", position.taken_by(made), made.pile + 1),
    }
}

/// A student's board, for someone else to look at. `reveal` is for a game, and `student` is who plays it.
pub fn student_view<'a>(
    student_view: &'a StudentView,
    student: &'a str,
    reveal: Reveal,
) -> Block<'a> {
    let Some(View::Board { game, you, .. }) = &student_view.view else {
        return student_view.view.as_ref().map(figure).into();
    };
    let mut scene = Scene::new(game, reveal);
    scene.focus = student_view.focus.clone();
    if let Some(you) = you {
        scene = scene.between(Sides::seen_by(
            Person::Named(student),
            *you,
            Person::Named("Their opponent"),
        ));
    }
    board(scene, Telling::News)
}

pub fn vote_scene(vote: &Vote, reveal: Reveal) -> Scene<'_> {
    let sides = match &vote.board {
        Some(board) => board_sides(board),
        None => Sides::seen_by(Person::Class, Player::First, Person::Computer),
    };
    Scene::new(&vote.game, reveal).between(sides)
}

/// Why no vote can be cast: the game has a winner, or voting is closed. Empty while a vote is open.
pub fn vote_result(vote: &Vote) -> Text {
    match (vote_scene(vote, Reveal::None).headline(), vote.stage) {
        (Some(winner), _) => winner.text(),
        (None, VoteStage::Open) => Text::default(),
        (None, VoteStage::Shown | VoteStage::Marked) => "Voting is closed.".into(),
    }
}

const MAX_MOVES_LISTED: usize = 3;

pub fn winning_moves(solved: &Solved) -> Text {
    let listed = solved.winning_moves().take(MAX_MOVES_LISTED);
    let words = list(listed.map(|made| solved.position().words(&made)), "or");
    let has_more = solved.winning_moves().nth(MAX_MOVES_LISTED).is_some();
    if words.is_empty() {
        return "No move wins against best play.".strong();
    }
    let more = has_more.then_some(" Other moves win too.");
    format!("To win: {words}.{}", more.unwrap_or_default()).good()
}

/// No window has room for more rows of large letters.
const MAX_LARGE_ROWS: usize = 8;

/// A vote's board with a bar chart of its votes. Every move that got a vote has its row.
pub struct VoteTally<'a> {
    pub vote: &'a Vote,
    pub answers: Answers,
    /// The vote's board.
    pub scene: Scene<'a>,
}

impl<'a> VoteTally<'a> {
    pub fn small(&self, pointed: Option<Move>) -> Block<'a> {
        let tally = self.vote.tally();
        let pointed = tally
            .iter()
            .position(|it| Some(&it.made) == pointed.as_ref());
        let votes = self.table(&tally, 0).pointing_at(pointed);
        self.under(board(self.scene.clone(), Telling::News), votes.into())
    }

    /// The board and the chart, with as many rows in large letters as there is room for, the most
    /// popular first.
    pub fn large(&self) -> Block<'a> {
        let tally = self.vote.tally();
        // Moves that are tied have letters of the same size.
        let splits_no_tie = |&large: &usize| {
            large == 0
                || tally
                    .get(large)
                    .is_none_or(|next| next.votes != tally[large - 1].votes)
        };
        let with_large = |large: usize| {
            let bars = tally[..large].iter().map(|it| self.bar(it, &tally));
            group([
                picture(Picture::Votes(bars.collect())),
                self.table(&tally, large).into(),
            ])
        };
        let counts = (0..=tally.len().min(MAX_LARGE_ROWS))
            .rev()
            .filter(splits_no_tie);
        let board = || wall_board(self.scene.clone());
        let under = self.under(board(), first_that_fits(counts.map(with_large)));
        if tally.is_empty() || tally.len() > MAX_LARGE_ROWS {
            return under;
        }
        let chart = stack([section(self.title(), with_large(tally.len()))]);
        first_that_fits([side_by_side([board(), chart]), under])
    }

    /// The board over the votes. The board is dropped if there is no room for both.
    fn under(&self, board: Block<'a>, votes: Block<'a>) -> Block<'a> {
        if !self.vote.has_votes() {
            return board;
        }
        group([board.decoration(), section(self.title(), votes)])
    }

    fn title(&self) -> &'static str {
        if self.vote.is_repeated() {
            "Votes, the second time"
        } else {
            "Votes"
        }
    }

    fn tone(&self, candidate: &Candidate) -> Tone {
        match self.answers {
            Answers::Shown if self.vote.game.now().wins(&candidate.made) => Tone::Good,
            Answers::Shown => Tone::Muted,
            Answers::Hidden => Tone::Accent,
        }
    }

    fn bar(&self, candidate: &Candidate, tally: &[Candidate]) -> VoteBar {
        VoteBar {
            label: in_brief(&candidate.made, self.vote.game.position()),
            votes: candidate.votes,
            before: candidate.before,
            // The leader is first in the tally.
            share: candidate.votes as f64 / tally[0].votes.max(1) as f64,
            tone: self.tone(candidate),
        }
    }

    /// A table of the tally, without its first `skipped` rows.
    fn table(&self, tally: &[Candidate], skipped: usize) -> Table<'a> {
        use ColumnKind::{Meter, Number, Words};
        let mut table = Table::data([
            Words.into(),
            Number.into(),
            Number.into(),
            Words.into(),
            Words.optional(),
            Meter.optional(),
        ]);
        for candidate in &tally[skipped..] {
            let VoteBar {
                votes,
                before,
                share,
                tone,
                ..
            } = self.bar(candidate, tally);
            let is_best = tone == Tone::Good;
            let now = if before.is_some() { " now" } else { "" };
            table.add([
                capital(&self.vote.game.position().words(&candidate.made)).into(),
                before
                    .map(|before| {
                        format!("{before} →")
                            .muted()
                            .told_as(format!("{} before", count(before, "vote")))
                    })
                    .into(),
                votes.toned(tone).told_as(count(votes, "vote") + now).into(),
                Cell::from(is_best.then(|| "✓".good().only_on_screen())),
                Cell::from(is_best.then(|| "best".good())),
                Cell::Meter(share, tone),
            ]);
        }
        table
    }
}

/// The width of the column for a game's state, which is fixed so that moves shift nothing.
const STATE_WIDTH: u16 = 30;

/// How many games are decided, such as "3 of 15".
pub fn games_finished(pairs: &Pairs) -> String {
    let decided = pairs.games.iter().filter(|pair| pair.is_decided);
    format!("{} of {}", decided.count(), pairs.games.len())
}

pub fn games_table(games: &[Arc<Pair>], answers: Answers) -> Table<'static> {
    use ColumnKind::{Changing, Key, Name, Words};
    let mut table = Table::data([
        Name.into(),
        Key.into(),
        Name.into(),
        Changing(STATE_WIDTH).optional(),
        Words.optional(),
    ]);
    for pair in games {
        // A win for one student is a loss for another, so it is neither green nor red.
        let name = |side: Player| match (pair.name(side), pair.first_winner()) {
            (name, Some(winner)) if winner == name => format!("✓{name}").accent(),
            (name, Some(_)) => name.muted(),
            (name, None) => name.strong(),
        };
        let favourite = (answers == Answers::Shown && !pair.is_decided)
            .then(|| pair.name(pair.played.game().favourite()));
        table.add([
            name(Player::First),
            "v".muted(),
            name(Player::Second),
            pair_state(pair).toned(if pair.is_decided {
                Tone::Accent
            } else {
                Tone::Plain
            }),
            favourite
                .map(|name| format!("{name} can win").muted())
                .into(),
        ]);
    }
    table
}

pub fn standings_table(pairs: &Pairs) -> Table<'static> {
    let mut table = Table::data([ColumnKind::Number, ColumnKind::Name, ColumnKind::Words]);
    for (place, entrant) in pairs.standings() {
        let tone = if place == 1 && entrant.points > 0 {
            Tone::Star
        } else {
            Tone::Strong
        };
        table.add([
            format!("{place}.").muted(),
            entrant.name.toned(tone),
            count(entrant.points, "point").into(),
        ]);
    }
    table
}

/// Who won, or whose move it is.
pub fn pair_state(pair: &Pair) -> String {
    match pair.first_winner() {
        Some(winner) if pair.played.position().is_over() && pair.had_stand_in() => {
            format!("{winner} won; the computer stood in")
        }
        Some(winner) if pair.played.position().is_over() => format!("{winner} won"),
        Some(winner) => format!("{winner} won; now in a rematch"),
        None => format!(
            "move {}: {} to play",
            pair.played.moves_made() + 1,
            mover_name(pair)
        ),
    }
}

/// The name of the player to move, and whether they are away.
pub fn mover_name(pair: &Pair) -> String {
    let side = pair.to_move();
    match pair.whereabouts(side) {
        Whereabouts::Here => pair.name(side).into(),
        Whereabouts::Dropped | Whereabouts::NotBackYet => format!("{} (away)", pair.name(side)),
    }
}

/// A brief question's answer is cut to this many characters.
const LONGEST_ANSWER: usize = 18;
/// A teacher's own question is cut to this many characters where the whole will not fit.
const BRIEF_QUESTION: usize = 26;

/// An empty table whose rows are a bar, a count and words.
fn counts_table() -> Table<'static> {
    use ColumnKind::{Meter, Number, Words};
    Table::data([Meter.optional(), Number.into(), Words.into()])
}

pub fn missed_title(quiz: &ClassQuiz) -> &'static str {
    let rows = quiz.most_missed();
    if rows.iter().any(|row| row.score.missed() > 0) {
        "Hardest first"
    } else if rows.iter().any(|row| row.score.answered > 0) {
        "No wrong answers"
    } else {
        "No answers"
    }
}

/// The quiz's questions, with the most missed first. The row at `pointed` is marked.
pub fn most_missed(quiz: &ClassQuiz, pointed: Option<usize>) -> Block<'static> {
    let table = |(has_totals, is_brief): (bool, bool)| {
        let mut table = counts_table().pointing_at(pointed);
        for row in quiz.most_missed() {
            let (question, score) = (row.question, row.score);
            let count = match score.answered {
                0 if has_totals => "no answers".into(),
                0 => "-".into(),
                answered if has_totals => format!("{} of {answered} wrong", score.missed()),
                _ => format!("{} wrong", score.missed()),
            };
            let share = score.missed() as f64 / score.answered.max(1) as f64;
            let tone = if score.missed() == 0 {
                Tone::Muted
            } else {
                Tone::Bad
            };
            table.add([
                Cell::Meter(share, Tone::Bad),
                count.toned(tone).into(),
                with_answer(question, is_brief).into(),
            ]);
        }
        table.into()
    };
    first_that_fits([(true, false), (false, false), (false, true)].map(table))
}

/// How many students gave each answer to one question.
pub fn answer_counts(row: &QuestionScore) -> Block<'static> {
    let mut table = counts_table();
    for (Given { typed, correct }, count) in row.counts() {
        let (mark, tone) = if correct {
            ("✓ ", Tone::Good)
        } else {
            ("✗ ", Tone::Bad)
        };
        table.add([
            Cell::Meter(count as f64 / row.score.answered.max(1) as f64, tone),
            count.plain().into(),
            (mark.toned(tone) + typed).into(),
        ]);
    }
    table.into()
}

/// Each question with its answer, and what the student said. A long list turns pages.
pub fn own_marks(quiz: &ClassQuiz, seat: SeatId) -> Block<'static> {
    let mut table = Table::data([ColumnKind::Words, ColumnKind::Words]);
    for (index, question) in quiz.questions.iter().enumerate() {
        let given = quiz.answers_of(seat).get(index);
        let mark = match given {
            Some(given) if given.correct => "✓".good().told_as("Right."),
            Some(_) => "✗".bad().told_as("Wrong."),
            None => "·".muted().told_as("Not answered."),
        };
        let said = given.map(|given| format!("you said {}", question.in_words(&given.typed)));
        let sentences = [
            question.to_string(),
            format!("the answer is {}", question.answer()),
        ];
        let told = join(sentences.into_iter().chain(said.clone()).map(sentence), " ");
        // The remark follows the answer, since a column of its own could be a few letters wide.
        let remark = format!(" ({})", said.as_deref().unwrap_or("no answer")).muted();
        table.add([
            mark + format!(" {told}").plain().only_for_lines(),
            (with_answer(question, false) + remark).only_on_screen(),
        ]);
    }
    table.into()
}

fn with_answer(question: &QuizQuestion, is_brief: bool) -> Text {
    let (words, answer) = match question {
        _ if !is_brief => (question.to_string(), question.answer()),
        QuizQuestion::Drill(problem) => (problem.subject(), problem.answer()),
        QuizQuestion::Own(own) => (
            own.in_brief(BRIEF_QUESTION),
            shorten(&own.answer(), LONGEST_ANSWER),
        ),
    };
    words.plain() + " → ".muted().told_as(" The answer: ") + answer.good()
}
