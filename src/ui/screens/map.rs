//! The map of the XOR table, where a cell or a row can be chosen and practised.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::train::CardScreen;
use crate::learn::drill::{Problem, Question};
use crate::learn::train::{Fact, FactState, Mastery, SIDE, SittingPlan, seconds, speed_by_day};
use crate::text::count;
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, FactCell, Page, Picture, Spread, Text, Toned, Trend, caption, first_that_fits, one_line,
    paragraph, picture, section, side_by_side, stack, state_tone,
};
use crate::ui::screen::{Context, Screen};

pub struct Map {
    mastery: Mastery,
    today: Date,
    speed: Option<Trend>,
    cursor: FactCell,
}

impl Map {
    /// The cursor starts on the first fact that needs work.
    pub fn new(context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let zone = context.history.zone().clone();
        let needs_work = |fact: &Fact| mastery.state(*fact).is_unfinished();
        let first = Fact::in_teaching_order().find(needs_work);
        let [row, column] = first.map_or([1, 2], Fact::pair);
        Self {
            speed: speed_trend(&speed_by_day(context.history.records(), &zone)),
            mastery,
            today: context.today(),
            cursor: FactCell { row, column },
        }
    }

    fn problem(&self) -> Problem {
        Problem::new(Question::Xor([self.cursor.row, self.cursor.column]))
    }

    fn title(&self) -> String {
        match self.cursor.label() {
            Some(row) => format!("The row of {row}"),
            None => self.problem().with_answer(),
        }
    }

    fn details(&self) -> Vec<Text> {
        if let Some(row @ 1..) = self.cursor.label() {
            return self.row_details(row);
        }
        let mut lines = self
            .cursor
            .fact()
            .map_or(Vec::new(), |it| self.fact_details(it));
        lines.extend(self.problem().tip().map(|tip| tip.to_string().into()));
        lines
    }

    fn row_details(&self, row: u64) -> Vec<Text> {
        let facts = (0..SIDE).filter_map(|column| Fact::new(row, column));
        let states = Vec::from_iter(facts.map(|fact| self.mastery.state(fact)));
        let mut lines = Vec::new();
        for state in FactState::ALL {
            let total = states.iter().filter(|&&other| other == state).count();
            if total > 0 {
                lines.push(format!("{total:>2} ").plain() + state_name(state));
            }
        }
        lines
    }

    fn fact_details(&self, fact: Fact) -> Vec<Text> {
        let memory = self.mastery.of(fact);
        let mut status = state_name(memory.state());
        match memory.next_review() {
            _ if memory.is_due(self.today) => status += ", due today",
            Some(day) => status += day.strftime(", due %-d %b").plain(),
            None => {}
        }
        let mut lines = vec![status];
        if memory.asked > 0 {
            lines.push(format!("{} of {} right", memory.right, memory.asked).into());
        }
        if let Some(millis) = memory.usual_millis() {
            let [usual, limit] = [millis, self.mastery.limit_millis(fact)].map(seconds);
            lines.push(format!("You take {usual}. Aim: {limit}").into());
        }
        lines.push(format!("Triple: {}", fact.triple()).into());
        lines.push(" ".into());
        lines
    }

    /// Each mark with its meaning and, where there is room, how many facts have it.
    fn legend(&self) -> Block<'_> {
        let legend = |words: &dyn Fn(FactState) -> String| {
            let entry = |state: FactState| state.mark().toned(state_tone(state)) + words(state);
            Text::from_iter(FactState::ALL.map(entry))
        };
        first_that_fits([
            one_line(legend(&|state| {
                format!(" {} {}  ", self.mastery.count(state), state.name())
            })),
            caption(legend(&|state| format!(" {} ", state.name()))),
        ])
    }

    fn step(&mut self, arrow: Action) {
        let along = match arrow {
            Action::Up | Action::Down => &mut self.cursor.row,
            _ => &mut self.cursor.column,
        };
        *along = moved_cursor(*along as usize, SIDE as usize, arrow) as u64;
    }

    fn practise(&self, context: &mut Context) {
        context.go_to(Destination::Train(match self.cursor.label() {
            Some(row) => SittingPlan::Row(row),
            None => SittingPlan::Cell(self.cursor.row, self.cursor.column),
        }));
    }
}

impl Screen for Map {
    fn page(&self, _context: &Context) -> Page<'_> {
        let due = match self.mastery.due(self.today) {
            0 => String::new(),
            due => format!("{} due", count(due, "fact")),
        };
        let map = picture(Picture::FactMap(&self.mastery, Some(self.cursor)));
        let details = section(self.title(), paragraph(Text::lines(self.details())));
        let speed = self.speed.as_ref().map(|trend| {
            let latest = trend.values.last().unwrap_or(&0.0);
            section(
                format!("Daily speed: now {latest:.1} s"),
                picture(Picture::Trend(trend)),
            )
        });
        let panel = stack([details.fill().paged(), Block::from(speed).paged()]).steady();
        Page::new("XOR map")
            .subtitle(self.title())
            .aside(due)
            .spread(Spread::Wide)
            .with(side_by_side([map.paged(), panel.paged()]))
            .with(self.legend())
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            keys::ENTER.named("practise", "Practise this triple or row"),
            keys::ROW,
            keys::METHOD,
            keys::ARROWS.named("choose", "Choose a cell (or h, j, k, l)"),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Up | Action::Down | Action::Left | Action::Right => self.step(action),
            Action::Confirm | Action::Choose(_) => {
                if let Action::Choose(index) = action {
                    self.highlight(index, context);
                }
                self.practise(context);
            }
            Action::Row => {
                let row = self.cursor.label().unwrap_or(self.cursor.row);
                context.go_to(Destination::Train(SittingPlan::Row(row)));
            }
            Action::Method => {
                if let Some(tip) = self.problem().tip() {
                    let card = CardScreen::new(tip.method, context);
                    context.open(card);
                }
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = FactCell::at(index);
    }

    fn about(&self) -> String {
        "Each cell is one XOR fact: the number of its row xor the number of its column. Weak \
         means that you were wrong or very slow not long ago. Learning means right, but slow. \
         Fluent means that you need no more than a second to think. A triple is three numbers \
         where the XOR of any two is the third."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        *self = Self {
            cursor: self.cursor,
            ..Self::new(context)
        };
    }
}

fn state_name(state: FactState) -> Text {
    format!("{} {}", state.mark(), state.name()).toned(state_tone(state))
}

/// A bar for each day's milliseconds. A single day is no trend.
fn speed_trend(millis: &BTreeMap<Date, u64>) -> Option<Trend> {
    let mut days = millis.keys().copied();
    let days = [days.next()?, days.next_back()?];
    Some(Trend::new(
        millis
            .values()
            .map(|&millis| millis as f64 / 1000.0)
            .collect(),
        days,
    ))
}
