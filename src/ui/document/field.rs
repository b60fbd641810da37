//! A text field, with the keyboard and the buttons that its answer needs.

use std::ops::Range;

use super::element::{Element, element};
use super::writer::Writer;
use crate::ui::input::{Action, FIELD_CAPACITY, Field, Key};
use crate::ui::page::LabelledField;

/// The answers that are typed as one letter.
const WORDS: [(char, &str); 3] = [('W', "Win"), ('L', "Lose"), ('D', "Draw")];

pub fn labelled(
    writer: &mut Writer,
    LabelledField {
        field,
        label,
        fault,
    }: LabelledField,
) -> Element {
    let whole = element("div", "field")
        .class_if(field.is_for_an_answer(), "answer")
        .set("id", "entry");
    let words = Vec::from_iter(
        WORDS
            .iter()
            .filter(|(letter, _)| field.symbols().contains(*letter)),
    );
    if !words.is_empty() {
        writer.found.answer_buttons = true;
        let button = |&(letter, word): &(char, &str)| {
            writer.button(
                element("button", "primary").words(word),
                Action::Answer(letter),
            )
        };
        let buttons = element("div", "principal").with_all(words.into_iter().map(button));
        // Someone at a keyboard still sees what they type.
        let typed = element("p", "caption strong").words(field.text());
        return whole
            .with(
                typed.with_all(
                    (!field.text().is_empty())
                        .then(|| element("span", "muted").words(", and then Enter")),
                ),
            )
            .with(buttons);
    }
    let input = input(field, "field")
        .set("data-active", "")
        .set("placeholder", field.name())
        .set_some("aria-label", label.is_empty().then_some(field.name()));
    let clear = element("button", "icon clear").set("aria-label", "Clear");
    whole
        .with_all(
            writer
                .filled("label", "", &label)
                .map(|it| it.set("for", "field")),
        )
        .with(
            element("div", "blank")
                .with(input)
                .with_all((!field.is_for_an_answer()).then_some(clear)),
        )
        .with_all(other_symbols(writer, field))
        .with_all(fault.map(|fault| marked(field.text(), fault)))
}

pub fn input(field: &Field, id: &str) -> Element {
    let after_the_caret: usize = field.after_the_cursor().map(char::len_utf16).sum();
    element("input", "")
        .set("id", id)
        .set("value", field.text())
        .set("data-after-caret", after_the_caret)
        .set_some("data-suggested", field.is_suggested().then_some(""))
        .set_some("inputmode", field.is_for_an_answer().then_some("numeric"))
        .set("maxlength", FIELD_CAPACITY)
        .set("enterkeyhint", "go")
        .set("autocomplete", "off")
        .set("autocorrect", "off")
        .set("autocapitalize", "none")
}

/// A button for each character that an answer may need, and that a keyboard of digits lacks.
fn other_symbols(writer: &mut Writer, field: &Field) -> Option<Element> {
    let button = |symbol: char| {
        let key = Key::Char(symbol);
        writer.button(element("button", "").words(key), Action::Press(key))
    };
    let others = field.symbols().chars().filter(|it| !it.is_ascii_digit());
    let buttons = Vec::from_iter(others.map(button));
    (!buttons.is_empty()).then(|| element("div", "buttons symbols").with_all(buttons))
}

/// The text again, with the characters that are at fault marked. A fault at its end marks a space.
fn marked(text: &str, fault: Range<usize>) -> Element {
    let end = fault.end.max(fault.start + 1);
    let part = |skipped: usize, count: usize| {
        String::from_iter(text.chars().chain([' ']).skip(skipped).take(count))
    };
    element("code", "")
        .words(part(0, fault.start))
        .with(element("mark", "").words(part(fault.start, end - fault.start)))
        .words(part(end, usize::MAX))
}
