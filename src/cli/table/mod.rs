//! `nimsum table`: W/L and Grundy values, as text, JSON or CSV.

mod piles;

use std::io::{self, Write};

use color_eyre::Result;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::args::{self, Format};
use super::output::{Exact, json_line};
use super::solving::{one_line, progress_bar};
use crate::ai::{Meter, Outcome, Period, Survey};
use crate::game::ruleset::Misere;
use crate::game::{Convention, Reader, Rule, State};
use crate::store::read_text;
use crate::text::join;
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
            let numbers = self.rule.shape().dimensions(&pile);
            rows.serialize((numbers, self.outcome(&pile).letter(), self.value(&pile)))?;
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
        let width = (digits * numbers_a_row + 1).max(NARROWEST_COLUMN);
        writeln!(out, "{:>width$}  mover  value", self.piles.noun())?;
        for pile in self.piles.iter() {
            let numbers = join(self.rule.shape().dimensions(&pile), " ");
            let outcome = self.outcome(&pile);
            writeln!(
                out,
                "{numbers:>width$}  {outcome:>5}  {:>5}",
                self.value(&pile)
            )?;
        }

        match (self.piles.rows, self.survey.period()) {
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

/// A number for each pile, written as it is made, so that ten million need no room.
struct Column<'a, F> {
    piles: &'a Piles<'a>,
    number: F,
}

impl<F: Fn(&State) -> u64> Serialize for Column<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.piles.iter().map(|pile| Exact((self.number)(&pile))))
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
            Rows::Vertices(_) => map.serialize_entry(
                "vertices",
                &Column {
                    piles,
                    number: State::number,
                },
            )?,
            Rows::Counts | Rows::Prefixes(_) => {}
        }
        let outcomes: String = piles
            .iter()
            .map(|pile| self.outcome(&pile).letter())
            .collect();
        map.serialize_entry("outcomes", &outcomes)?;
        let number = |pile: &State| self.value(pile);
        map.serialize_entry("grundy", &Column { piles, number })?;
        map.serialize_entry("period", &self.survey.period())?;
        map.end()
    }
}
