"""A real browser, driven over WebDriver, and the editor's commands. Everything stays on loopback."""

import base64
import contextlib
import json
import os
import re
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, TypeVar

T = TypeVar("T")
MAPS = Path(__file__).resolve().parents[3] / "maps"
# Bounds a check that has gone wrong; it is no speed target.
PATIENCE_SECONDS = 120
ENTER, ESCAPE = "\ue006", "\ue00c"


def until(what: str, probe: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.05)
    return found


@contextlib.contextmanager
def running(command: list[str | Path], log: IO[str] | int = subprocess.DEVNULL) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            yield process
        finally:
            process.terminate()


class Editor:
    server: subprocess.Popen[bytes]
    """The last one that was started."""

    def __init__(self, program: Path, scratch: Path) -> None:
        self.program, self.scratch = program.resolve(), scratch
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")

    def json(self, *arguments: str | Path) -> Any:
        return json.loads(subprocess.check_output([self.program, *arguments, "--format", "json"]))

    def publish(self, name: str, *arguments: str | Path) -> str:
        """Gives the page's address on disk."""
        self.json("publish", *arguments, self.scratch / name)
        return (self.scratch / name).as_uri()

    def log(self) -> str:
        """What the last server has said."""
        return (self.scratch / "server.log").read_text()

    @contextlib.contextmanager
    def serving(self, *arguments: str | Path) -> Iterator[str]:
        """Gives the invite of a private session."""
        command = [self.program, "serve", *arguments, "--bind", "127.0.0.1:0"]
        with (self.scratch / "server.log").open("w") as log, running(command, log) as self.server:
            yield until("the server starts", lambda: re.search(r"(doppelforge://\S+)\n", self.log()))[1]

    def joining(self, invite: str, name: str) -> contextlib.AbstractContextManager[subprocess.Popen[bytes]]:
        """A desktop player: the game window, or with no display a bot on the same client."""
        windowless = [] if os.environ.get("DISPLAY") else ["--bots", "1", "--seconds", "600"]
        return running([self.program, "join", invite, "--name", name, *windowless])


def capabilities(name: str, downloads: Path) -> dict[str, Any]:
    if name == "firefox":
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "webgl.force-enabled": True,
        }
        return {"moz:firefoxOptions": {"prefs": preferences}}
    flags = [
        "--headless",
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    return {"goog:chromeOptions": {"args": flags, "prefs": {"download.default_directory": str(downloads)}}}


class Browser:
    def __init__(self, address: str) -> None:
        self.address = address

    def call(self, path: str, body: dict[str, Any] | None = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, {"Content-Type": "application/json"}, method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(json.load(error)["value"]["message"]) from None

    def open(self, address: str) -> None:
        # Or an address that differs only after the # would not be loaded afresh.
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": address})

    def value(self, expression: str) -> Any:
        return self.call("/execute/sync", {"script": f"return {expression}", "args": []})

    def figure(self, name: str) -> Any:
        """A field of the player's `Figures`, or None before play."""
        return self.value(f"window.doppelforge?.player?.figures()?.{name}")

    def wait_for_play(self) -> None:
        until("the game can be played", lambda: self.value("window.doppelforge?.playableAfter"))

    def find(self, selector: str) -> dict[str, str]:
        return self.call("/element", {"using": "css selector", "value": selector})

    def click(self, selector: str) -> None:
        (element,) = self.find(selector).values()
        self.call(f"/element/{element}/click", {})

    def keys(self, *changes: tuple[str, str]) -> None:
        actions = [{"type": change, "value": key} for change, key in changes]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": actions}]})

    def type(self, text: str) -> None:
        self.keys(*((change, key) for key in text for change in ("keyDown", "keyUp")))

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.keys(("keyDown", key))
        yield
        self.keys(("keyUp", key))

    def wait_frames(self, count: int = 5) -> None:
        script = "const [left, done] = arguments; const next = (n) => n ? requestAnimationFrame(() => next(n - 1)) : done(); next(left);"
        self.call("/execute/async", {"script": script, "args": [count]})

    def screenshot(self, file: Path) -> None:
        file.write_bytes(base64.b64decode(self.call("/screenshot")))


@contextlib.contextmanager
def browser(name: str, downloads: Path, width: int = 1280, height: int = 860) -> Iterator[Browser]:
    """Chromium runs headless. Firefox has WebGL only on a display."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with running(["geckodriver" if name == "firefox" else "chromedriver", f"--port={port}"]):
        until("the driver listens", is_listening)
        driver = Browser(f"http://127.0.0.1:{port}/session")
        wanted = {**capabilities(name, downloads), "timeouts": {"script": PATIENCE_SECONDS * 1000}}
        session = driver.call("", {"capabilities": {"alwaysMatch": wanted}})
        print(name, session["capabilities"]["browserVersion"])
        opened = Browser(f"{driver.address}/{session['sessionId']}")
        try:
            opened.call("/window/rect", {"width": width, "height": height})
            yield opened
        finally:
            opened.call("", method="DELETE")
