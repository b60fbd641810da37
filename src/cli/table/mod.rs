//! `nimsum table`: W/L and Grundy values, as text, JSON or CSV.

mod piles;
mod text;

use std::io::Write;

use color_eyre::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::args::{self, Format};
use super::output::{Exact, json_line, note};
use super::solving::{one_line, progress_bar};
use crate::ai::{Meter, Outcome, Period, Survey};
use crate::game::{Convention, PileLabel, Reader, Rule, Size};
use crate::store::read_text;
use piles::{Piles, RowKind};

const SURVEYED: &str = "a survey covers every pile that it was given";

struct Listing<'a> {
    rule: &'a Rule,
    convention: Convention,
    piles: Piles<'a>,
    survey: Survey,
}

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

impl Listing<'_> {
    fn outcome(&self, pile: &Size) -> Outcome {
        self.survey.outcome(pile).expect(SURVEYED)
    }

    fn value(&self, pile: &Size) -> u64 {
        self.survey.value(pile).expect(SURVEYED)
    }

    /// What a row is listed by.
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
            RowKind::Pairs => vec!["first", "second"],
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
            RowKind::Pairs => map.serialize_entry("width", &piles.range.clone().count())?,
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
