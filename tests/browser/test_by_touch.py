"""Everything that a student does, by touch alone, on each size of phone."""

import re
import time
from contextlib import suppress
from functools import reduce
from operator import xor

import pytest
from classroom import CODE, Classroom
from conftest import Devices
from playwright.sync_api import TimeoutError, expect
from student import FINGER, PHONES, Device, Student

on_each_phone = pytest.mark.parametrize("phone", PHONES, ids=lambda phone: phone.name)

GAME_OVER = re.compile(r"You win|Computer wins|bo wins|[Hh]ost wins")
LONGEST_GAME_SECONDS = 120
# The entries at the end of the gallery that are not games.
TOOLS = 6


def assert_all_is_in_reach(student: Student) -> None:
    """The board is whole in the window, and its pieces fit a finger or have arrows to reach them."""
    expect(student.page.locator(".stage .piece").first).to_be_visible()
    for control in student.page.locator(".board, :is(header, .bar) button:visible").all():
        expect(control, student.words()).to_be_in_viewport(ratio=0.99)
    for button in student.page.locator(":is(header, .bar) button:visible").all():
        box = button.bounding_box()
        assert box and min(box["width"], box["height"]) >= FINGER
    piece = student.page.locator(".stage .piece").first.bounding_box()
    assert piece
    if min(piece["width"], piece["height"]) < FINGER - 0.5:
        expect(student.page.locator(".stepper")).to_be_visible()


class Player:
    """Knows no rule: tries the pieces from the last, until one of them makes a move."""

    def __init__(self, student: Student):
        self.student = student
        self.position = ""
        self.misses = 0

    def has_finished(self) -> bool:
        return bool(GAME_OVER.search(self.student.words()))

    def try_a_move(self) -> None:
        page = self.student.page
        pieces = page.locator(".stage .piece")
        position = str(page.locator(".figure").evaluate_all("all => all.map(it => it.ariaLabel)"))
        self.misses = self.misses + 1 if position == self.position else 0
        self.position = position
        button = page.locator(".bar .primary").filter(has_not_text=re.compile("game|Learn|Rematch"))
        # The turn may pass at any moment.
        with suppress(TimeoutError):
            if count := pieces.count():
                pieces.nth(count - 1 - self.misses % count).tap(timeout=500)
                button.tap(timeout=1000)


def test_every_game_in_the_gallery_is_played_to_its_end(room: Classroom, devices: Devices) -> None:
    """The phones play at once, so that they wait for the computer together."""
    students = [
        devices.take(phone, motion="reduce").join(room.link, phone.name) for phone in PHONES
    ]
    for student in students:
        student.open("All games").sees("Analysis board")
    games = students[0].page.locator(".entry > span").all_text_contents()[:-TOOLS]
    assert len(games) > 20
    for game in games:
        for student in students:
            if "Who goes first" in student.open(game).sees("Your move|Who goes").words():
                student.tap("I go first")
            assert_all_is_in_reach(student)
        players = [Player(student) for student in students]
        deadline = time.monotonic() + LONGEST_GAME_SECONDS
        while players := [player for player in players if not player.has_finished()]:
            assert time.monotonic() < deadline, players[0].student.words()
            for player in players:
                player.try_a_move()
        for student in students:
            student.tap("Back")


def piles_of(student: Student) -> list[int]:
    counts = student.page.locator(".figure .count").all_text_contents()
    return [int(count.split("→")[0]) for count in counts]


def choose_the_winning_move(student: Student) -> Student:
    expect(student.page.locator(".stage .piece").first).to_be_visible()
    piles = piles_of(student)
    total = reduce(xor, piles)
    pile = next(index for index, size in enumerate(piles) if size ^ total < size)
    amount = piles[pile] - (piles[pile] ^ total)
    return student.tap(f"pile {pile + 1}: take {amount}").sees(
        rf"Take {amount} from pile {pile + 1}\?"
    )


@on_each_phone
def test_a_lesson_is_finished(room: Classroom, devices: Devices, phone: Device) -> None:
    ada = devices.take(phone, motion="reduce").join(room.link, "ada")
    ada.open("Learn to win", "Two piles: mirror").tap("Begin")
    for turn in range(40):
        if "Lesson finished" in ada.words():
            return
        if ada.button("Take").count():
            choose_the_winning_move(ada).tap("Take")
        elif ada.button("Lose").count():
            ada.tap("Lose")
        elif ada.page.locator(".answers").count():
            entries = ada.page.locator(".answers .entry")
            ada.touch(entries.nth(turn % entries.count()))
        else:
            ada.touch(ada.page.locator(".bar .primary"))
        ada.settles()
    raise AssertionError(ada.words())


@on_each_phone
def test_training_is_answered_by_flipping_bits_and_by_typing(
    room: Classroom, devices: Devices, phone: Device
) -> None:
    ada = devices.take(phone).join(room.link, "ada").open("Train", "Today's training").tap("Begin")
    ada.sees("Try 1 of 2: 6 xor 0").tap("Flip the 4", "Flip the 2")
    expect(ada.page.get_by_label("Your answer")).to_have_value("6")
    first, second = re.findall(
        r"Try 2 of 2: (\d+) xor (\d+)", ada.tap("Answer").sees("Try 2").words()
    )[0]
    expect(ada.page.get_by_label("Your answer")).to_have_attribute("inputmode", "numeric")
    ada.type(str(int(first) ^ int(second))).tap("Answer").sees("You've got it")
    ada.touch(ada.page.locator(".bar .primary")).sees("warm-up")
    for _ in range(3):
        first, second = re.findall(r"(\d+) xor (\d+)", ada.settles().words())[0]
        ada.type(str(int(first) ^ int(second))).tap("Answer")
    ada.sees("Unit 1")
    assert room.results().count('"true"') == 3


