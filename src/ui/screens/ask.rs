//! Asks for a line of text, such as a position, which it hands solved to the screen beneath.

use crate::ai::Solved;
use crate::play::examples;
use crate::text::sentence;
use crate::ui::input::{Action, Binding, Field, keys};
use crate::ui::page::{Page, Text, Toned, blank, caption, group, remark};
use crate::ui::screen::{Context, Screen};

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
    fn page(&self, _context: &Context) -> Page<'_> {
        let advice = match &self.examples[..] {
            [] => self.about.muted(),
            examples => "For example\n".muted() + Text::lines(examples.iter().copied()),
        };
        let error = self.error.as_ref().map(Toned::warning);
        Page::new(&self.title).with(group([
            blank(&self.field),
            remark(error),
            caption(advice).paged(),
        ]))
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![keys::ENTER.named("use it", "Use what you have typed")]
    }

    fn act(&mut self, _action: Action, context: &mut Context) {
        self.error = (self.submit)(self.field.text(), context)
            .err()
            .map(sentence);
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
