//! `nimsum analyze`: the verdict, the working and every winning move.

mod batch;
pub mod batch_line;
pub mod judge;
mod listing;
mod prose;
mod report;

use std::fs::File;
use std::io::{self, Write};

use color_eyre::Result;

use super::BadInput;
use super::args::Analyze;
use super::output::json_line;
use super::solving::solve;
use crate::text::quote;
pub use prose::write_text;
use report::Report;

pub fn run(args: &Analyze, out: &mut impl Write) -> Result<()> {
    match args.batch.as_deref() {
        None => single(args, out),
        Some("-") => batch::run(args, io::stdin(), out),
        Some(path) => {
            let file = File::open(path)
                .map_err(|error| BadInput(format!("cannot read {}: {error}", quote(path))))?;
            batch::run(args, file, out)
        }
    }
}

fn single(args: &Analyze, out: &mut impl Write) -> Result<()> {
    if args.position.position.is_empty() {
        return Err(BadInput("give a position, as in 'nimsum analyze 3 4 5'".into()).into());
    }
    let solved = solve(args.position.read()?)?;
    if args.json {
        json_line(out, &Report::of(&solved))?;
    } else {
        write_text(out, &solved)?;
    }
    Ok(())
}
