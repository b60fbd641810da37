"""What a finger, a keyboard, a mouse and the browser's own buttons do."""

import re
from typing import Literal

import pytest
from classroom import Classroom
from conftest import Devices
from playwright.sync_api import expect
from student import FINGER, LAPTOP, PHONE, SIDEWAYS_PHONE, SMALL_PHONE, Student

A_PIECE_SLIDES = "() => document.getAnimations().some(it => it.effect.target.dataset.piece)"


def in_a_verdict_quiz(room: Classroom, devices: Devices) -> Student:
    ada = devices.take().join(room.link, "ada")
    room.console().press("z").sees("xor").press("\r")
    return ada


def game(room: Classroom, devices: Devices, name: str) -> Student:
    return devices.take().join(room.link, "ada").open("All games", name).sees("Your move")


def test_typing_goes_on_while_a_keyboard_takes_most_of_the_window(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take(SIDEWAYS_PHONE).join(room.link, "ada").open("All games", "Analysis board")
    ada.more("Type a position").tap("Clear").type("kayles")
    ada.page.set_viewport_size({"width": 568, "height": 140})
    ada.page.keyboard.insert_text(" 7")
    expect(ada.page.get_by_label("Type here")).to_be_in_viewport()
    ada.tap("Use it").sees("Explore · kayles 7")
    room.console().press("z").sees("xor").press("kkk\r")
    for part in [".large", "input[data-active]", ".bar .primary"]:
        expect(ada.sees(r"\d xor \d+").page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_pins_fit_a_finger_and_a_missed_one_is_put_right(room: Classroom, devices: Devices) -> None:
    ada = game(room, devices, "Kayles")
    box = ada.button("row 2: pin 2").bounding_box()
    assert box and min(box["width"], box["height"]) >= FINGER
    ada.tap("row 2: pin 2", "row 2: pin 3", "row 2: pin 2").sees("Knock down pin 3 in row 2")
    ada.slide(ada.middle_of("row 1: pin 1"), ada.middle_of("row 1: pin 3"))
    ada.sees("Knock down pin 3 in row 1").tap("Knock down").sees("The computer")


def test_a_stepper_reaches_the_squares_that_are_too_small(
    room: Classroom, devices: Devices
) -> None:
    ada = game(room, devices, "Wythoff's queen").tap("square 5, 6").sees("left 4 squares")
    ada.tap("Left: square").sees("left 5 squares")
    ada.button("Left: square").hover()
    ada.page.mouse.down()
    ada.sees("left 8 squares|left 9 squares").page.mouse.up()
    ada.settles().tap("Move").sees("The computer moved")


def test_the_buttons_in_more_fit_a_finger(room: Classroom, devices: Devices) -> None:
    ada = devices.take(SMALL_PHONE).join(room.link, "ada").open("Play").sees("Your move")
    buttons = ada.tap("More").sees("Quit").page.get_by_role("dialog").get_by_role("button").all()
    assert len(buttons) > 5
    for button in buttons:
        box = button.bounding_box()
        assert box and min(box["width"], box["height"]) >= FINGER


def test_a_coin_is_tapped_and_slides_to_its_square(room: Classroom, devices: Devices) -> None:
    ada = game(room, devices, "Silver Dollar").tap("place 11: coin").sees("from square 11 to 10")
    ada.tap("place 9: empty").sees("from square 11 to 9").tap("Slide")
    ada.page.wait_for_function(A_PIECE_SLIDES)


def test_chips_slide_into_their_groups(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "ada").open("Play").tap("Show groups")
    ada.page.wait_for_function(A_PIECE_SLIDES)


def test_a_move_of_several_parts_is_built_and_taken_back(room: Classroom, devices: Devices) -> None:
    ada = game(room, devices, "Turning Turtles").tap("place 8: coin, heads", "place 4: coin, tails")
    ada.sees(r"coins 8 and 4\?").tap("Turn over").sees("The computer").tap("Back")
    ada.open("Moore's Nim").tap("take 1 from pile 1", "take 2 from pile 3").sees(
        "1 from pile 1 and 2"
    )
    ada.tap("take 1 from pile 1").sees(r"Take 2 from pile 3\?")


def test_the_widest_levels_are_in_view_and_larger_than_their_working(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada").open("Learn to win").sees("of 165")
    levels = ada.page.locator(".entry").filter(has_text="☆")
    for number in [42, 43, 44]:
        ada.touch(levels.nth(number - 1)).settles()
        figure = ada.page.locator(".figure")
        expect(figure).to_be_in_viewport(ratio=0.99)
        box, working = figure.bounding_box(), ada.page.locator(".stage .working:visible")
        assert box and box["width"] > PHONE.width * 0.6
        assert (
            working.count() == 0 or working.evaluate("it => it.offsetHeight") < PHONE.height * 0.4
        )
        ada.tap("Back")


def test_the_panel_is_under_the_board_when_upright_and_beside_it_when_sideways(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada").open("Play").is_told("Take any number of chips")
    figure, panel = ada.page.locator(".figure"), ada.page.locator(".chart:visible")
    for width, height in [(390, 664), (844, 390), (568, 280)]:
        ada.page.set_viewport_size({"width": width, "height": height})
        expect(ada.settles().page.locator(".chart:visible")).to_be_in_viewport(ratio=0.9)
        first, second = figure.bounding_box(), panel.bounding_box()
        assert first and second
        if width > height:
            assert second["x"] >= first["x"] + first["width"]
        else:
            assert second["y"] >= first["y"] + first["height"]


def test_the_gallery_is_a_list_that_a_finger_or_a_wheel_scrolls(
    room: Classroom, devices: Devices
) -> None:
    scrolled = "() => document.querySelector('.screen main').scrollTop > 100"
    ada = devices.take().join(room.link, "ada").open("All games").sees("Analysis board")
    ada.slide((200, 500), (200, 200)).page.wait_for_function(scrolled)
    ben = devices.take(LAPTOP).join(room.link, "ben").open("All games").sees("Analysis board")
    ben.page.mouse.wheel(0, 400)
    ben.page.wait_for_function(scrolled)


def test_the_browsers_back_goes_back_a_screen(room: Classroom, devices: Devices) -> None:
    ada = game(room, devices, "Kayles").more("Help")
    expect(ada.page.get_by_role("dialog")).to_contain_text("Knock down")
    ada.page.evaluate("history.back()")
    expect(ada.page.get_by_role("dialog")).to_be_hidden()
    ada.settles().page.reload()
    for heading in ["All games", "nimsum"]:
        ada.is_seated().settles().page.evaluate("history.back()")
        expect(ada.page.get_by_role("heading", level=1)).to_have_text(heading)
    ada.open("Train").tap("Back").sees("Learn to win")
    ada.settles().page.go_back()
    assert not ada.page.url.startswith(room.page)


def test_a_rule_is_mended_in_its_middle_and_starts_from_an_example(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada").open("All games", "Write a rule")
    field = ada.page.get_by_label("Rule", exact=True)
    expect(field).to_be_in_viewport()
    ada.tap("Clear").type("n-1; n-4")
    field.evaluate("field => field.setSelectionRange(2, 3)")
    ada.page.keyboard.insert_text("2")
    ada.sees("may become 18 or 16").touch(field)
    expect(field).to_be_focused()
    ada.open("Take 1, 3 or 4")
    expect(field).to_have_value("n-1; n-3; n-4")
    expect(field).to_be_in_viewport()
    ada.more("Help").sees("Put ; between moves")


def test_a_dead_key_and_a_macs_option_key_type_their_characters(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take(LAPTOP).join(room.link, "ada").open("All games", "Write a rule").tap("Clear")
    keyboard = ada.page.context.new_cdp_session(ada.page)
    ada.page.keyboard.type("n-k")
    keyboard.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": "^2"})
    ada.page.keyboard.type(" for k in 1..n ")
    option = 1
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": "{", "text": "{", "modifiers": option}
    )
    expect(ada.page.locator("code")).to_have_text("n-k^2 for k in 1..n {")


def test_a_laptop_has_a_terminals_keys_and_the_browser_keeps_its_own(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take(LAPTOP).join(room.link, "ada")
    keyboard = ada.page.keyboard
    keyboard.press("p")
    ada.sees("Your move")
    for key in ["Control+c", "ArrowDown", "3"]:
        keyboard.press(key)
    ada.sees(r"Take 3 from pile 2\?")
    keyboard.press("Enter")
    ada.sees("The computer took.*Your move|Your move.*The computer took").settles()
    keyboard.press("?")
    ada.sees("Get a hint")
    for key, words in [("Escape", "Your move"), ("e", "Explore"), ("/", "Type a position")]:
        keyboard.press(key)
        ada.sees(words)
    keyboard.type("turtles 2 5\n")
    ada.sees("Explore · turtles 2 5")


def test_a_verdict_is_one_tap_and_a_double_tap_answers_once(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_verdict_quiz(room, devices)
    spot = ada.sees("Question 1 of 10").middle_of("Win")
    for _ in range(2):
        ada.page.touchscreen.tap(*spot)
    ada.settles().sees("Question 2 of 10").tap("Lose").sees("Question 3 of 10")


def test_typing_goes_on_from_its_end_after_a_pause(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "ada")
    teacher = room.console().press("z").sees("xor").press("kkk\r")
    ada.sees("Question 1 of 10").type("1").settles()
    for words in ["Look up", "Question 1 of 10"]:
        teacher.press(" ")
        ada.sees(words)
    ada.page.keyboard.insert_text("2")
    expect(ada.page.get_by_label("Your answer")).to_have_value("12")


def test_letters_that_are_also_keys_go_to_the_field(room: Classroom, devices: Devices) -> None:
    ada = devices.take(LAPTOP).join(room.link, "ada").open("All games", "Write a rule").tap("Clear")
    rule = "n-j-k for j in 1..2 for k in 5..7"
    with room.frozen():
        ada.page.keyboard.type(rule)
    expect(ada.settles().page.get_by_label("Rule", exact=True)).to_have_value(rule)


def test_typing_ahead_of_a_slow_network_loses_nothing(room: Classroom, devices: Devices) -> None:
    ada = devices.take(LAPTOP).join(room.link, "ada").open("All games", "Analysis board")
    keyboard = ada.sees("Explore").lags(250).page.keyboard
    keyboard.type("/1 2 3 4 5 6\n", delay=80)
    ada.sees("Explore · nim 1 2 3 4 5 6")
    for key in ["/", "7", "Space", "8", "ArrowLeft"]:
        keyboard.press(key)
    expect(ada.page.get_by_label("Type here")).to_have_value("7 8")
    ada.settles()
    keyboard.type("1\n")
    ada.sees("Explore · nim 7 18")


def test_a_tap_that_lands_just_after_a_late_question_does_not_answer_it(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_verdict_quiz(room, devices)
    spot = ada.sees("Question 1 of 10").lags(600).middle_of("Win")
    ada.page.touchscreen.tap(*spot)
    ada.page.wait_for_function("() => document.body.innerText.includes('Question 2')")
    ada.lags(0).page.touchscreen.tap(*spot)
    ada.settles().sees("Question 2 of 10").tap("Lose").sees("Question 3 of 10")


def test_back_does_not_leave_a_quiz(room: Classroom, devices: Devices) -> None:
    ada = in_a_verdict_quiz(room, devices)
    for _ in range(2):
        ada.sees("Question 1 of 10").settles().page.evaluate("history.back()")
    ada.settles().tap("Win").sees("Question 2 of 10")


def test_a_complaint_below_the_fold_comes_into_view(room: Classroom, devices: Devices) -> None:
    ada = devices.take(SMALL_PHONE).join(room.link, "ada").open("Train", "Today's training")
    ada.tap("Begin", "Answer").is_told("Type a whole number.")


def test_a_wrong_code_is_explained_in_view_on_a_short_screen(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take(SIDEWAYS_PHONE)
    ada.page.goto(room.page)
    ada.page.get_by_label("Your name").fill("ada")
    ada.page.get_by_label("The class code").fill("tiger")
    ada.tap("Join").is_told("That is not the class code.")


def test_a_long_message_is_shown_whole_and_stays_text(room: Classroom, devices: Devices) -> None:
    ada = devices.take(SMALL_PHONE).join(room.link, "<img src=x>").sees("nimsum <img src=x>")
    message = "<b>Look</b> &amp; " + "think hard, " * 8 + "then vote"
    room.console().press(f"m{message}\r")
    expect(ada.page.get_by_text(message)).to_be_in_viewport(ratio=1)
    assert ada.page.locator("img, .news b").count() == 0


@pytest.mark.parametrize("word", ["שלום", "مرحبا"])
def test_hebrew_and_arabic_run_from_the_right(room: Classroom, devices: Devices, word: str) -> None:
    ada = devices.take().join(room.link, word)
    left_of = """(name, index) => {
        const letter = new Range();
        letter.setStart(name.firstChild, index);
        letter.setEnd(name.firstChild, index + 1);
        return letter.getBoundingClientRect().left;
    }"""
    name = ada.page.locator("header bdi:visible")
    assert name.evaluate(left_of, 0) > name.evaluate(left_of, len(word) - 1)


@pytest.mark.parametrize("place", ["navigation", "dialog"])
def test_a_line_is_copied_within_the_tap(
    room: Classroom, devices: Devices, place: Literal["navigation", "dialog"]
) -> None:
    ada = devices.take().join(room.link, "ada").open("Puzzles", "Today's puzzle")
    while not ada.settles().button("Copy").count():
        ada.page.keyboard.press("+")
        ada.page.keyboard.press("Enter")
    ada.page.evaluate(
        "addEventListener('copy', () => { window.copied = [`${getSelection()}`, navigator.userActivation.isActive] })"
    )
    if place == "dialog":
        ada.tap("More").settles()
    with room.frozen():
        ada.touch(ada.page.get_by_role(place).get_by_role("button", name="Copy"))
        line, is_within_the_tap = ada.page.evaluate("copied")
    assert re.match(r"nimsum.*/5", line) and is_within_the_tap
    assert "Shift" not in ada.sees("Copied").words()
