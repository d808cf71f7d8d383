"""A throw-away PostgreSQL on loopback, with its default durability."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg

from benchmarks.rig import BenchmarkError, Rig, free_port, run


@dataclass(frozen=True)
class Cluster:
    address: str
    pid: int

    def new_database(self) -> str:
        name = f"mcm_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.address}/{name}"


@contextmanager
def running_cluster(rig: Rig) -> Iterator[Cluster]:
    """It inherits the generator's core from this process."""
    programs = _programs()
    folder = rig.new_folder()
    data, password_file = folder / "data", folder / "password"
    password = secrets.token_hex(16)
    password_file.write_text(password)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        rig.folder.chmod(0o711)
        shutil.chown(folder, user)
        shutil.chown(password_file, user)

    def control(program: str, *options: str) -> None:
        run([programs / program, f"--pgdata={data}", *options], cwd=folder, user=user)

    control(
        "initdb",
        *["--username=mcm", "--auth=scram-sha-256", f"--pwfile={password_file}"],
        *["--encoding=UTF8", "--no-locale", "--no-sync"],
    )
    port = free_port()
    settings = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
    control("pg_ctl", "start", "--wait", f"--log={folder / 'log'}", f"--options={settings}")
    try:
        pid = int((data / "postmaster.pid").read_text().split()[0])
        yield Cluster(f"postgresql://mcm:{password}@127.0.0.1:{port}", pid)
    finally:
        control("pg_ctl", "stop", "--wait", "--mode=immediate")


def _programs() -> Path:
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    if installed := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(installed, key=lambda path: float(path.parts[-3])).parent
    raise BenchmarkError("`initdb` was not found: install PostgreSQL, or pass `--skip nodes`.")
