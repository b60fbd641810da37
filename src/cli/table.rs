//! `nimsum table`: W/L and Grundy values, as text, JSON or CSV.

use std::io::{self, Write};
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use color_eyre::Result;
use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::args::Format;
use super::input::{one_line, progress_bar};
use super::output::{Exact, json_line, note};
use super::{BadInput, args};
use crate::ai::{Meter, Outcome, Pattern, Period, Survey};
use crate::game::ruleset::Misere;
use crate::game::{
    Convention, LARGEST_BOARD_PILE, Members, Pile, PileLabel, Reader, Rule, Shape, Size,
    longest_side, tuples,
};
use crate::store::read_text;
use crate::text::{self, ORDINALS, align_right, join, quote};

const NARROWEST_COLUMN: usize = "vertex".len();
const SURVEYED: &str = "a survey covers every pile that it was given";

pub fn run(args: &args::TableArgs, out: &mut impl Write) -> Result<()> {
    let (rule, mut convention) = Reader::new(&read_text).rule(&one_line(&args.rule))?;
    for text in rule.ruleset().notes() {
        note(text);
    }
    if args.misere {
        convention = Convention::Misere;
    }
    let piles = Piles::new(&rule, args)?;
    let survey = Survey::new(
        &rule,
        convention,
        &piles.largest(),
        piles.iter(),
        usize::MAX,
        &mut Meter::new(&mut progress_bar()),
    )?;
    let listing = Listing {
        rule: &rule,
        convention,
        piles,
        survey,
    };
    match args.format.chosen() {
        Format::Json => json_line(out, &listing)?,
        Format::Csv => listing.write_csv(out)?,
        Format::Text => listing.write_text(out)?,
    }
    Ok(())
}

struct Listing<'a> {
    rule: &'a Rule,
    convention: Convention,
    piles: Piles<'a>,
    survey: Survey,
}

