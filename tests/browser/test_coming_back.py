"""Whatever happens to the page or the server, the student is soon in the same seat."""

import re
import signal

import pytest
from classroom import Classroom
from conftest import Devices
from playwright.sync_api import expect
from student import Student


def in_a_game(room: Classroom, devices: Devices) -> Student:
    ada = devices.take().join(room.link, "ada")
    return ada.tap("play", "Left more").sees("Take 2 from pile 1")


def test_a_reload_and_a_closed_tab_find_the_game_as_it_was(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_game(room, devices)
    # Not every pixel: Chromium smooths letters in one of two ways, from one load to the next.
    words, chip = ada.words(), ada.last_chip()
    ada.page.reload()
    assert ada.sees("Take 2 from pile 1").words() == words
    assert ada.last_chip() == chip
    ada.page.close()
    again = Student(ada.page.context.new_page())
    again.page.goto(room.page)
    again.sees("Take 2 from pile 1")


@pytest.mark.parametrize(
    ("how", "words"),
    [(signal.SIGKILL, "The connection was lost"), (signal.SIGTERM, "The class has ended")],
)
def test_a_restarted_server_gets_its_student_back_with_no_tap(
    room: Classroom, devices: Devices, how: signal.Signals, words: str
) -> None:
    ada = devices.take().join(room.link, "ada")
    room.console().press("v\r")
    ada.sees("Your vote").tap("vote").sees("You voted to take 1")
    room.server.process.send_signal(how)
    room.server.process.wait()
    ada.is_told(words)
    room.start().sees("joined: ada")
    ada.is_seated().tap("Left more", "vote").sees("You voted to take 2")
    assert room.results().count('"ada","vote"') == 1


def test_a_connection_that_dies_in_silence_is_noticed_after_a_tap(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_game(room, devices)
    room.server.process.send_signal(signal.SIGSTOP)
    ada.tap("Down pile").is_told("The connection was lost")
    room.server.process.send_signal(signal.SIGCONT)
    ada.is_seated().tap("help").sees("Help")


def test_a_displaced_tab_waits_to_be_asked(room: Classroom, devices: Devices) -> None:
    first = in_a_game(room, devices)
    second = Student(first.page.context.new_page())
    second.page.goto(room.page)
    second.sees("Take 2 from pile 1")
    first.is_told("opened somewhere else").tap("Go on in this tab").is_seated()
    second.is_told("opened somewhere else")


def later_tab(before: Student, link: str, year: int) -> Student:
    later = Student(before.page.context.new_page())
    before.page.close()
    later.page.clock.set_system_time(f"{year}-01-01")
    later.page.goto(link)
    return later


def test_a_shared_device_asks_the_next_student_who_they_are(
    room: Classroom, devices: Devices
) -> None:
    tab = later_tab(in_a_game(room, devices), room.link, 2100)
    tab.page.get_by_label("Your name").fill("ada")
    tab.tap("Join as someone else").sees("Type ada's seat number")
    tab = later_tab(tab, room.link, 2101)
    tab.page.get_by_label("Your name").fill("ben")
    tab.tap("Go on as ada").sees("Take 2 from pile 1")
    tab = later_tab(tab, room.link, 2102)
    expect(tab.button("Go on as ada")).to_be_visible()
    tab.page.get_by_label("Your name").fill("ben")
    tab.tap("Join as someone else").sees(r"nimsum\s+ben")
    later_tab(tab, room.link, 2103).tap("Go on as ben").sees(r"nimsum\s+ben")


def test_a_tab_left_open_asks_before_it_joins_next_weeks_class(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_game(room, devices)
    room.server.process.terminate()
    room.server.process.wait()
    ada.is_told("The class has ended").page.clock.set_system_time("2100-01-01")
    room.start()
    expect(ada.button("Go on as ada")).to_be_visible()
    assert "joined" not in room.server.words()
    ada.tap("Go on as ada").is_seated().sees(r"nimsum\s+ada")


def test_a_student_who_has_quit_comes_back_by_their_number(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada")
    number = re.findall(r"number\s+is\s+(\d{4})", ada.sees("next time").words())[0]
    ada.tap("quit").sees("Leave the class")
    expect(ada.button("quit")).to_have_count(0)
    ada.tap("yes").is_told("give your seat number")
    assert number not in ada.page.locator("#door").inner_text()
    ada.page.reload()
    ada.page.get_by_label("Your name").fill("ada")
    ada.tap("Join").sees("Type ada's seat number")
    ada.tap(*number, "open my seat").sees("Learn to win")


def test_a_removed_student_stays_out(room: Classroom, devices: Devices) -> None:
    ada = in_a_game(room, devices)
    room.console().press("\r").sees("Send them out").press("jjjjj\r")
    ada.is_told("The teacher has removed you")
    ada.page.reload()
    expect(ada.button("Join")).to_be_visible()


def test_a_blocked_socket_is_explained(room: Classroom, devices: Devices) -> None:
    ada = devices.take()
    ada.page.route_web_socket("**/ws", lambda socket: socket.close())
    ada.page.goto(room.link)
    ada.page.get_by_label("Your name").fill("ada")
    ada.tap("Join").is_told("this network may block WebSockets")
