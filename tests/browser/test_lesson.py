"""A lesson on a phone, by touch alone."""

import re
from functools import reduce
from operator import xor
from string import digits

from classroom import CODE, Classroom
from conftest import Devices
from playwright.sync_api import expect
from student import LAPTOP, Student


def test_a_typed_address_asks_for_the_code_and_a_wrong_one_can_be_put_right(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take()
    ada.page.goto(room.page)
    assert not ada.page.evaluate("isSecureContext")
    ada.page.get_by_label("Your name").fill("Ada O'Brien")
    ada.page.get_by_label("The class code").fill("tiger")
    ada.tap("Join").is_told("That is not the class code.")
    ada.page.get_by_label("The class code").fill(CODE.upper().replace("-", " "))
    ada.tap("Join").sees(r"nimsum\s+Ada O'Brien")


def test_a_whole_game_is_won_with_taps_on_the_board_and_the_pad(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada")
    ada.tap("play").sees("Your move")
    chip = ada.last_chip()
    ada.page.touchscreen.tap(*chip)
    ada.sees(r"Take \d from pile 3\?")
    ada.page.touchscreen.tap(*chip)
    ada.sees("The computer took")
    ada.tap("More keys", "r Play the same piles again").sees("Take 1 from pile 1")
    while "You win" not in (words := ada.sees("Your move|You win").words()):
        piles = piles_in_the_panel(words)
        total = reduce(xor, piles)
        pile = next(index for index, size in enumerate(piles) if size ^ total < size)
        amount = piles[pile] - (piles[pile] ^ total)
        choose(ada, pile + 1, amount)
        ada.tap("take")
        expect(ada.page.locator("#text")).not_to_contain_text(
            f"Take {amount} from pile {pile + 1}?"
        )
    assert '"ada","game"' in room.results()


def piles_in_the_panel(words: str) -> list[int]:
    rows = re.findall(r"^(?:▸ )?(?:pile )?[123]:? .* ([01] [01] [01])$", words, re.MULTILINE)
    assert len(rows) == 3, words
    return [int(bits.replace(" ", ""), 2) for bits in rows]


def choose(student: Student, pile: int, amount: int) -> None:
    for _ in range(3):
        shown = re.findall(r"Take \d from pile (\d)", student.words())[0]
        if shown == str(pile):
            break
        student.tap("Down pile").sees(rf"from pile [^{shown}]\?")
    student.tap("Show the digits", str(amount), "Show the arrows")
    student.sees(rf"Take {amount} from pile {pile}\?")


def test_a_sliding_finger_previews_a_move_and_scrolls_the_ideas(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada").tap("play").sees("Take 1 from pile 1")
    x, y = ada.last_chip()
    ada.slide((x + 60, y), across=-60, down=0).sees(r"Your move\. Take \d from pile 3\?")
    ada.page.set_viewport_size({"width": 320, "height": 568})
    ada.tap("More keys", "i Look up an idea or a word").sees("When two piles are")
    ada.slide((160, 300), across=0, down=-200)
    expect(ada.page.locator("#text")).not_to_contain_text("When two piles are")


def test_digits_keep_their_places_when_an_answer_needs_a_space(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada")
    teacher = room.console().press("z").sees("xor").press("kkk\r")
    ada.sees("Question 1 of 10")
    places = [ada.button(digit).bounding_box() for digit in digits]
    teacher.press("z").sees("xor").press("j\r")
    expect(ada.button("Space")).to_be_visible()
    assert [ada.button(digit).bounding_box() for digit in digits] == places


def test_a_vote_counts_beside_one_over_ssh(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "ada")
    ben = room.ssh("ben")
    teacher = room.console().press("v\r").sees("0 of 2")
    ada.sees("Your vote").tap("Left more", "vote").sees("You voted to take 2 from pile 1")
    ben.sees("Your vote").press("\r").sees("You voted to take 1")
    teacher.sees("2 of 2")
    assert '"ada","vote","nim 3 4 5","take 2 from pile 1","true"' in room.results()
    assert '"ben","vote","nim 3 4 5","take 1 from pile 1","false"' in room.results()


def test_a_quiz_is_read_and_answered_on_the_pad(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "ada")
    teacher = room.console().press("z").sees("xor").press("kkk\r")
    for number in range(1, 11):
        words = ada.sees(f"Question {number} of 10").words()
        numbers = re.findall(r"(\d+) (?:xor|\^) (\d+)", words)[0]
        ada.tap(*str(reduce(xor, map(int, numbers))), "7", "Backspace", "answer")
    ada.sees("You answered 10 of 10")
    teacher.press("\r")
    ada.sees("Done")
    assert room.results().count('"true"') == 10


def test_a_phones_keyboard_types_text_though_it_names_no_key(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada")
    ada.page.keyboard.type("ge/")
    ada.tap("Keyboard")
    ada.page.keyboard.insert_text("kaylez")
    ada.page.keyboard.press("Backspace")
    ada.page.keyboard.insert_text("s 7")
    ada.tap("use it").sees("Explore · kayles 7")
    expect(ada.page.get_by_label("Type here")).not_to_be_focused()


def test_a_laptop_has_its_keys_and_mouse_and_the_browser_keeps_its_own(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take(LAPTOP).join(room.link, "ada")
    ada.tap("play").sees("Your move")
    ada.page.keyboard.press("Control+c")
    ada.page.keyboard.press("ArrowDown")
    ada.sees(r"Take 1 from pile 2\?")
    ada.page.mouse.move(*ada.last_chip())
    ada.sees(r"from pile 3\?")


def test_names_and_messages_stay_text(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "<img src=x>").sees(r"nimsum\s+<img src=x>")
    room.console().press("m<b>Look</b> &amp;\r")
    ada.sees("<b>Look</b> &amp;")
    assert ada.page.locator("img, b").count() == 0