impl Listing<'_> {
    fn outcome(&self, pile: &Size) -> Outcome {
        self.survey.outcome(pile).expect(SURVEYED)
    }

    fn value(&self, pile: &Size) -> u64 {
        self.survey.value(pile).expect(SURVEYED)
    }

    /// The numbers or the name that identify a pile's row.
    fn labels(&self, pile: &Size) -> Vec<PileLabel<'_>> {
        let shape = self.rule.shape();
        match self.piles.rows {
            RowKind::Vertices(_) => vec![shape.label(pile.number())],
            RowKind::Singles(..) => {
                let number = pile.iter().next();
                vec![PileLabel::Number(number.unwrap_or(0))]
            }
            _ => shape
                .dimensions(pile)
                .into_iter()
                .map(PileLabel::Number)
                .collect(),
        }
    }

    fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        let mut rows = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(out);
        let mut headings = match self.piles.rows {
            RowKind::Tuples(width) => ORDINALS[..width].into(),
            _ => vec![self.piles.noun()],
        };
        headings.extend(["outcome", "grundy"]);
        rows.write_record(headings)?;
        for pile in self.piles.iter() {
            rows.serialize((
                self.labels(&pile),
                self.outcome(&pile).letter(),
                self.value(&pile),
            ))?;
        }
        Ok(rows.flush()?)
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let fate = match self.convention {
            Convention::Normal => "wins",
            Convention::Misere => "loses; the values are those of normal play",
        };
        writeln!(out, "{} (last move {fate})\n", self.rule)?;
        match self.piles.rows {
            RowKind::Tuples(width) => self.write_grids(out, width)?,
            _ => self.write_rows(out)?,
        }
        writeln!(out, "{}", self.footnote())
    }

    fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let digits = self.piles.range.end().to_string().len();
        let mut width = (digits + 1).max(NARROWEST_COLUMN);
        if let (RowKind::Vertices(vertices), Some(names)) =
            (self.piles.rows, self.rule.shape().names())
        {
            let widths = vertices
                .iter()
                .map(|&vertex| text::width(names.get(vertex)));
            width = widths.fold(width, usize::max);
        }
        writeln!(out, "{:>width$}  mover  value", self.piles.noun())?;
        for pile in self.piles.iter() {
            let name = align_right(&join(self.labels(&pile), " "), width);
            let outcome = self.outcome(&pile);
            writeln!(out, "{name}  {outcome:>5}  {:>5}", self.value(&pile))?;
        }
        writeln!(out)
    }

    /// A grid of the last two numbers, for each choice of those before them. A pair's grid comes
    /// again with only its losses marked, so that their pattern stands out.
    fn write_grids(&self, out: &mut impl Write, width: usize) -> io::Result<()> {
        let sides = &self.piles.range;
        let with_value = |pile: &Size| match (self.outcome(pile), self.value(pile)) {
            (Outcome::Loss, 0) => "L".into(),
            (Outcome::Loss, value) => format!("L{value}"),
            (Outcome::Win, value) => value.to_string(),
        };
        let digits = sides.end().to_string().len();
        let cells = self.piles.iter().map(|pile| with_value(&pile).len());
        let column = cells.fold(digits.max(2), usize::max) + 1;
        let names = self.rule.ruleset().number_names();
        for leading in repeat_n(sides.clone(), width - 2).multi_cartesian_product() {
            if !leading.is_empty() {
                let each = names.iter().zip(&leading);
                writeln!(
                    out,
                    "{}",
                    join(each.map(|(name, it)| format!("{name} = {it}")), ", ")
                )?;
            }
            self.write_grid(out, &leading, column, with_value)?;
        }
        if width == 2 {
            self.write_grid(out, &[], column, |pile| match self.outcome(pile) {
                Outcome::Loss => "L".into(),
                Outcome::Win => ".".into(),
            })?;
        }
        Ok(())
    }

    fn write_grid(
        &self,
        out: &mut impl Write,
        leading: &[u64],
        width: usize,
        cell: impl Fn(&Size) -> String,
    ) -> io::Result<()> {
        let sides = &self.piles.range;
        for up in sides.clone().rev() {
            write!(out, "{up:>width$} |")?;
            for across in sides.clone() {
                let pile = Size::tuple(leading.iter().copied().chain([across, up]));
                write!(out, "{:>width$}", cell(&pile))?;
            }
            writeln!(out)?;
        }
        let foot = join(sides.clone().map(|side| format!("{side:>width$}")), "");
        writeln!(out, "{:-<width$}-+{}", "", "-".repeat(foot.len()))?;
        writeln!(out, "{:width$} |{foot}\n", "")
    }

    fn footnote(&self) -> String {
        let has_names = self.rule.shape().names().is_some();
        match (self.piles.rows, self.survey.period(), self.survey.pattern()) {
            (RowKind::Prefixes(_), ..) if has_names => {
                "Row n is the graph cut down to its first n vertices or edges, in order of name."
                    .into()
            }
            (RowKind::Prefixes(_), ..) => {
                "Row n is the graph cut down to its n vertices or edges with the lowest numbers."
                    .into()
            }
            (RowKind::Singles(rule, _), ..) => {
                format!("Each row is a position with a single number: row 5 is '{rule} 5'.")
            }
            (RowKind::Tuples(_), ..) => {
                let axes = match self.rule.ruleset().number_names() {
                    [.., across, up] => format!("{across} runs across, and {up} runs up.\n"),
                    _ => String::new(),
                };
                let values = match self.convention {
                    Convention::Normal => {
                        " Its value is 0.\nA number is the value of a pile that the player to move wins."
                    }
                    Convention::Misere => {
                        "\nEach number is a value. An L with no number has value 0."
                    }
                };
                format!("{axes}L means that the player to move loses.{values}")
            }
            (_, Some(period), _) => self.what_is_periodic(period),
            (_, None, Some(Pattern { period, last_pile })) => format!(
                "No period is proved.\nFrom pile {} to {last_pile} the values repeat every {}, \
                 but they may not go on doing so.",
                period.start, period.length
            ),
            (_, None, None) => "No period is proved.".into(),
        }
    }

    fn what_is_periodic(&self, Period { start, length }: Period) -> String {
        let period = format!("have period {length} from pile {start} (proved).");
        let outcomes = match (self.convention, self.rule.ruleset().misere()) {
            (Convention::Normal, _) => return format!("The values {period}"),
            (Convention::Misere, Misere::Tame) => {
                "In misere play of this game, a pile is L exactly when its value is 1, so W and L \
                 repeat too."
            }
            (Convention::Misere, _) => "The misere outcomes may not have that period.",
        };
        format!("The normal-play values {period}\n{outcomes}")
    }
}

