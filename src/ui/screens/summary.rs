//! The pages that open and close a sitting: its goal, and what it moved.

use jiff::civil::Date;

use super::daily::streak;
use super::map::step_name;
use super::question::lists;
use crate::learn::drill::Problem;
use crate::learn::quiz::Marks;
use crate::learn::train::{Fact, FactStep, Mastery, Sitting, SittingPlan, Summary, Unit};
use crate::ui::page::{
    Block, ColumnKind, MapFocus, Page, Picture, Spread, Table, Text, Tone, Toned, announcement,
    caption, first_that_fits, headline, paragraph, picture, poster, side_by_side, stack,
};

/// The day's goal, beside the map if it has facts.
pub fn goal(mastery: &Mastery, today: Date) -> Page<'_> {
    let goal = mastery.goal();
    let facts = Vec::from_iter(goal.into_iter().flat_map(|unit| mastery.facts_left(unit)));
    let is_new = mastery.count(FactStep::New) == Fact::COUNT;
    let name = "Today's goal: ".strong() + mastery.goal_name().accent();
    let goal_in_words = Text::lines([name, mastery.goal_in_words().into()]);
    let words = || {
        stack([
            paragraph(goal_in_words.clone()),
            paragraph(is_new.then_some(FOR_A_NEWCOMER)).optional(),
        ])
    };
    let place = goal.map(|unit| format!("unit {} of {}", unit.number(), Unit::COUNT));
    let page = Page::new("Train").aside(place).spread(Spread::Wide);
    if facts.is_empty() {
        let speed = mastery.move_speed_in_words(today);
        let words = Text::lines([goal_in_words, speed.into()]);
        let title = poster(mastery.goal_name(), Tone::Accent);
        return page.with(title.decoration()).with(caption(words));
    }
    let title = headline(mastery.goal_name(), Tone::Accent);
    page.with(beside_the_map(title, words, mastery, facts))
}

/// The map lights up `facts`. Where it does not fit, the words are alone.
fn beside_the_map<'a>(
    title: Block<'a>,
    words: impl Fn() -> Block<'a>,
    mastery: &'a Mastery,
    facts: Vec<Fact>,
) -> Block<'a> {
    let map = picture(Picture::FactMap(mastery, MapFocus::Facts(facts)));
    let whole = stack([title.optional(), side_by_side([words().steady(), map])]);
    first_that_fits([whole, words()])
}

const FOR_A_NEWCOMER: &str = "XOR is a way to combine two numbers, which you are about to learn. Each \
                              pair is one fact, and one cell of the map. Take your time: a fact moves up \
                              when you get it right.";

/// Adds the summary of a finished sitting to `page`.
pub fn on<'a>(page: Page<'a>, sitting: &'a Sitting, score: Marks, streak_days: usize) -> Page<'a> {
    let summary = sitting.summary();
    let lists = lists([
        (
            "Quicker",
            summary.quicker().iter().map(ToString::to_string).collect(),
        ),
        (
            "Missed",
            summary.missed().iter().map(Problem::with_answer).collect(),
        ),
    ]);
    if let SittingPlan::Drill(_) = sitting.plan {
        let right = format!("{} right", score.right);
        let tone = Tone::of_score(score.right);
        return page
            .with(announcement(right, tone, format!("{score} correct.")))
            .with(lists);
    }
    let tone = Tone::of_score(summary.gains().len());
    let words = || {
        let outlook = sitting.plan.is_training().then(|| {
            let tomorrow = "Tomorrow: ".strong() + format!("{}.", summary.tomorrow());
            Text::lines([streak(streak_days), tomorrow])
        });
        stack([
            paragraph(Text::lines(summary.progress()).or_toned(tone)),
            steps(&summary).optional(),
            paragraph(summary.after.move_speed_in_words(summary.today)).optional(),
            paragraph(outlook),
        ])
    };
    let risen = Vec::from_iter(summary.risen());
    let news = match risen.len() {
        0 => format!("{} right", score.right),
        risen => format!("{risen} moved up"),
    };
    page.aside(format!("{score} right"))
        .short_aside(format!("{}/{}", score.right, score.answered))
        .with(beside_the_map(headline(news, tone), words, summary.after, risen).paged())
        .with(lists.paged())
}

/// How many facts are on each step, the highest first, and how many have just come up to it.
fn steps(summary: &Summary) -> Block<'static> {
    let mut table = Table::data([ColumnKind::Words, ColumnKind::Number, ColumnKind::Number]);
    for step in FactStep::ALL.into_iter().rev() {
        let risen = Some(summary.risen_to(step)).filter(|&risen| risen > 0);
        table.add([
            step_name(step),
            summary.after.count(step).plain(),
            risen.map(|risen| format!("+{risen}").good()).into(),
        ]);
    }
    table.into()
}
