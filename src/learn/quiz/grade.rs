//! Puts a problem as an exercise, grades a typed answer, and says what went wrong.

use super::view::BinaryWorking;
use super::{Exercise, Feedback, Form, Grade, Help, Manner, Problem, Prompt, Reply, View};
use crate::ai::explain;
use crate::ai::{Outcome, SolvedGame, mex};
use crate::game::{Player, read_move, written_move};
use crate::learn::drill::{BITS, Base, Duel, DuelResult, Kind, Question, xor};
use crate::play::Reveal;
use crate::text::{capital, join, sentence};

/// In a decimal answer, this many 0s and 1s that make too large a number were meant as binary.
const FEWEST_STRAY_BITS: usize = 3;

/// A problem, which has one try.
struct ProblemExercise {
    problem: Problem,
    manner: Manner,
    help: Help,
    /// If there is a board, a move is chosen on it and not typed.
    board: Option<SolvedGame>,
    is_answered: bool,
}

impl Exercise for ProblemExercise {
    fn prompt(&self) -> Option<Prompt> {
        let problem = Some(&self.problem).filter(|_| !self.is_answered)?;
        if let Some(board) = &self.board {
            let winning = board.now().winning_moves().next()?;
            return Some(Prompt::for_move(
                "Find a winning move.",
                Vec::new(),
                winning,
            ));
        }
        let form = Form::Typed(problem.symbols());
        let solution = Reply::Typed(problem.answer());
        Some(Prompt::new(problem.to_string(), form, Vec::new(), solution))
    }

    fn answer(&mut self, reply: Reply) -> Option<Feedback> {
        let problem = &self.problem;
        let typed = match (reply, &self.board) {
            (Reply::Move(made), Some(board)) => written_move(board.position(), &made),
            (reply, _) => reply.typed(None),
        };
        let mut feedback = match self.manner {
            Manner::Typed | Manner::OnABoard => problem
                .grade_kindly(&typed)
                .unwrap_or_else(Feedback::unread),
            Manner::Strict => problem.grade(&typed).unwrap_or_else(|complaint| {
                Feedback::wrong(format!("{complaint} The answer: {}.", problem.key()))
            }),
        };
        if feedback.grade == Grade::Wrong && problem.question.other_game().is_none() {
            feedback.advice = problem.tip().map(|tip| tip.to_string());
        }
        self.is_answered = feedback.grade != Grade::Unread;
        Some(feedback)
    }

    /// A board's working shows only once the move has been given.
    fn view(&self) -> Option<View> {
        Some(match &self.board {
            Some(board) if self.is_answered => View::board(board, Reveal::Sum, Some(Player::First)),
            Some(board) => View::board(board, self.help.reveal(), None),
            None => View::Numbers(self.problem.clone(), self.help),
        })
    }
}

impl Problem {
    pub fn exercise(&self, manner: Manner, help: Help) -> Box<dyn Exercise> {
        let has_a_board = manner == Manner::OnABoard && self.question.kind() == Kind::Move;
        Box::new(ProblemExercise {
            problem: self.clone(),
            manner,
            help,
            board: has_a_board
                .then(|| self.solved())
                .flatten()
                .map(SolvedGame::new),
            is_answered: false,
        })
    }

    /// Grades a typed answer. The error says what form an answer takes.
    pub fn grade(&self, typed: &str) -> Result<Feedback, String> {
        let typed = typed.trim().to_lowercase();
        let base = self.written_base();
        match &self.question {
            Question::ToBinary(number) => {
                Ok(self.grade_conversion(*number, Base::Bin.read(&typed)?))
            }
            Question::FromBinary(number) => Ok(self.grade_conversion(*number, base.read(&typed)?)),
            Question::Xor(_) | Question::Missing(_) | Question::Sum(_) => self.grade_xor(&typed),
            Question::Verdict(_) => self.grade_verdict(&typed),
            Question::Move(_) => self.grade_move(&typed),
            Question::Mex(values) => Ok(self.grade_mex(values, base.read(&typed)?)),
            Question::Duel(numbers) => self.grade_duel(numbers, &typed),
        }
    }

