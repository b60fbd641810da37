//! `nimsum serve`: holds a class, joins the terminal to one that is running, or prints its records.

mod records;
mod server;
mod window;

use std::io::Write;

use color_eyre::Result;
pub use window::{class_folder, part, start_or_connect};

use super::interactive::has_screen;
use super::{BadInput, args};
use crate::relay::{RelayConnection, WindowKind};
use crate::ui::Capabilities;

pub fn run(args: &args::Serve, capabilities: Capabilities, out: &mut impl Write) -> Result<()> {
    let job = &args.job;
    let named = || class_folder(args.class.clone().unwrap_or_default());
    if job.list {
        return records::list(out);
    }
    if (job.export || job.gradebook || job.slips) && args.class.is_none() {
        records::mention_the_others();
    }
    if let Some(file) = &job.roster {
        return records::enrol(file, &named()?, out);
    }
    if job.slips {
        return records::slips(args, &named()?);
    }
    if job.export {
        return records::export(&named()?);
    }
    if job.gradebook {
        return records::gradebook(&named()?);
    }
    if job.delete {
        return records::delete(&named()?, out);
    }
    if job.stop {
        let folder = window::running_class(args.class.clone())?;
        return part(window::connect(&folder)?.stop()?, &folder, out);
    }
    if job.attach || job.projector {
        let folder = window::running_class(args.class.clone())?;
        if !has_screen() {
            return Err(BadInput("the console and the projector need a terminal".into()).into());
        }
        let shown = if job.attach {
            WindowKind::Console
        } else {
            WindowKind::Projector
        };
        return window::show(window::connect(&folder)?, shown, &folder, capabilities, out);
    }
    if args.background {
        return server::serve(args, named()?);
    }
    if args.headless || !has_screen() {
        return server::headless(args, named()?, capabilities);
    }
    let folder = named()?;
    // Here, so that a mistake in them has its usual status, and its notes a terminal.
    server::Choices::of(args)?;
    server::refuse_if_running(&folder)?;
    let address = server::start(std::env::args_os().skip(1))?;
    let line = RelayConnection::to(address)?;
    window::show(line, WindowKind::Console, &folder, capabilities, out)
}
