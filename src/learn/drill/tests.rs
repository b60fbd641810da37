//! Questions, their answers and their grades, in every base.

use std::cmp::Ordering;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;

fn pair(a: u64, b: u64, base: Base) -> Problem {
    Problem::new(Question::Xor([a, b])).in_base(base)
}

fn base() -> impl Strategy<Value = Base> {
    prop::sample::select(vec![Base::Dec, Base::Bin, Base::Hex])
}

/// The duel by minimax: how the final score of the player to move compares with the other's.
fn duel_by_search(left: &[u64], mine: u64, theirs: u64) -> Ordering {
    let results = (0..left.len()).map(|taken| {
        let rest = [&left[..taken], &left[taken + 1..]].concat();
        duel_by_search(&rest, theirs, mine ^ left[taken]).reverse()
    });
    results.max().unwrap_or(mine.cmp(&theirs))
}

#[test]
fn known_duels() {
    assert_eq!(Duel::solve(&[1, 2, 2]).result, DuelResult::Win);
    assert_eq!(Duel::solve(&[2, 2, 3]).result, DuelResult::Lose);
    assert_eq!(Duel::solve(&[0, 0, 0, 2, 2]).result, DuelResult::Draw);
}

#[test]
fn mistakes_are_named_and_the_wrong_bits_shown() {
    for (typed, words) in [
        ("18", "You added"),
        ("14", "You used OR"),
        ("4", "You used AND"),
        ("6", "You subtracted"),
        ("1010", "right in binary"),
    ] {
        let feedback = pair(12, 6, Base::Dec).grade(typed).unwrap();
        assert!(
            !feedback.is_right() && feedback.reason.contains(words),
            "{feedback:?}"
        );
        let columns = feedback.working.unwrap();
        assert_eq!(
            (columns.rows, columns.total, columns.given),
            (vec![12, 6], 10, typed.parse().ok())
        );
    }
}

#[test]
fn a_leading_zero_means_binary() {
    assert!(pair(8, 10, Base::Dec).grade("0010").unwrap().is_right());
}

#[test]
fn any_winning_move_is_right_and_no_other() {
    let grades = ["1 9", "2 7", "3 -> 1", "1 8"].map(|typed| {
        Problem::new(Question::nim_move(&[13, 12, 8]))
            .grade(typed)
            .unwrap()
            .is_right()
    });
    assert_eq!(grades, [true, true, true, false]);
}

#[test]
fn half_of_the_verdicts_are_losses() {
    let mut rng = SeededRng::seed_from_u64(3);
    let losses = (0..1_000)
        .filter(|_| Problem::random(Kind::Verdict, 5, Base::Dec, &mut rng).answer() == "lose")
        .count();
    assert!((450..550).contains(&losses), "{losses}");
}

#[test]
fn a_number_is_read_in_the_base_of_its_question() {
    let bytes = pair(0xB3, 0x65, Base::Hex);
    assert_eq!(bytes.to_string(), "0xB3 xor 0x65");
    for typed in ["d6", "D6", "0xD6", "00d6"] {
        assert!(bytes.grade(typed).unwrap().is_right(), "{typed}");
    }
    assert!(pair(0x10, 0x1B, Base::Hex).grade("0b").unwrap().is_right());
    let bits = pair(0xB3, 0x15, Base::Bin);
    assert_eq!(bits.to_string(), "0b10110011 xor 0b00010101");
    assert_eq!(bits.stacked_subject(), "  1011 0011\n^ 0001 0101");
    assert!(bits.grade("1010 0110").unwrap().is_right());

    let piles = Problem::new(Question::nim_move(&[0x1A, 0x03, 0x09])).in_base(Base::Hex);
    assert_eq!(piles.key(), "take 0x10 from pile 1");
    for typed in ["1 10", "1,0x10", "1->a", "take 10 from pile 1"] {
        assert!(piles.grade(typed).unwrap().is_right(), "{typed}");
    }
    assert!(!piles.grade("1 16").unwrap().is_right());
}

#[test]
fn a_number_in_the_wrong_base_is_wrong_only_where_there_is_no_second_try() {
    for (problem, typed, used) in [
        (pair(12, 6, Base::Dec), "1010", "binary"),
        (pair(12, 6, Base::Dec), "1011", "binary"),
        (pair(12, 6, Base::Bin), "10", "decimal"),
        (pair(9, 11, Base::Dec), "10", "binary"),
        (pair(12, 6, Base::Hex), "10", "decimal"),
        (pair(12, 6, Base::Hex), "0b1010", "binary"),
        (Problem::new(Question::FromBinary(6)), "110", "binary"),
        (Problem::new(Question::ToBinary(10)), "10", "decimal"),
    ] {
        let complaint = problem.grade_kindly(typed).unwrap_err();
        assert!(complaint.contains(&format!("like {used}")), "{complaint}");
        assert!(!problem.grade(typed).unwrap().is_right());
    }
    for (a, b, typed) in [(12, 6, "11"), (100, 7, "101"), (4, 6, "10"), (9, 10, "11")] {
        assert!(
            !pair(a, b, Base::Dec)
                .grade_kindly(typed)
                .unwrap()
                .is_right()
        );
    }
}

