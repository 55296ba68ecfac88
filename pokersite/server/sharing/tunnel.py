"""What the two tunnel programs have in common."""

import io
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path

from pokersite.server.errors import SetupError
from pokersite.server.folder import DataFolder
from pokersite.server.service import Service, wait_until

SERVICE = "tunnel"
START_SECONDS = 60
TETHER = Path(__file__).with_name("tether.py")


class Tunnel(Service, ABC):
    """Its output is read and not stored, because it can name the paths of requests, which hold secret links."""

    title: str
    about_address: str  # Tells the host whether the address lasts.

    def __init__(self, folder: DataFolder, program: Path, port: int) -> None:
        super().__init__(folder, SERVICE)
        self.program = program
        self.target = f"http://127.0.0.1:{port}"
        self.url: str | None = None
        self.problem: str | None = None  # A sentence that gives the host's next step.
        self._reader = threading.Thread()

    @abstractmethod
    def launch(self) -> None:
        """Starts the program through `run`. Raises `SetupError` if it is plain that it would fail."""

    @abstractmethod
    def read(self, line: str) -> None:
        """Takes in a line of the program's output, which may settle `url` or `problem`."""

    def open(self) -> None:
        """Returns once the address is known."""
        self.launch()
        try:
            wait_until(lambda: self.url or self.problem or not self._reader.is_alive(), START_SECONDS)
            if not self.url:
                raise SetupError(self.problem or f"{self.title} gave no address: check the internet connection.")
        except BaseException:
            self.stop()
            raise

    def run(self, arguments: list[str], environment: Mapping[str, str]) -> None:
        self.stop()
        self.url = self.problem = None
        command = [sys.executable, "-I", str(TETHER), str(self.program), *arguments]
        self.spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment)
        self._reader = threading.Thread(target=self._read_all, args=[self.child], name=SERVICE, daemon=True)
        self._reader.start()

    def ask_to_stop(self) -> None:
        """The tether then ends the program, and any that it started."""
        if self.child and self.child.stdin:
            self.child.stdin.close()

    def _read_all(self, child: "subprocess.Popen[bytes]") -> None:
        assert child.stdout is not None
        last_words = ""
        with io.TextIOWrapper(child.stdout, "utf-8", "replace") as output:
            for line in filter(None, map(str.strip, output)):
                if child is self.child:
                    self.read(last_words := line)
        if child is self.child and last_words and not (self.url or self.problem):
            self.problem = f"{self.title} gave no address, and said: {last_words[:300]}"
