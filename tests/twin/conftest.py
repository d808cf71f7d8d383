"""The twins are compared frame by frame, so nothing may hang on the machine's speed."""

import pytest

from mcm.hub.commands import recap_queue


@pytest.fixture(autouse=True)
def recaps_are_never_put_off(monkeypatch):
    monkeypatch.setattr(recap_queue, "PATIENCE_SECONDS", 3600)
    monkeypatch.setattr(recap_queue, "CROWD", 10_000)
