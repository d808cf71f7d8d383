"""A picture that the server has no room to unpack is not called damaged."""

from tempfile import TemporaryFile

from mcm.server.handouts import uploads
from tests.support.pictures import http, noise, saved, ticket


async def test_the_sender_and_the_host_are_told_and_the_path_still_works(
    hubs, sqlite, tmp_path, monkeypatch, caplog
):
    server = await hubs.start(sqlite)
    path, content = await ticket((await server.crypt()).gm, "Map"), saved(noise((30, 20)))
    (unwritable := tmp_path / "parts").touch()
    with monkeypatch.context() as patch, TemporaryFile() as sent, unwritable.open("rb") as parts:
        patch.setattr(uploads, "TemporaryFile", iter([sent, parts]).__next__)
        answer = await http(server, path, "PUT", content)
    assert (answer.status, answer.frame["code"]) == (507, "storage")
    assert "TMPDIR" in caplog.text
    assert (await http(server, path, "PUT", content)).status == 200
