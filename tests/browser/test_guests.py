"""Guests in a browser: a viewer of a board, and the friend in a game."""

from classroom import CODE, HOST, PROGRAM, Classroom, Terminal, free_ports
from conftest import Devices


def open_room(room: Classroom, command: str) -> tuple[Terminal, str]:
    """Gives the owner's window, and the link for guests."""
    [port] = free_ports(1)
    page = f"http://{HOST}:{port}"
    flags = f"--code {CODE} --listen 127.0.0.1:0 --web 127.0.0.1:{port} --web-host {page}"
    owner = room.terminal([str(PROGRAM), *command.split(), *flags.split()]).sees("? help")
    return owner, f"{page}/#code={CODE}"


def test_the_link_alone_lets_a_viewer_watch_and_vote(room: Classroom, devices: Devices) -> None:
    presenter, link = open_room(room, "show 3 4 5")
    viewer = devices.take()
    viewer.page.goto(link)
    viewer.sees("Player 1 to move")
    presenter.sees("1 watching").press("v")
    viewer.sees("Your vote").tap("vote").sees("You voted to take 1")
    presenter.press("q").sees("End the demonstration?").press("y")
    viewer.is_told("ended")


def test_a_friend_plays_and_comes_back_after_a_reload(room: Classroom, devices: Devices) -> None:
    host, link = open_room(room, "host 1 1")
    friend = devices.take()
    friend.page.goto(link)
    friend.page.get_by_label("name").fill("bo")
    friend.tap("Join").sees("Who goes first").tap("I go second")
    host.sees("Your move").press("\r")
    friend.sees("Your move").page.reload()
    friend.sees("Your move").tap("take").sees("You win")
    host.sees("You 0, bo 1")
