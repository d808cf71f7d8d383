"""The watch on commands that hang must not itself harm the server."""

import gc
import sys

from mcm.server import watchdog


def test_no_garbage_is_collected_while_other_threads_are_looked_at(monkeypatch):
    collecting, current_frames = [], sys._current_frames

    def noted():
        collecting.append(gc.isenabled())
        return current_frames()

    monkeypatch.setattr(sys, "_current_frames", noted)
    assert watchdog._turns_under_way() == {}
    assert collecting == [False]
    assert gc.isenabled()
