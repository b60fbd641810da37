//! `nimsum table`: W/L and Grundy values, as text, JSON or CSV.

mod piles;

use std::io::{self, Write};

use color_eyre::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::args::{self, Format};
use super::output::{Exact, json_line, note};
use super::solving::{one_line, progress_bar};
use crate::ai::{Meter, Outcome, Period, Survey};
use crate::game::ruleset::Misere;
use crate::game::{Convention, Label, Reader, Rule, State};
use crate::store::read_text;
use crate::text::{self, align_right, join};
use piles::{Piles, Rows};

const NARROWEST_COLUMN: usize = "vertex".len();
const SURVEYED: &str = "a survey covers every pile that it was given";

struct Listing<'a> {
    rule: &'a Rule,
    convention: Convention,
    piles: Piles<'a>,
    survey: Survey,
}

pub fn run(args: &args::Table, out: &mut impl Write) -> Result<()> {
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

impl Listing<'_> {
    fn outcome(&self, pile: &State) -> Outcome {
        self.survey.outcome(pile).expect(SURVEYED)
    }

    fn value(&self, pile: &State) -> u64 {
        self.survey.value(pile).expect(SURVEYED)
    }

    /// What a row is listed by.
    fn labels(&self, pile: &State) -> Vec<Label<'_>> {
        let shape = self.rule.shape();
        match self.piles.rows {
            Rows::Vertices(_) => vec![shape.label(pile.number())],
            _ => shape
                .dimensions(pile)
                .into_iter()
                .map(Label::Number)
                .collect(),
        }
    }

    fn write_csv(&self, out: &mut impl Write) -> Result<()> {
        let mut rows = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(out);
        let mut headings = match self.piles.rows {
            Rows::Pairs => vec!["first", "second"],
            Rows::Counts | Rows::Vertices(_) | Rows::Prefixes(_) => vec![self.piles.noun()],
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

        let digits = self.piles.range.end().to_string().len();
        let numbers_a_row = self.rule.shape().width().unwrap_or(1);
        let mut width = (digits * numbers_a_row + 1).max(NARROWEST_COLUMN);
        if let (Rows::Vertices(vertices), Some(names)) =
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

        match (self.piles.rows, self.survey.period()) {
            (Rows::Prefixes(_), _) if self.rule.shape().names().is_some() => {
                writeln!(out, "\nEach row keeps only that many, the first by name.")
            }
            (Rows::Prefixes(_), _) => writeln!(
                out,
                "\nEach row keeps only that many, those with the lowest numbers."
            ),
            (_, Some(period)) => writeln!(out, "\n{}", self.what_is_periodic(period)),
            (_, None) => writeln!(out, "\nNo period is proved."),
        }
    }

    fn what_is_periodic(&self, Period { start, length }: Period) -> String {
        let period = format!("have period {length} from pile {start} (proved).");
        let outcomes = match (self.convention, self.rule.ruleset().misere()) {
            (Convention::Normal, _) => return format!("The values {period}"),
            (Convention::Misere, Misere::Tame) => {
                "In this game a misere pile is L just when its value is 1, so the outcomes repeat too."
            }
            (Convention::Misere, _) => "That is no claim about the misere outcomes.",
        };
        format!("The normal-play values {period}\n{outcomes}")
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
            Rows::Pairs => map.serialize_entry("width", &piles.range.clone().count())?,
            Rows::Vertices(_) => {
                let labels = piles
                    .iter()
                    .map(|pile| self.rule.shape().label(pile.number()));
                map.serialize_entry("vertices", &Vec::from_iter(labels))?;
            }
            Rows::Counts | Rows::Prefixes(_) => {}
        }
        let outcomes: String = piles
            .iter()
            .map(|pile| self.outcome(&pile).letter())
            .collect();
        map.serialize_entry("outcomes", &outcomes)?;
        map.serialize_entry("grundy", &ValueColumn(self))?;
        map.serialize_entry("period", &self.survey.period())?;
        map.end()
    }
}
