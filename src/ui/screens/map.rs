//! The map of the XOR table, where a cell or a row can be chosen and practised.

use jiff::civil::Date;

use super::card::CardScreen;
use crate::learn::drill::{Problem, Question};
use crate::learn::train::{
    Fact, FactStep, Mastery, SIDE, SittingPlan, Unit, seconds, speed_by_day,
};
use crate::ui::Destination;
use crate::ui::input::{Action, Binding, keys, moved_cursor};
use crate::ui::page::{
    Block, FactCell, MapFocus, Page, Picture, Spread, Text, Toned, Trend, caption, first_that_fits,
    one_line, paragraph, picture, section, side_by_side, stack, step_tone,
};
use crate::ui::screen::{Context, Screen};

pub struct Map {
    mastery: Mastery,
    today: Date,
    speed: Option<Trend>,
    cursor: FactCell,
}

impl Map {
    /// The cursor starts on the lowest of the facts that have been met.
    pub fn new(context: &mut Context) -> Self {
        let mastery = context.history.standing().mastery.clone();
        let zone = context.history.zone().clone();
        let met = Fact::all().filter(|&fact| mastery.step(fact) != FactStep::New);
        let first = met.min_by_key(|&fact| mastery.step(fact));
        let [row, column] = first.map_or([1, 2], Fact::pair);
        Self {
            speed: Trend::of_millis(&speed_by_day(context.history.records(), &zone)),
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
        let steps = Vec::from_iter(facts.map(|fact| self.mastery.step(fact)));
        let mut lines = Vec::new();
        for step in FactStep::ALL {
            let total = steps.iter().filter(|&&other| other == step).count();
            if total > 0 {
                lines.push(format!("{total:>2} ").plain() + step_name(step));
            }
        }
        lines
    }

    fn fact_details(&self, fact: Fact) -> Vec<Text> {
        let memory = self.mastery.of(fact);
        let mut status = step_name(memory.step);
        match memory.next_review() {
            Some(day) if !memory.is_due(self.today) => {
                status += day.strftime(", review on %-d %b").plain();
            }
            _ => {}
        }
        let mut lines = vec![status];
        if memory.asked > 0 {
            lines.push(format!("{} of {} right", memory.right, memory.asked).into());
        }
        if let Some(millis) = memory.usual_millis() {
            let [usual, limit] = [millis, self.mastery.limit_millis(fact)].map(seconds);
            lines.push(format!("You take {usual}. Aim: {limit}").into());
        }
        lines.push(format!("Unit: {}", Unit::of_fact(fact).name()).into());
        lines.push(format!("Triple: {}", fact.triple()).into());
        lines.push(" ".into());
        lines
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
        let map = picture(Picture::FactMap(
            &self.mastery,
            MapFocus::Cursor(self.cursor),
        ));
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
            .spread(Spread::Wide)
            .with(side_by_side([map.paged(), panel.paged()]))
            .with(legend(&self.mastery))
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
                let unit = self.cursor.fact().map_or(Unit::INTRODUCTION, Unit::of_fact);
                let card = CardScreen::new(unit, context);
                context.open(card);
            }
            _ => {}
        }
    }

    fn highlight(&mut self, index: usize, _context: &Context) {
        self.cursor = FactCell::at(index);
    }

    fn about(&self) -> String {
        "Each cell is one XOR fact: the number of its row xor the number of its column. A fact \
         moves up when you get it right with help, and then unaided. It is quicker when you beat \
         your own first time, and fluent when you need only a second to think. One slip \
         costs nothing. A triple is three numbers where the XOR of any two is \
         the third."
            .into()
    }

    fn resumed(&mut self, context: &mut Context) {
        *self = Self {
            cursor: self.cursor,
            ..Self::new(context)
        };
    }
}

pub fn step_name(step: FactStep) -> Text {
    (step.mark().plain().only_on_screen() + " " + step.name()).or_toned(step_tone(step))
}

/// Each mark with its meaning and, where there is room, how many facts have it.
fn legend(mastery: &Mastery) -> Block<'static> {
    let legend = |words: &dyn Fn(FactStep) -> String| {
        let entry = |step: FactStep| step.mark().toned(step_tone(step)) + words(step);
        Text::from_iter(FactStep::ALL.map(entry))
    };
    first_that_fits([
        one_line(legend(&|step| {
            format!(" {} {}  ", mastery.count(step), step.name())
        })),
        caption(legend(&|step| format!(" {} ", step.name()))),
    ])
}