    /// Grades for someone who can try again, so a number in the wrong base is no mistake.
    pub fn grade_kindly(&self, typed: &str) -> Result<Feedback, String> {
        let feedback = self.grade(typed)?;
        match (self.wanted_number(), self.base_mistaken(typed)) {
            (Some((_, wanted)), Some(used)) if !feedback.is_right() => Err(format!(
                "That looks like {}. Type it in {}.",
                used.name(),
                wanted.name()
            )),
            _ => Ok(feedback),
        }
    }

    /// The base that a wrong number seems to be written in, if that is not the one asked for.
    fn base_mistaken(&self, typed: &str) -> Option<Base> {
        let (answer, wanted) = self.wanted_number()?;
        let typed = typed.trim().to_lowercase();
        let given = wanted.read(&typed).ok()?;
        // 10 for 4 xor 6 is right in binary, but far more likely to be their sum.
        if self.other_operation(given).is_some() {
            return None;
        }
        let is_right_in = |base: Base| base != wanted && base.read(&typed) == Ok(answer);
        // Adding is the mistake that gives the largest number.
        let largest_likely = self.question.numbers().iter().sum::<u64>();
        let largest_likely = largest_likely.max(1 << self.bits.min(*BITS.end()));
        let are_stray_bits = wanted != Base::Bin
            && typed.len() >= FEWEST_STRAY_BITS
            && Base::Bin.read(&typed).is_ok()
            && given > largest_likely;
        if is_right_in(Base::Bin) || are_stray_bits {
            Some(Base::Bin)
        } else {
            is_right_in(Base::Dec).then_some(Base::Dec)
        }
    }

    /// The numbers one above another, with their XOR.
    pub fn columns(&self, given: Option<u64>) -> BinaryWorking {
        let numbers = &*self.question.numbers();
        BinaryWorking {
            rows: numbers.to_vec(),
            total: xor(numbers),
            given,
            label_base: match self.base {
                Base::Dec | Base::Bin => Base::Dec,
                Base::Hex => Base::Hex,
            },
        }
    }

    fn grade_xor(&self, typed: &str) -> Result<Feedback, String> {
        let given = match u64::from_str_radix(typed, 2) {
            // Nobody writes a decimal number with a leading zero.
            Ok(binary) if self.base == Base::Dec && typed.starts_with('0') => binary,
            _ => self.base.read(typed)?,
        };
        let numbers = &*self.question.numbers();
        let total = xor(numbers);
        let lead = match self.question {
            Question::Missing(_) => "To find it, XOR the two numbers that you know: ",
            _ => "",
        };
        let terms = self.write_all(numbers, " xor ");
        let mut text = format!("{lead}{terms} = {}.", self.write(total));
        if let Some(mistake) = self.mistake(given) {
            text = format!("{text} {mistake}");
        }
        let working = self.columns(Some(given));
        Ok(Feedback::with_working(given == total, text, working))
    }

    fn grade_verdict(&self, typed: &str) -> Result<Feedback, String> {
        let given = if abbreviates(typed, "win") {
            Outcome::Win
        } else if abbreviates(typed, "lose") {
            Outcome::Loss
        } else {
            return Err(Form::Verdict.how_to_type().into());
        };
        let correct = self.solved().is_some_and(|it| it.outcome() == given);
        let working = self.columns(None);
        let sum = self.write(working.total);
        let answer = explain::adjective(Outcome::loss_if(working.total == 0));
        let text = format!("The XOR is {sum}, so the position is {answer}.");
        Ok(Feedback::with_working(correct, text, working))
    }

    fn grade_move(&self, typed: &str) -> Result<Feedback, String> {
        let solved = self.solved().ok_or("This question has no piles.")?;
        let typed = self.with_marked_amount(typed)?;
        let made = read_move(&typed, solved.position()).map_err(sentence)?;
        let correct = solved.wins(&made);
        if self.question.other_game().is_some() {
            let text = if correct {
                explain::move_with_reason(&solved, &made)
            } else {
                explain::ways_to_win(&solved, "")
            };
            return Ok(Feedback::right_if(correct, text));
        }
        let working = self.columns(None);
        let (before, after) = (working.rows[made.pile], made.to.number());
        let text = if correct {
            let [before, after] = [before, after].map(|number| self.write(number));
            format!("The pile goes from {before} to {after}, which makes the XOR 0.")
        } else {
            let left = self.write(working.total ^ before ^ after);
            format!("That makes the XOR {left}, not 0. To win, {}.", self.key())
        };
        Ok(Feedback::with_working(correct, text, working))
    }

