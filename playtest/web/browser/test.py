#!/usr/bin/env python3
"""Opens published pages in a real browser. Run packaging/web first."""

import argparse
import contextlib
import functools
import http.server
import re
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from harness import ENTER, MAPS, Browser, Editor, browser, until

NAME = "</script><img src=x onerror=alert(1)> & Co"
NOTE = "<b>too dark</b>"
LOCK_X = 10
VAULT = """(
    version: 2,
    name: "%s",
    rooms: [(at: (13, 3), name: "Vault", encounter: ())],
    objects: [(id: "key1", kind: "key", at: (3, 3)), (id: "lck1", kind: "lock", at: (10, 3))],
    tiles: [
        "                    ",
        " ################## ",
        " #........#.......# ",
        " #.....S..+.......# ",
        " #........#.......# ",
        " ################## ",
        "                    ",
    ],
)""" % NAME


def vault(editor: Editor) -> Path:
    file = editor.scratch / "vault.ron"
    file.write_text(VAULT)
    return file


def walk_through_the_lock(page: Browser) -> None:
    with page.holding("d"):
        until("the player is at the door", lambda: page.figure("x") > LOCK_X - 1)
        arrived = page.figure("tick")
        until("it has leant on the door for a second", lambda: page.figure("tick") > arrived + 60)
        assert page.figure("x") < LOCK_X, "the door opened with no key"
    with page.holding("a"):
        until("it has the key", lambda: page.figure("x") < 3.5)
    with page.holding("d"):
        until("it is through the door", lambda: page.figure("x") > LOCK_X + 6)


def pin_a_note(page: Browser) -> None:
    for keys in ("n", NOTE, ENTER):
        page.type(keys)
        page.wait_frames()


def save_recording(editor: Editor, page: Browser, tester: str, remark: str = "") -> Path:
    page.click("#send")
    page.click("#remark")
    page.type(remark)
    page.click("#name")
    page.value("document.getElementById('name').select()")
    page.type(tester + ENTER)
    page.click("#back")
    saved = lambda: [file for file in editor.scratch.glob(f"*-{tester}-*.dfrec") if file.stat().st_size > 0]
    return until("the recording is saved", saved)[0]


@contextlib.contextmanager
def hosted(folder: Path) -> Iterator[tuple[int, list[str]]]:
    """A static host: its port, and the paths that it is asked for."""
    asked: list[str] = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_: object) -> None:
            asked.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host.server_port, asked
        host.shutdown()


def a_file_is_played_and_its_recording_comes_back(editor: Editor, page: Browser) -> None:
    page.open(editor.publish("vault.html", vault(editor)))
    page.wait_for_play()
    assert page.value("[document.title, document.querySelector('h1').textContent]") == [NAME, NAME]
    assert page.value("document.images.length") == 0
    walk_through_the_lock(page)
    pin_a_note(page)
    until("the page counts the note", lambda: page.value("doppelforge.notes") == 1)
    (run,) = editor.json("replay", save_recording(editor, page, "Ann", "Fun"))["files"]
    (stage,) = run["stages"]
    note, remark = stage["notes"]
    assert remark["text"] == "Fun", remark
    assert (run["player_names"], run["cut_short"]) == (["Ann"], False), run
    assert (note["author"], note["text"]) == ("Ann", NOTE) and note["tile"][0] > LOCK_X, note
    assert any(room["name"] == "Vault" and room["seconds"] > 0 for room in stage["rooms"]), stage


def actions_sound_and_a_gamepad_walks(editor: Editor, page: Browser) -> None:
    page.open(editor.publish("vault.html", vault(editor)))
    page.wait_for_play()
    with page.holding("a"):
        until("taking the key has made a sound", lambda: page.value("doppelforge.devices.sounds.size"))
    loudest = "Math.max(...[...doppelforge.devices.sounds.values()][0].getChannelData(0))"
    assert 0.01 < page.value(loudest) <= 1
    page.value("navigator.getGamepads = () => [null, {mapping: 'standard', axes: [1, 0, 0, 0], buttons: []}], 0")
    until("the stick has moved the player", lambda: page.figure("x") > LOCK_X - 2)


def seeded_runs_hash_as_on_the_desktop(editor: Editor, page: Browser) -> None:
    for game in ("crypt", "campaign/1-gatehouse", "hollow/hollow", "descent", "orchard", "tourney"):
        file = editor.scratch / "hashed.html"
        expected = editor.json("publish", MAPS / f"{game}.ron", file, "--hash")["hash"]
        page.open(f"{file.as_uri()}#hash")
        shown = until("the hash shows", lambda: re.search(r"hash is (\w+)", page.value("document.body.innerText")))
        assert shown[1] == expected, f"{game}: {shown[1]} here, {expected} on the desktop"


