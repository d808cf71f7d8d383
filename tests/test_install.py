"""A built wheel serves from any folder, and finds a plug-in that is installed beside it."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from mcm.client import Client
from tests.moving.campaigns import signed_in
from tests.store.test_releases import FIRST, restore
from tests.support.pictures import fetch, http, noise, saved, upload
from tests.support.processes import ServerProcess

ROOT = Path(__file__).parent.parent
SHIPPED = {".py", ".typed", ".toml", ".html", ".js", ".ts", ".css", ".png", ".svg", ".webmanifest"}


def pip(*arguments):
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """MCM's own is built from no more than the Dockerfile copies, and two plug-ins'."""
    wheels, source = map(tmp_path_factory.mktemp, ("wheels", "source"))
    for names in re.findall(r"^COPY (.+) /source/", (ROOT / "Dockerfile").read_text(), re.M):
        for name in names.split():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    plug_ins = ROOT / "examples" / "mcm-nerve", ROOT / "tests" / "release_1_0_0" / "mcm-watchwords"
    pip("wheel", "--no-deps", "--wheel-dir", wheels, source, *plug_ins)
    return wheels


@pytest.fixture(scope="module")
def home(wheels, tmp_path_factory):
    """An environment with those wheels."""
    home, elsewhere = map(tmp_path_factory.mktemp, ("venv", "elsewhere"))
    venv.create(home)
    python = home / "bin" / "python"
    pip("--python", python, "install", "--no-deps", *wheels.iterdir())
    # The dependencies are borrowed from this environment; the wheel's own files come first.
    [packages] = home.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    where = [python, "-c", "import mcm; print(mcm.__file__)"]
    assert str(home) in subprocess.check_output(where, text=True, cwd=elsewhere)
    return home


def test_the_wheel_holds_the_whole_package_and_nothing_else(wheels):
    [wheel] = wheels.glob("mcm-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    sources = {
        prefix + file.relative_to(ROOT).as_posix()
        for folder, prefix in (("mcm", ""), ("migrations", "mcm/"))
        for file in (ROOT / folder).rglob("*.*")
        if file.suffix in SHIPPED
    }
    assert {name for name in packed if ".dist-info/" not in name} == sources
    assert any(name.endswith("/licenses/LICENSE") for name in packed)


async def test_the_wheel_upgrades_a_database_and_serves_the_page_and_pictures(home, tmp_path):
    restore(FIRST, str(tmp_path / "accounts.sqlite"))
    with ServerProcess(command=[home / "bin" / "mcm"], cwd=tmp_path) as server:
        page = (await http(server, "/")).body.decode()
        for kind in ("js", "css", "webmanifest"):
            path = re.search(rf'"\.?/?([\w/.-]+\.{kind})"', page)[1]
            assert (await http(server, f"/{path}")).status == 200
        gm = await signed_in(server, "gm", "tomb")
        assert "goblin1" in (await gm("/order"))["text"]
        await upload(server, gm, "Map", saved(picture := noise((30, 20))))
        assert (await fetch(server, gm, "Map")).picture.tobytes() == picture.tobytes()
        await gm("/create annex")
        await gm("*set game blades")
        await gm("/test 2")


async def test_the_wheel_and_the_example_plug_in_install_and_play(home, tmp_path, frames):
    frames.strictly = False
    elsewhere = tmp_path
    with ServerProcess(command=[home / "bin" / "mcm"], cwd=elsewhere) as server:
        gm, alice, _ = await server.crypt()
        await alice("/nerve 7")
        [rolled], [behind] = await alice.news(), await gm.news()
        assert rolled["data"] == {"kind": "nerve", "steady": behind["secret"]["die"] >= 7}
        assert "secret" not in rolled
        await alice.refused("*calm alice", "not_leader")
        assert "/nerve [FRIGHT]" in (await alice("/help nerve"))["text"]
    assert (elsewhere / "accounts.sqlite").stat().st_mode & 0o777 == 0o600


async def test_an_installed_plug_in_keeps_words_that_built_ins_took_later(home, tmp_path, frames):
    frames.strictly = False
    mcm, limits = [home / "bin" / "mcm"], {"MCM_LIMIT": "reset-hours=2,mcm:reset-hours=7"}
    with (
        (tmp_path / "log").open("w") as log,
        ServerProcess(command=mcm, cwd=tmp_path, env=limits, stderr=log) as server,
    ):
        gm, alice, _ = await server.crypt()
        await alice("/newpass one")
        async with Client(server.url, token=gm.token) as client:
            await client.join("crypt")
            assert (await client.send("/newpass two")).text == "[info] one, two"
        await alice.refused("/newpass three", "too_large")
        assert (await alice("/reset"))["text"] == "[info] Forgotten."

        await gm(f"/claim {server.page_url.rpartition('=')[2]}")
        offer = (await gm("/mcm:reset alice"))["data"]
        assert offer["hours"] == 7
        async with Client(server.url) as client:
            await client.send(f"/mcm:newpass {offer['code']} a fine new password")
            assert client.name == "alice"
    logged = (tmp_path / "log").read_text()
    for kept in ("the command /reset", "the command /newpass", "the limit reset-hours", "its name"):
        assert logged.count(f"The plug-in passwords keeps {kept}") == 1