#[test]
fn each_method_is_named_for_its_own_example() {
    for (numbers, method, working) in [
        (
            vec![9, 5, 9],
            Method::Cancel,
            "the two 9s cancel, which leaves 5",
        ),
        (vec![8, 5], Method::Add, "8 + 5 = 13"),
        (vec![13, 5], Method::Subtract, "13 - 5 = 8"),
        (
            vec![10, 1],
            Method::Step,
            "10 is even, so it steps up to 11",
        ),
        (vec![15, 6], Method::Complement, "15 - 6 = 9"),
        (vec![5, 6], Method::Triples, "3, 5 and 6"),
        (vec![11, 14], Method::LargestFirst, "leaves 3 xor 6 = 5"),
        (vec![7, 9], Method::LargestFirst, "8 + 6 = 14"),
        (
            vec![9, 5, 6],
            Method::RunningTotal,
            "9 xor 5 = 12, then 12 xor 6 = 10",
        ),
    ] {
        let tip = Problem::new(Question::Sum(numbers)).tip().unwrap();
        assert_eq!(tip.method, method);
        assert!(tip.working.contains(working), "{tip}");
    }
    let tip = pair(179, 101, Base::Dec).tip().unwrap();
    assert!(
        tip.working.ends_with("3 xor 5 = 6, and 208 + 6 = 214"),
        "{tip}"
    );
    let tip = pair(0xB3, 0x65, Base::Hex).tip().unwrap();
    assert_eq!(tip.working, "B xor 6 = D and 3 xor 5 = 6, so 0xD6");
}

/// Checks each "a + b = c", "a - b = c" and "a xor b = c" of a working, and its last number.
fn assert_works_out(working: &str, answer: u64) {
    let words = Vec::from_iter(working.split([' ', ',']).filter(|word| !word.is_empty()));
    for run in words.windows(5) {
        if let [Ok(a), _, Ok(b), _, Ok(c)] =
            Vec::from_iter(run.iter().map(|it| it.parse::<u64>()))[..]
        {
            match (run[1], run[3]) {
                ("+", "=") => assert_eq!(a + b, c, "{working}"),
                ("-", "=") => assert_eq!(a - b, c, "{working}"),
                ("xor", "=") => assert_eq!(a ^ b, c, "{working}"),
                _ => {}
            }
        }
    }
    assert_eq!(words.last().unwrap().parse(), Ok(answer), "{working}");
}

#[test]
fn every_working_is_true_and_ends_on_the_answer() {
    for a in 0..256 {
        for b in 0..256 {
            assert_works_out(&pair(a, b, Base::Dec).tip().unwrap().working, a ^ b);
        }
    }
    let mut rng = SeededRng::seed_from_u64(1);
    for _ in 0..2_000 {
        let sum = Problem::random(Kind::Sum, 3, Base::Dec, &mut rng);
        assert_works_out(&sum.tip().unwrap().working, sum.answer().parse().unwrap());
    }
}

proptest! {
    #![proptest_config(crate::seeded(2_000))]

    #[test]
    fn a_sprint_takes_a_right_answer_at_its_last_key_and_no_sooner(
        seed: u64,
        bits in BITS,
        base in base(),
    ) {
        let sprint = Sprint { bits, base, ..Sprint::default() };
        let problem = sprint.deal(None, &mut SeededRng::seed_from_u64(seed));
        let spellings = match (problem.wanted_number(), &problem.question) {
            (Some((number, base)), _) => vec![base.digits(number), problem.answer()],
            (None, Question::Move(position)) => {
                let takes = problem.winning_moves().into_iter();
                takes.map(|it| format!("{} {}", it.pile + 1, base.digits(position.taken_by(&it)))).collect()
            }
            (None, _) => vec![problem.answer()[..1].into()],
        };
        for typed in spellings {
            let taken_at = (0..=typed.len()).find(|&end| problem.is_answered_by(&typed[..end]));
            prop_assert_eq!(taken_at, Some(typed.len()), "{}: {}", problem, typed);
            prop_assert!(problem.grade_kindly(&typed).unwrap().is_right());
        }
    }

    #[test]
    fn every_question_has_an_answer_that_is_accepted(
        seed: u64,
        bits in BITS,
        base in base(),
        noise in ".{0,6}",
    ) {
        let rng = &mut SeededRng::seed_from_u64(seed);
        let question = Problem::random(Kind::Mix, bits, base, rng);
        prop_assert!(question.question.is_sound());
        prop_assert!(question.grade_kindly(&question.answer()).unwrap().is_right(), "{}", question);
        prop_assert!(question.grade(&(noise + "!")).is_err());
        if let Question::Duel(list) = &question.question {
            let expected = match duel_by_search(list, 0, 0) {
                Ordering::Less => "lose",
                Ordering::Equal => "draw",
                Ordering::Greater => "win",
            };
            prop_assert_eq!(question.answer(), expected);
        }
    }
}

#[test]
fn a_quiz_asks_nothing_twice_and_never_a_question_and_its_inverse() {
    for seed in 0..50 {
        for kind in [Kind::Xor, Kind::Verdict, Kind::Mix] {
            let problems = Problem::distinct(kind, 3, 10, &mut SeededRng::seed_from_u64(seed));
            assert_eq!(problems.len(), 10, "{kind:?}");
            for (index, problem) in problems.iter().enumerate() {
                for earlier in &problems[..index] {
                    assert_ne!(earlier.to_string(), problem.to_string());
                    if let (Question::Xor([a, b]), Question::Xor(pair) | Question::Missing(pair)) =
                        (&earlier.question, &problem.question)
                    {
                        let fact = [*a, *b, a ^ b];
                        let is_the_same_fact = pair.iter().all(|number| fact.contains(number));
                        assert!(
                            !is_the_same_fact || pair[0] == pair[1],
                            "{earlier}, {problem}"
                        );
                    }
                }
            }
        }
    }
}