#[derive(serde::Serialize)]
struct Repeat {
    start: usize,
    length: Exact,
}

impl From<Period> for Repeat {
    fn from(Period { start, length }: Period) -> Self {
        let length = Exact(length as u64);
        Self { start, length }
    }
}

/// The value of each pile, written as it is made, so that ten million need no room.
struct ValueColumn<'a>(&'a Listing<'a>);

impl Serialize for ValueColumn<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(listing) = self;
        serializer.collect_seq(listing.piles.iter().map(|pile| Exact(listing.value(&pile))))
    }
}

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let piles = &self.piles;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("rule", &self.rule.to_string())?;
        map.serialize_entry("misere", &(self.convention == Convention::Misere))?;
        map.serialize_entry("from", &Exact(*piles.range.start()))?;
        match piles.rows {
            RowKind::Tuples(_) => map.serialize_entry("width", &piles.range.clone().count())?,
            RowKind::Vertices(_) => {
                let labels = piles
                    .iter()
                    .map(|pile| self.rule.shape().label(pile.number()));
                map.serialize_entry("vertices", &Vec::from_iter(labels))?;
            }
            RowKind::Counts | RowKind::Prefixes(_) | RowKind::Singles(..) => {}
        }
        let outcomes: String = piles
            .iter()
            .map(|pile| self.outcome(&pile).letter())
            .collect();
        map.serialize_entry("outcomes", &outcomes)?;
        map.serialize_entry("grundy", &ValueColumn(self))?;
        map.serialize_entry("period", &self.survey.period().map(Repeat::from))?;
        if let Some(pattern) = self.survey.pattern() {
            map.serialize_entry("pattern", &Repeat::from(pattern.period))?;
        }
        map.end()
    }
}

const MAX_ROWS: u64 = 10_000_000;
const DEFAULT_SPAN: u64 = 20;
/// How many piles of several numbers a table has unless it is told, and how many it may have.
const USUAL_TUPLES: u64 = (DEFAULT_SPAN + 1).pow(2);
const MAX_TUPLES: u64 = (LARGEST_BOARD_PILE + 1).pow(2);

struct Piles<'a> {
    range: RangeInclusive<u64>,
    rows: RowKind<'a>,
}

