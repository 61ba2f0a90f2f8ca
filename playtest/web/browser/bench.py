#!/usr/bin/env python3
"""Measures the crypt's page: its size, how soon it plays, a frame's work, and its traffic beside a desktop player's.

Run packaging/web first, and run this on a display, so that the desktop player is a game window that stands still too.
"""

import argparse
import contextlib
import os
import re
import socket
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from harness import MAPS, Browser, Editor, browser, until

CRYPT = MAPS / "crypt.ron"
OPENINGS = 5
SECONDS = 20


@contextlib.contextmanager
def counted(invite: str) -> Iterator[tuple[str, dict[str, int]]]:
    """The invite by way of a relay, and the UDP payload that has gone through it each way."""
    place = invite.split("/")[2]
    server = ("127.0.0.1", int(place.split(":")[1]))
    totals = {"down": 0, "up": 0}

    def carry(relay: socket.socket) -> None:
        client = server
        with contextlib.suppress(OSError):
            while True:
                packet, sender = relay.recvfrom(65536)
                client = client if sender == server else sender
                totals["down" if sender == server else "up"] += len(packet)
                relay.sendto(packet, client if sender == server else server)

    with socket.socket(type=socket.SOCK_DGRAM) as relay:
        relay.bind(("127.0.0.1", 0))
        threading.Thread(target=carry, args=(relay,), daemon=True).start()
        yield invite.replace(place, f"127.0.0.1:{relay.getsockname()[1]}"), totals


def opening(editor: Editor, page: Browser) -> None:
    address = editor.publish("crypt.html", CRYPT)
    print(f"size: {(editor.scratch / 'crypt.html').stat().st_size / 1e6:.2f} MB (target 3, at most 5)")
    seconds = []
    for _ in range(OPENINGS):
        page.open(address)
        page.wait_for_play()
        seconds.append(page.value("doppelforge.playableAfter") / 1000)
    print(f"playable after: {seconds[0]:.2f} s at first, {statistics.median(seconds):.2f} s at the median (target 2)")


def frames(editor: Editor, page: Browser) -> None:
    page.open(editor.publish("party.html", CRYPT, "--bots", "3"))
    page.wait_for_play()
    # East of the spawn is a fight, which the bots join.
    with page.holding("d"):
        time.sleep(SECONDS)
    times = [seconds * 1000 for seconds in page.value("Array.from(doppelforge.player.figures().frameSeconds)")]
    percentiles = statistics.quantiles(times, n=100)
    print(f"a frame's work: {percentiles[49]:.1f} ms, {percentiles[94]:.1f} ms at the 95th percentile of {len(times)} (target 4)")


def traffic(editor: Editor, page: Browser, label: str, *flags: str) -> None:
    with editor.serving(CRYPT, *flags) as invite, counted(invite) as web, counted(invite) as desktop:
        page.open(f"{editor.publish('join.html', '--join-only')}#join={web[0]}")
        with editor.joining(desktop[0], "Desktop"):
            page.wait_for_play()
            until("both have joined", lambda: re.search(r"\(2 playing\)", editor.log()))
            time.sleep(3)
            snapshots, began = page.figure("snapshots"), time.monotonic()
            for _, totals in (web, desktop):
                totals.update(down=0, up=0)
            time.sleep(SECONDS)
            ours, theirs = dict(web[1]), dict(desktop[1])
            rate = (page.figure("snapshots") - snapshots) / (time.monotonic() - began)
    print(f"{label}: {rate:.1f} snapshots a second (target 30)")
    for way in ours:
        rates = f"{ours[way] / SECONDS:.0f} B/s against the desktop's {theirs[way] / SECONDS:.0f}"
        print(f"  {way}: {rates}, {ours[way] / theirs[way] - 1:+.0%} (target +20%)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editor", type=Path)
    parser.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    arguments = parser.parse_args()
    if not os.environ.get("DISPLAY"):
        parser.error("there is no display; xvfb-run makes one")
    with tempfile.TemporaryDirectory() as scratch, browser(arguments.browser, Path(scratch)) as page:
        editor = Editor(arguments.editor, Path(scratch))
        opening(editor, page)
        frames(editor, page)
        traffic(editor, page, "standing in the crypt")
        traffic(editor, page, "with 8 bots in arena mode", "--mode", "arena", "--bots", "8")


if __name__ == "__main__":
    main()
