"""A real class on loopback: its server, and programs on pseudo-terminals."""

import os
import pty
import signal
import socket
import subprocess
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyte

PROGRAM = Path(__file__).resolve().parents[2] / "target/debug/nimsum"
# The browser maps it to loopback. Unlike localhost, it is no secure context, as in a school.
HOST = "class.test"
CODE = "tiger-lemon-427"
TIMEOUT_SECONDS = 30
QUERY, REPLY = b"\x1b[c", b"\x1b[?62c"


class Terminal:
    def __init__(self, command: list[str], environment: dict[str, str], size: tuple[int, int]):
        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self.changed = threading.Condition()
        self.ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (rows, columns))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
        )
        os.close(theirs)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        stream = pyte.ByteStream(self.screen)
        # Reading fails once the program has gone.
        with suppress(OSError):
            while chunk := os.read(self.ours, 1 << 16):
                os.write(self.ours, REPLY * chunk.count(QUERY))
                with self.changed:
                    stream.feed(chunk)
                    self.changed.notify_all()

    def words(self) -> str:
        with self.changed:
            return " ".join(" ".join(self.screen.display).split())

    def wait_until(self, holds: Callable[[], bool]) -> None:
        with self.changed:
            assert self.changed.wait_for(holds, TIMEOUT_SECONDS), self.words()

    def sees(self, text: str) -> "Terminal":
        self.wait_until(lambda: text in self.words())
        return self

    def press(self, keys: str) -> "Terminal":
        os.write(self.ours, keys.encode())
        return self


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [int(held.getsockname()[1]) for held in sockets]
    for held in sockets:
        held.close()
    return ports


class Classroom:
    """It keeps its ports, so that it can be started again."""

    def __init__(self, home: Path):
        self.environment = {
            "PATH": os.environ["PATH"],
            "TERM": "xterm-256color",
            "NIMSUM_HOME": str(home),
        }
        self.ssh_port, self.web_port = free_ports(2)
        self.page = f"http://{HOST}:{self.web_port}"
        self.link = f"{self.page}/#code={CODE}"
        self.terminals: list[Terminal] = []
        self.server = self.start()

    def terminal(self, command: list[str], size: tuple[int, int] = (80, 24)) -> Terminal:
        self.terminals.append(Terminal(command, self.environment, size))
        return self.terminals[-1]

    def serve(self, flags: str, size: tuple[int, int] = (80, 24)) -> Terminal:
        return self.terminal([str(PROGRAM), "serve", *flags.split()], size)

    def start(self) -> Terminal:
        sockets = f"--listen 127.0.0.1:{self.ssh_port} --web 127.0.0.1:{self.web_port}"
        flags = f"--headless --code {CODE} {sockets} --web-host {self.page}"
        self.server = self.serve(flags, (200, 50)).sees("host key")
        return self.server

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """The server answers nothing meanwhile, but keeps its connections."""
        self.server.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.server.process.send_signal(signal.SIGCONT)

    def open(self, command: str) -> tuple[Terminal, str]:
        """Opens a room beside the class. Gives its owner's window, and the link for guests."""
        [port] = free_ports(1)
        page = f"http://{HOST}:{port}"
        flags = f"--code {CODE} --listen 127.0.0.1:0 --web 127.0.0.1:{port} --web-host {page}"
        owner = self.terminal([str(PROGRAM), *command.split(), *flags.split()]).sees("? help")
        return owner, f"{page}/#code={CODE}"

    def console(self) -> Terminal:
        return self.serve("--attach").sees("console (private)")

    def projector_link(self) -> str:
        return self.server.words().split("projector: ")[1].split()[0]

    def ssh(self, name: str) -> Terminal:
        options = "-F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null"
        student = self.terminal(f"ssh {options} -p {self.ssh_port} {name}@127.0.0.1".split())
        return student.sees("password:").press(f"{CODE}\r").sees("? help")

    def run(self, *flags: str) -> str:
        command = [str(PROGRAM), "serve", *flags]
        return subprocess.check_output(command, env=self.environment, text=True)

    def results(self) -> str:
        return self.run("--export")

    def close(self) -> None:
        for terminal in self.terminals:
            terminal.process.kill()
            terminal.process.wait()