@on_each_phone
def test_a_puzzle_is_solved(room: Classroom, devices: Devices, phone: Device) -> None:
    ada = devices.take(phone).join(room.link, "ada").open("Puzzles", "Today's puzzle")
    choose_the_winning_move(ada.sees("Find a winning move")).tap("Answer").is_told("Correct.")


@on_each_phone
def test_a_rule_of_each_family_is_played(room: Classroom, devices: Devices, phone: Device) -> None:
    ada = devices.take(phone, motion="reduce").join(room.link, "ada")
    ada.open("All games", "Write a rule")
    for example in ["Equal parts", "The king", "Three steps", "Exactly three coins"]:
        ada.open(example).tap("Play it").sees("Your move")
        assert_all_is_in_reach(ada)
        player, deadline = Player(ada), time.monotonic() + LONGEST_GAME_SECONDS
        while not player.has_finished():
            assert time.monotonic() < deadline, ada.words()
            player.try_a_move()
        ada.tap("Back")


@on_each_phone
def test_a_rule_is_written_and_played(room: Classroom, devices: Devices, phone: Device) -> None:
    ada = devices.take(phone).join(room.link, "ada").open("All games", "Write a rule")
    ada.tap("Clear").sees("type what a pile of n may become").type("n-1; n-")
    expect(ada.page.locator("mark")).to_be_visible()
    ada.page.keyboard.insert_text("4")
    ada.sees("may become 20 or 17").tap("Play it", "take 4", "Take").sees("The computer took")


@on_each_phone
def test_a_vote_counts_beside_one_over_ssh(
    room: Classroom, devices: Devices, phone: Device
) -> None:
    ada = devices.take(phone).join(room.link, "ada")
    ben = room.ssh("ben")
    teacher = room.console().press("v\r").sees("0 of 2")
    assert_all_is_in_reach(ada.sees("Your vote"))
    ada.tap("pile 1: take 2", "Vote").is_told("You voted to take 2 from pile 1")
    ben.sees("Your vote").press("\r").sees("You voted to take 1")
    teacher.sees("2 of 2")
    assert '"ada","vote","nim 3 4 5","take 2 from pile 1","true"' in room.results()
    assert '"ben","vote","nim 3 4 5","take 1 from pile 1","false"' in room.results()


@on_each_phone
def test_a_quiz_is_answered_in_one_field(room: Classroom, devices: Devices, phone: Device) -> None:
    ada = devices.take(phone).join(room.link, "ada")
    teacher = room.console().press("z").sees("xor").press("kkk\r")
    field = ada.sees("Question 1 of 10").page.get_by_label("Your answer").element_handle()
    for number in range(1, 11):
        numbers = re.findall(r"(\d+) xor (\d+)", ada.sees(f"Question {number} of 10").words())[0]
        # The phone's keyboard stays open only while the same field has the focus.
        assert field.evaluate("field => field === document.activeElement && field.value === ''")
        ada.page.keyboard.insert_text(f"{reduce(xor, map(int, numbers))}7")
        ada.page.keyboard.press("Backspace")
        ada.tap("Answer")
    ada.sees("You answered 10 of 10")
    teacher.press("\r")
    ada.sees("Done")
    assert room.results().count('"true"') == 10


@on_each_phone
def test_a_host_plays_a_friend(room: Classroom, devices: Devices, phone: Device) -> None:
    host, link = room.open("host 1 2")
    friend = devices.take(phone)
    friend.page.goto(link)
    friend.page.get_by_label("name").fill("bo")
    friend.tap("Join").sees("Who goes first").tap("I go first", "pile 2: take 1", "Take")
    host.sees("Your move").press("\r")
    friend.sees("took 1").page.reload()
    friend.sees("Your move").tap("Take").sees("You win")
    host.sees("You 0, bo 1")


@on_each_phone
def test_a_student_plays_a_partner_on_ssh(room: Classroom, devices: Devices, phone: Device) -> None:
    ada, bo = Player(devices.take(phone, motion="reduce").join(room.link, "ada")), room.ssh("bo")
    room.console().press("p").sees("Which position").press("1 1\r")
    ada.student.sees("You are playing bo")
    deadline = time.monotonic() + LONGEST_GAME_SECONDS
    while not ada.has_finished():
        assert time.monotonic() < deadline, ada.student.words()
        ada.try_a_move()
        if "Your move" in bo.words():
            bo.press("\r")
    bo.sees("for a rematch")


def test_a_typed_address_asks_for_the_code(room: Classroom, devices: Devices) -> None:
    ada = devices.take()
    ada.page.goto(room.page)
    assert not ada.page.evaluate("isSecureContext")
    ada.page.get_by_label("Your name").fill("Ada O'Brien")
    ada.page.get_by_label("The class code").fill(CODE.upper().replace("-", " "))
    ada.tap("Join").sees("nimsum Ada O'Brien")