def a_hosted_page_plays_in_another_sites_sandboxed_frame_and_asks_for_nothing(editor: Editor, page: Browser) -> None:
    editor.publish("hollow.html", MAPS / "hollow/hollow.ron")
    with hosted(editor.scratch) as (port, asked):
        (editor.scratch / "shop.html").write_text(
            f'<link rel="icon" href="data:,"><iframe src="http://localhost:{port}/hollow.html" width="620" height="380"'
            ' sandbox="allow-scripts allow-downloads"></iframe>'
        )
        page.open(f"http://127.0.0.1:{port}/shop.html")
        page.call("/frame", {"id": page.find("iframe")})
        page.wait_for_play()
        page.click("canvas")
        start = page.figure("x")
        with page.holding("d"):
            until("the player has moved", lambda: page.figure("x") > start + 1)
        assert editor.json("replay", save_recording(editor, page, "Ben"))["files"][0]["player_names"] == ["Ben"]
        assert asked == ["/shop.html", "/hollow.html"], asked


def a_link_joins_beside_a_desktop_player_and_follows_live_edits(editor: Editor, page: Browser) -> None:
    map_file, address = vault(editor), editor.publish("join.html", "--join-only")
    with editor.serving(map_file, "--watch", "--page", address) as invite:
        page.open(until("the link is printed", lambda: re.search(r"(file:\S+)\n", editor.log()))[1] + "&name=Wen")
        page.wait_for_play()
        assert page.value("document.title") == NAME
        walk_through_the_lock(page)
        pin_a_note(page)
        until("the server has the note", lambda: re.search(rf"Wen pinned a note at \(1\d, 3\): {NOTE}", editor.log()))
        with editor.joining(invite, "Dee"):
            until("both are playing", lambda: len(page.figure("names")) == 2 and "(2 playing)" in editor.log())
            map_file.write_text(VAULT.replace(' ",\n', '   ",\n'))
            until("the edit has come", lambda: page.figure("width") == 22)
            page.open("about:blank")
            until("the server hears that the page has gone", lambda: "Wen left" in editor.log())


def a_pasted_invite_brings_the_kit_and_the_end_is_explained(editor: Editor, page: Browser) -> None:
    address = editor.publish("vault.html", vault(editor))
    with editor.serving(MAPS / "hollow/hollow.ron") as invite:
        page.open(address)
        page.wait_for_play()
        page.click("#join")
        until("the form shows", lambda: page.value("window.doppelforge?.player && !doppelforge.isSolo"))
        page.wait_frames(20)
        page.type(invite)
        page.wait_frames()
        page.type(ENTER)
        page.wait_for_play()
        assert page.value("document.title") != NAME
    assert ending(page) == "the host ended the session", ending(page)


def ending(page: Browser) -> str:
    return until("the page says why", lambda: page.value("window.doppelforge?.player?.ending()"))


def a_private_session_keeps_out_a_page_without_its_invite(editor: Editor, page: Browser) -> None:
    address = editor.publish("join.html", "--join-only")
    with editor.serving(vault(editor)) as invite:
        place, keys = invite.removeprefix("doppelforge://").split("/")

        def mistyped(index: int) -> str:
            return f"doppelforge://{place}/{keys[:index]}{'B' if keys[index] == 'A' else 'A'}{keys[index + 1:]}"

        wrong_secret, wrong_certificate = mistyped(30), mistyped(60)
        cases = {place: "by address alone", wrong_secret: "not for this session", wrong_certificate: "no session at"}
        for given, words in cases.items():
            page.open(f"{address}#join={given}")
            assert words in ending(page), ending(page)
        page.open(f"{address}#join={invite[:-9]}")
        until("the page says so", lambda: "cut short" in page.value("document.body.innerText"))
        assert "joined" not in editor.log()


CHECKS = [
    a_file_is_played_and_its_recording_comes_back,
    actions_sound_and_a_gamepad_walks,
    seeded_runs_hash_as_on_the_desktop,
    a_hosted_page_plays_in_another_sites_sandboxed_frame_and_asks_for_nothing,
    a_link_joins_beside_a_desktop_player_and_follows_live_edits,
    a_pasted_invite_brings_the_kit_and_the_end_is_explained,
    a_private_session_keeps_out_a_page_without_its_invite,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editor", type=Path)
    parser.add_argument("--browser", choices=["chromium", "firefox"], default="chromium")
    parser.add_argument("--only", default="", help="run the checks that have this in their names")
    arguments = parser.parse_args()
    # A small window, because a machine with no graphics card draws every pixel itself.
    with tempfile.TemporaryDirectory() as scratch, browser(arguments.browser, Path(scratch), 700, 560) as page:
        for check in CHECKS:
            if arguments.only in check.__name__:
                check(Editor(arguments.editor, Path(scratch)), page)
                print("ok:", check.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
