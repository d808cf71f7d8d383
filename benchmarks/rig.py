"""What every measure shares: the chosen options, a scratch folder and pinned processes."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WARM_UP_SECONDS = 2


class BenchmarkError(Exception):
    """A check failed or something is missing. The message says which."""


@dataclass(frozen=True)
class Rig:
    servers: tuple[str, ...]
    rounds: int
    seconds: float
    folder: Path
    server_core: int
    generator_core: int
    profile: Path | None
    before: Path | None = None
    """The `mcm` command of another version, which takes turns with this one."""

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def turns(self, names: Sequence[str]) -> Iterator[str]:
        """Each name once a round, with another one going first each time."""
        for number in range(self.rounds):
            first = number % len(names)
            yield from [*names[first:], *names[:first]]


@dataclass(frozen=True)
class Child:
    """A process that talks in lines, with its standard error kept for when it fails."""

    name: str
    process: subprocess.Popen[str]
    log: Path

    def read_line(self) -> str:
        assert self.process.stdout is not None
        if line := self.process.stdout.readline():
            return line
        raise BenchmarkError(f"{self.name} stopped: {self.log.read_text()[-2000:].strip()}")


@contextmanager
def spawn(rig: Rig, name: str, command: Sequence[str | Path], core: int) -> Iterator[Child]:
    """Runs a command on one core. It ends by SIGKILL, so a server gets no last chance to save."""
    log = rig.new_folder() / "stderr.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            preexec_fn=lambda: os.sched_setaffinity(0, {core}),
        ) as process,
    ):
        try:
            yield Child(name, process, log)
        finally:
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def run(command: Sequence[str | Path], *, cwd: Path | None = None, user: str | None = None) -> str:
    """Runs a command to its end, and returns what it printed."""
    done = subprocess.run(command, cwd=cwd, user=user, capture_output=True, text=True)
    if done.returncode:
        said = (done.stderr or done.stdout)[-2000:].strip()
        raise BenchmarkError(f"{Path(command[0]).name} failed: {said}")
    return done.stdout
