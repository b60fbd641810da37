"""Whatever happens to the page or the server, the student is soon in the same seat."""

import re
import signal

import pytest
from classroom import HOST, Classroom
from conftest import Devices
from playwright.sync_api import expect
from student import Student


def in_a_game(room: Classroom, devices: Devices) -> Student:
    ada = devices.take().join(room.link, "ada")
    return ada.open("Play").tap("pile 1: take 2").sees("Take 2 from pile 1")


def test_a_reload_and_a_closed_tab_find_the_game_as_it_was(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_game(room, devices)
    words, chip = ada.words(), ada.middle_of("pile 3: take 1")
    ada.page.reload()
    assert ada.sees("Take 2 from pile 1").words() == words
    assert ada.middle_of("pile 3: take 1") == chip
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
    ada.sees("Your vote").tap("Vote").sees("You voted to take 1")
    room.server.process.send_signal(how)
    room.server.process.wait()
    ada.is_told(words)
    room.start().sees("joined: ada")
    ada.is_seated().tap("pile 1: take 2", "Vote").sees("You voted to take 2")
    assert room.results().count('"ada","vote"') == 1


def test_a_connection_that_dies_in_silence_is_noticed_after_a_tap(
    room: Classroom, devices: Devices
) -> None:
    ada = in_a_game(room, devices)
    with room.frozen():
        ada.tap("pile 2: take 1").is_told("The connection was lost")
    ada.is_seated().more("Help").sees("hollow chips")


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
    ada.more("Quit").sees("Leave the class").tap("Yes").is_told("give your seat number")
    assert number not in ada.page.locator("#door").inner_text()
    ada.page.reload()
    ada.page.get_by_label("Your name").fill("ada")
    ada.tap("Join").sees("Type ada's seat number")
    expect(ada.page.get_by_label("Seat number")).to_be_focused()
    room.console().press("z").sees("xor").press("kkk\r")
    ada.type(number).tap("Open my seat").sees("Question 1 of 10")
    expect(ada.page.get_by_label("Your answer")).to_have_value("")


def test_a_renamed_student_is_offered_their_new_name(room: Classroom, devices: Devices) -> None:
    ada = devices.take().join(room.link, "ada")
    room.console().press("\r").sees("Rename").press("j\r").sees("name").press("Augusta\r")
    expect(
        later_tab(ada.sees("nimsum Augusta"), room.link, 2100).button("Go on as Augusta")
    ).to_be_visible()


def test_another_browser_takes_over_a_connected_seat_by_its_number(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take().join(room.link, "ada")
    number = re.findall(r"number is (\d{4})", ada.sees("next time").words())[0]
    scanner = devices.take()
    scanner.page.goto(room.link)
    scanner.page.get_by_label("Your name").fill("ada")
    scanner.tap("Join").sees("Type ada's seat number").type(number).tap("Open my seat").sees(
        "Learn to win"
    )
    ada.is_told("opened somewhere else")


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


def test_safari_is_told_that_an_address_of_numbers_may_be_the_trouble(
    room: Classroom, devices: Devices
) -> None:
    ada = devices.take()
    ada.page.add_init_script(
        "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"
    )
    ada.page.route_web_socket("**/ws", lambda socket: socket.close())
    ada.page.goto(room.link.replace(HOST, "127.0.0.1"))
    ada.page.get_by_label("Your name").fill("ada")
    ada.tap("Join").is_told("Try another browser")


def test_the_link_alone_lets_a_viewer_watch_and_vote(room: Classroom, devices: Devices) -> None:
    presenter, link = room.open("show 3 4 5")
    viewer = devices.take()
    viewer.page.goto(link)
    viewer.sees("Player 1 to move")
    presenter.sees("1 watching").press("v")
    viewer.sees("Your vote").tap("Vote").sees("You voted to take 1")
    presenter.press("q").sees("End the demonstration?").press("y")
    viewer.is_told("ended")
