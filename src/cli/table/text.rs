//! A table as text: a row for each pile, or for pairs, a grid.

use std::io::{self, Write};

use super::Listing;
use super::piles::RowKind;
use crate::ai::{Outcome, Pattern, Period};
use crate::game::ruleset::Misere;
use crate::game::{Convention, Size};
use crate::text::{self, align_right, join};

const NARROWEST_COLUMN: usize = "vertex".len();

impl Listing<'_> {
    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let fate = match self.convention {
            Convention::Normal => "wins",
            Convention::Misere => "loses; the values are those of normal play",
        };
        writeln!(out, "{} (last move {fate})\n", self.rule)?;
        match self.piles.rows {
            RowKind::Pairs => self.write_grid(out)?,
            _ => self.write_rows(out)?,
        }
        writeln!(out, "\n{}", self.footnote())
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
        Ok(())
    }

    fn write_grid(&self, out: &mut impl Write) -> io::Result<()> {
        let sides = &self.piles.range;
        let values = self.piles.iter().map(|pair| self.value(&pair));
        let width = values
            .fold(*sides.end(), u64::max)
            .to_string()
            .len()
            .max("L1".len())
            + 1;
        let heading = join(sides.clone().map(|side| format!("{side:>width$}")), "");
        writeln!(out, "{:width$} |{heading}", "")?;
        writeln!(out, "{:-<width$}-+{}", "", "-".repeat(heading.len()))?;
        for first in sides.clone() {
            write!(out, "{first:>width$} |")?;
            for pair in sides.clone().map(|second| Size::Two(first, second)) {
                let cell = match (self.outcome(&pair), self.value(&pair)) {
                    (Outcome::Loss, 0) => "L".into(),
                    (Outcome::Loss, value) => format!("L{value}"),
                    (Outcome::Win, value) => value.to_string(),
                };
                write!(out, "{cell:>width$}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn footnote(&self) -> String {
        let has_names = self.rule.shape().names().is_some();
        match (self.piles.rows, self.survey.period(), self.survey.pattern()) {
            (RowKind::Prefixes(_), ..) if has_names => {
                "Each row keeps only that many, the first by name.".into()
            }
            (RowKind::Prefixes(_), ..) => {
                "Each row keeps only that many, those with the lowest numbers.".into()
            }
            (RowKind::Singles(rule, _), ..) => {
                format!("Each row is the position with that one number, as in '{rule} 5'.")
            }
            (RowKind::Pairs, ..) => match self.convention {
                Convention::Normal => "L is lost for the player to move, and has value 0.".into(),
                Convention::Misere => {
                    "L is lost for the player to move; a bare L has value 0.".into()
                }
            },
            (_, Some(period), _) => self.what_is_periodic(period),
            (_, None, Some(Pattern { period, last_pile })) => format!(
                "No period is proved.\nFrom pile {} to {last_pile} the values repeat every {}. \
                 That is seen, not proved.",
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
                "In this game a misere pile is L just when its value is 1, so the outcomes repeat too."
            }
            (Convention::Misere, _) => "That is no claim about the misere outcomes.",
        };
        format!("The normal-play values {period}\n{outcomes}")
    }
}