/// What a table has a row for.
#[derive(Clone, Copy)]
enum RowKind<'a> {
    Counts,
    /// Every pile of this many numbers from the range.
    Tuples(usize),
    Vertices(&'a [u64]),
    /// The first so many of the members of a set.
    Prefixes(Members<'a>),
    /// The piles of a list that are written as one number, up to the last that may be.
    Singles(&'a Rule, u64),
}

impl<'a> Piles<'a> {
    fn new(rule: &'a Rule, args: &args::TableArgs) -> Result<Self, BadInput> {
        let rows = match rule.shape() {
            Shape::Count => RowKind::Counts,
            Shape::Tuple(width) => RowKind::Tuples(width),
            Shape::Vertex(vertices) => RowKind::Vertices(vertices.numbers),
            Shape::Set(members) if !members.are_few() => {
                let reason =
                    "a table is limited to a drawing of 64 edges; 'nimsum analyze' takes more";
                return Err(BadInput(reason.into()));
            }
            Shape::Set(members) => RowKind::Prefixes(members),
            Shape::Places(places) => RowKind::Singles(rule, places.last),
            Shape::List | Shape::Partition => RowKind::Singles(rule, u16::MAX.into()),
            Shape::Capped => RowKind::Singles(rule, LARGEST_BOARD_PILE),
        };
        let last = match rows {
            RowKind::Counts | RowKind::Tuples(_) | RowKind::Singles(..) => None,
            RowKind::Vertices(vertices) => vertices.last().copied(),
            RowKind::Prefixes(members) => Some(members.numbers.len() as u64),
        };
        let from = args.from;
        let has_names = matches!(rows, RowKind::Vertices(_)) && rule.shape().names().is_some();
        if has_names && (from > 0 || args.to.is_some()) {
            let reason =
                "this graph's vertices have names, so --from and --to cannot choose among them";
            return Err(BadInput(reason.into()));
        }
        if let Some(last) = last.filter(|&last| from > last && args.to.is_none()) {
            return Err(BadInput(format!(
                "--from {from} is beyond the last row, {last}"
            )));
        }
        let usual_end = match rows {
            RowKind::Singles(_, most) => most.min(from + DEFAULT_SPAN).max(from),
            RowKind::Tuples(width) => from + longest_side(width, USUAL_TUPLES),
            _ => from + DEFAULT_SPAN,
        };
        let to = args.to.or(last).unwrap_or(usual_end);
        if let RowKind::Singles(_, most) = rows
            && to > most
        {
            let word = quote(&rule.to_string());
            return Err(BadInput(format!("a table of {word} is limited to {most}")));
        }
        if to < from {
            return Err(BadInput(format!("--from {from} is beyond --to {to}")));
        }
        if let RowKind::Tuples(width) = rows
            && let most = longest_side(width, MAX_TUPLES)
            && to - from > most
        {
            return Err(BadInput(format!(
                "in a table of {width} numbers a pile, --from and --to are limited to {most} apart"
            )));
        }
        if last.is_none() && to - from > MAX_ROWS {
            let reason = "a table is limited to 10,000,000 rows; raise --from or lower --to";
            return Err(BadInput(reason.into()));
        }
        Ok(Self {
            range: from..=to,
            rows,
        })
    }

    /// The piles are made lazily, so that ten million rows need no memory.
    fn iter(&self) -> Box<dyn Iterator<Item = Size> + 'a> {
        let range = self.range.clone();
        match self.rows {
            RowKind::Counts => Box::new(range.map(Size::One)),
            RowKind::Tuples(width) => Box::new(tuples(width, range)),
            RowKind::Vertices(vertices) => {
                let in_range = vertices
                    .iter()
                    .copied()
                    .filter(move |vertex| range.contains(vertex));
                Box::new(in_range.map(Size::One))
            }
            RowKind::Prefixes(members) => {
                let sizes =
                    (0..=members.numbers.len() as u64).filter(move |size| range.contains(size));
                Box::new(sizes.map(move |size| members.pile_of(0..size as usize)))
            }
            RowKind::Singles(rule, _) => Box::new(range.map(|number| {
                // No place is numbered 0, so that row is the empty one.
                let written = |numbers: Vec<u64>| Pile::from_numbers(rule.clone(), numbers);
                let pile = written(vec![number]).or_else(|_| written(Vec::new()));
                pile.expect("the range is within the rule's limit")
                    .state()
                    .clone()
            })),
        }
    }

    /// Piles whose values cover all that are listed.
    fn largest(&self) -> Vec<Size> {
        let last = *self.range.end();
        match self.rows {
            RowKind::Counts => vec![Size::One(last)],
            RowKind::Tuples(_)
            | RowKind::Vertices(_)
            | RowKind::Prefixes(_)
            | RowKind::Singles(..) => self.iter().collect(),
        }
    }

    /// The heading of the numbers that name a row.
    fn noun(&self) -> &'static str {
        match self.rows {
            RowKind::Singles(rule, _) if rule.shape().is_a_selection() => "place",
            RowKind::Counts | RowKind::Tuples(_) | RowKind::Singles(..) => "pile",
            RowKind::Vertices(_) => "vertex",
            RowKind::Prefixes(_) => "size",
        }
    }
}
