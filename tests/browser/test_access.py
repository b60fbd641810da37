"""axe-core finds nothing serious on any kind of screen, light or dark."""

from pathlib import Path
from typing import Literal

from classroom import Classroom
from conftest import Devices
from student import LAPTOP, PROJECTOR, Student

AXE = Path(__file__).resolve().parents[2] / ".ci/node_modules/axe-core/axe.min.js"
SCHEMES: list[Literal["light", "dark"]] = ["light", "dark"]
FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
    return serious.map((it) => `${it.id}: ${it.nodes[0].html} ${it.nodes[0].failureSummary}`);
}"""

# The keys that lead from each screen to the next, and words of that next screen.
TOUR = [
    ("?", "Show the help"),
    ("Escape q", "Are you sure"),
    ("n g", "Taking chips"),
    ("s", "Set up a game"),
    ("Escape r", "may become 19"),
    (";", "A number, a name"),
    ("Escape e w", "Grundy values"),
    ("/", "Type a position"),
    ("Escape Escape Escape p", "Your move"),
    ("i", "The ideas"),
    ("Tab", "ex-or"),
    ("Escape t t t Enter", "Undo"),
    ("Escape l", "First steps"),
    ("j Enter", "a win earns"),
    ("Escape Escape z", "Five positions"),
    ("Enter", "A warm-up"),
    ("+ Enter", "Copy|winning move|Correct"),
    ("Escape j Enter", "rating 1000"),
    ("Escape j Enter", "♥♥♥"),
    ("Escape j j Enter", "first to 3"),
    ("Escape y Escape t", "Today's training"),
    ("Enter", "Begin"),
    ("Enter", "What XOR does"),
    ("Tab", "warm-up"),
    ("9 9 Enter", "99"),
    ("Escape Escape Escape t j Enter", "verdict"),
    ("s", "Sprint"),
    ("Escape Escape Escape t j j Enter", "XOR map"),
    ("Escape j Enter", "Progress"),
]


def check(student: Student) -> Student:
    page = student.settles().page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    for scheme in SCHEMES:
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FAULTS) == [], f"{scheme}: {student.words()}"
    return student


def check_after(student: Student, keys: str, words: str) -> None:
    for key in keys.split():
        student.page.keyboard.press(key)
        student.page.wait_for_timeout(120)
    check(student.sees(words))


def test_the_check_can_fail(room: Classroom, devices: Devices) -> None:
    ada = check(devices.take().join(room.link, "ada"))
    ada.page.locator("h1:visible").evaluate("title => title.style.opacity = 0.2")
    assert any("color-contrast" in fault for fault in ada.page.evaluate(FAULTS))


def test_the_door_the_menus_and_the_tools(room: Classroom, devices: Devices) -> None:
    ada = devices.take(LAPTOP, motion="reduce")
    ada.page.goto(room.page)
    check(ada).join(room.link, "ada")
    check(check(ada).tap("More")).tap("Close")
    for keys, words in TOUR:
        check_after(ada, keys, words)
    with room.frozen():
        check(ada.tap("More").is_told("The connection was lost"))


def test_every_game_with_its_answer_and_a_games_end(room: Classroom, devices: Devices) -> None:
    ada = (
        devices.take(motion="reduce")
        .join(room.link, "ada")
        .open("All games")
        .sees("Analysis board")
    )
    for game in ada.page.locator(".entry > span").all_text_contents()[:-6]:
        ada.open(game).sees("Your move|Who goes")
        while ada.settles().page.locator("[data-key=x]").text_content() != "Just the game":
            ada.page.keyboard.press("x")
        check(ada).tap("Back")
    ada.open("Nim")
    while "Computer wins" not in ada.settles().words():
        ada.page.keyboard.press("Enter")
    check_after(check(ada), "v", "Review")


def test_the_lessons_with_slates_and_tables(room: Classroom, devices: Devices) -> None:
    ada = devices.take(motion="reduce").join(room.link, "ada").open("Learn to win").sees("of 165")
    for lesson in [
        "Binary: packing a pile",
        "Three piles: pairing off",
        "Finding the move",
        "Why it works",
        "Workshop: working backward",
        "Giving each pile a value",
    ]:
        ada.open(lesson).sees("Begin")
        while "Nearly there" not in ada.settles().words():
            check_after(ada, "Tab", "step|Nearly there")
        ada.tap("Back")


def test_a_seats_door_and_the_end_of_a_rush(room: Classroom, devices: Devices) -> None:
    ada = devices.take(motion="reduce").join(room.link, "ada").open("Puzzles").sees("Five")
    ada.touch(ada.page.locator(".entry").nth(2)).sees("♥♥♥")
    while "♥" in ada.settles().words():
        ada.touch(ada.page.locator(".bar .primary"))
    check(ada)
    other = devices.take()
    other.page.goto(room.link)
    other.page.get_by_label("Your name").fill("ada")
    check(other.tap("Join").sees("seat number"))


def test_a_hosts_friend_and_a_demonstrations_viewer(room: Classroom, devices: Devices) -> None:
    friend, viewer = devices.take(motion="reduce"), devices.take(motion="reduce")
    friend.page.goto(room.open("host 1 2")[1])
    check(friend).page.get_by_label("name").fill("bo")
    check(check(friend.tap("Join").sees("Who goes first")).tap("I go first").sees("Your move"))
    viewer.page.goto(room.open("show 3 4 5")[1])
    check(viewer.sees("Player 1 to move"))


def test_a_class_on_a_phone_and_on_the_wall(room: Classroom, devices: Devices) -> None:
    wall = devices.take(PROJECTOR, motion="reduce")
    wall.page.goto(room.projector_link())
    ada = devices.take(motion="reduce").join(room.link, "ada")
    teacher = room.console()
    for keys, words, answer in [
        ("", "Learn to win", ""),
        ("d\r", "to move", ""),
        ("v\r", "Your vote", "Vote"),
        ("\r", "Voting is closed", ""),
        ("\r", "To win", ""),
        ("p\r", "You are playing", ""),
        ("z\r", "Question 1", "Win"),
        ("", "Question 2", "Your answers"),
        ("", "Choose an answer to change", ""),
        ("\r", "Closed", ""),
        ("\r", "of 10", ""),
        ("mLook here\r ", "Look up", ""),
    ]:
        teacher.press(keys)
        check(ada.sees(words)).tap(*filter(None, [answer]))
        check(wall)