    /// A move whose amount carries its base's prefix. Piles are always counted in decimal.
    fn with_marked_amount(&self, typed: &str) -> Result<String, String> {
        if self.base == Base::Dec {
            return Ok(typed.into());
        }
        let spaced = typed.replace("->", " -> ").replace(',', " ");
        let mut words = Vec::from_iter(spaced.split_whitespace().map(String::from));
        let after_take = words.iter().position(|word| word == "take");
        let place = after_take.map_or(words.len().max(2) - 1, |take| take + 1);
        if let Some(amount) = words.get_mut(place) {
            *amount = self.write(self.base.read(amount)?);
        }
        Ok(words.join(" "))
    }

    fn grade_conversion(&self, number: u64, given: u64) -> Feedback {
        let written = self.write(number);
        let text = if number.count_ones() > 1 && self.base != Base::Hex {
            let powers = join(explain::powers_of_two(number), " + ");
            format!("Binary {number:b} is {powers} = {written}.")
        } else {
            format!("Binary {number:b} is {written}.")
        };
        let working = BinaryWorking {
            rows: Vec::new(),
            ..self.columns(Some(given))
        };
        Feedback::with_working(given == number, text, working)
    }

    fn grade_mex(&self, values: &[u64], given: u64) -> Feedback {
        let (least, yours) = (self.answer(), self.write(given));
        let correct = given == mex(values.iter().copied());
        let remark = if correct {
            String::new()
        } else if values.contains(&given) {
            format!(" {yours} is in the list.")
        } else {
            format!(" {yours} is missing too, but it is not the smallest.")
        };
        Feedback::right_if(
            correct,
            format!("Counting from 0, the first missing number is {least}.{remark}"),
        )
    }

    fn grade_duel(&self, numbers: &[u64], typed: &str) -> Result<Feedback, String> {
        let given = DuelResult::ALL
            .into_iter()
            .find(|result| abbreviates(typed, &result.to_string()))
            .ok_or("Type win, lose or draw, or just w, l or d.")?;
        let Duel { result, reason } = Duel::solve(numbers);
        let text = format!("{}. {reason}.", capital(&result.to_string()));
        let working = self.columns(None);
        Ok(Feedback::with_working(given == result, text, working))
    }

    fn mistake(&self, given: u64) -> Option<&'static str> {
        let total = xor(&self.question.numbers());
        let digits = self.base.digits(given);
        if given == total {
            None
        } else if let Some(operation) = self.other_operation(given) {
            Some(operation)
        } else if self.base == Base::Dec && digits == Base::Bin.digits(total) {
            Some("Your answer is right in binary, but type it as an ordinary number.")
        } else if digits == Base::Dec.digits(total) {
            Some("Your answer is right in decimal, but write it the same way as the question.")
        } else {
            None
        }
    }

    /// Names the operation that gives the learner's number, if it is one often mistaken for XOR.
    fn other_operation(&self, given: u64) -> Option<&'static str> {
        let numbers = &*self.question.numbers();
        let sum: u64 = numbers.iter().sum();
        let or = numbers.iter().fold(0, |or, number| or | number);
        let and = numbers.iter().fold(u64::MAX, |and, number| and & number);
        if given == sum {
            Some("You added. In XOR, two 1s in the same binary column make 0.")
        } else if given == or {
            Some(
                "You used OR, which keeps every column that has a 1. XOR keeps only the \
             odd columns.",
            )
        } else if given == and && and != 0 {
            Some(
                "You used AND, which keeps the columns that are all 1s. XOR keeps the odd \
             columns.",
            )
        } else if matches!(numbers, [a, b] if given == a.abs_diff(*b)) {
            Some("You subtracted. For XOR, keep the binary columns that have an odd number of 1s.")
        } else {
            None
        }
    }
}

/// Whether `typed` is `word` or the start of it. "Loss" counts as "lose".
fn abbreviates(typed: &str, word: &str) -> bool {
    !typed.is_empty() && word.starts_with(&typed.replace("loss", "lose"))
}
