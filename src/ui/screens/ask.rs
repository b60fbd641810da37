//! Asks for a line of text, such as a position, which it hands solved to the screen beneath.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::ai::Solved;
use crate::play::examples;
use crate::text::sentence;
use crate::ui::canvas::{Canvas, cut_top, inset, middle, rows_for};
use crate::ui::keys::{self, Action, Binding};
use crate::ui::screen::{Context, Heading, Screen};
use crate::ui::theme;
use crate::ui::widgets::{Field, caption};

const PAGE_WIDTH: u16 = 72;
/// Kept for an error, so that the examples do not jump at a short one.
const MESSAGE_ROWS: u16 = 2;

/// Acts on what was typed, or says why it will not do.
type Submit = Box<dyn Fn(&str, &mut Context) -> Result<(), String> + Send>;

pub struct Ask {
    title: String,
    about: String,
    field: Field,
    error: Option<String>,
    /// With none, the page says what it is about.
    examples: Vec<&'static str>,
    submit: Submit,
    /// Says why a position will not do here.
    check: fn(&Solved) -> Result<(), String>,
}

impl Ask {
    /// `submit` closes the screen when it is satisfied.
    pub fn text(
        title: impl Into<String>,
        about: impl Into<String>,
        offered: &str,
        submit: impl Fn(&str, &mut Context) -> Result<(), String> + Send + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            about: about.into(),
            field: Field::suggesting(offered),
            error: None,
            examples: Vec::new(),
            submit: Box::new(submit),
            check: |_| Ok(()),
        }
    }

    pub fn position(title: &str, offered: &str) -> Self {
        let about = "A rule word applies to the numbers after it.";
        let ask = Self::text(title, about, offered, |text, context| {
            let position = context
                .read_position(text)
                .map_err(|error| error.to_string())?;
            context.solve(position);
            Ok(())
        });
        ask.with_examples(examples::positions())
    }

    pub fn with_examples(self, examples: Vec<&'static str>) -> Self {
        Self { examples, ..self }
    }

    pub fn checking(self, check: fn(&Solved) -> Result<(), String>) -> Self {
        Self { check, ..self }
    }
}

impl Screen for Ask {
    fn heading(&self, _context: &Context) -> Heading {
        Heading::new(&self.title, "")
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![keys::ENTER.named("use it", "Use what you have typed")]
    }

    fn act(&mut self, _action: Action, context: &mut Context) {
        self.error = (self.submit)(self.field.text(), context)
            .err()
            .map(sentence);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut examples = vec![Line::styled("For example", theme::MUTED)];
        examples.extend(self.examples.iter().copied().map(Line::from));
        if self.examples.is_empty() {
            examples = vec![Line::styled(&self.about, theme::MUTED)];
        }
        let area = inset(area, 1, 0);
        let width = area.width.min(PAGE_WIDTH);
        let error = Span::styled(self.error.as_deref().unwrap_or(""), theme::WARNING);
        let message_rows = (rows_for(error.clone(), width) + 1).max(MESSAGE_ROWS);
        let height = Field::LINED_ROWS + message_rows + rows_for(examples.clone(), width);

        let (entry, rest) = cut_top(middle(area, width, height), Field::LINED_ROWS);
        self.field.draw_on_line(canvas, entry);
        let (message, rest) = cut_top(rest, message_rows);
        caption(canvas, message, error);
        caption(canvas, rest, examples);
    }

    fn about(&self) -> String {
        self.about.clone()
    }

    fn field(&mut self) -> Option<&mut Field> {
        Some(&mut self.field)
    }

    fn edited(&mut self, _context: &mut Context) {
        self.error = None;
    }

    fn solved(&mut self, solved: Solved, context: &mut Context) {
        match (self.check)(&solved) {
            Ok(()) => context.deliver(solved),
            Err(reason) => self.error = Some(sentence(reason)),
        }
    }

    fn refused(&mut self, reason: String, _context: &mut Context) {
        self.error = Some(reason);
    }
}
