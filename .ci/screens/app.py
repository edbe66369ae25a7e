"""A running `banyan gui` with a page on it, and what a player does there."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chess
from browser import NAME, check_board, move, square, square_label
from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, Request, expect

from .games_of_ada import GAMES
from .site import stand_in

# Milliseconds. Nothing waits this long unless it fails.
PATIENCE = 60_000


class App:
    def __init__(self, engine: str, folder: str, site: str, page: Page) -> None:
        self.page = page
        self.faults: list[str] = []
        self.address = ""
        self._has_been_killed = False
        self._command = [engine, "gui", "--no-open", "--data", folder, "--nodes", "5000"]
        self._environment = {**os.environ, "BANYAN_LICHESS": site, "BANYAN_CHESS_COM": site}
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(f"{error.message} {error.stack}"))
        page.on("dialog", lambda dialog: self.faults.append(f"a script ran: {dialog.message}"))
        page.on("console", self._hear)
        page.on("request", self._watch)
        self.start()

    def _hear(self, message: ConsoleMessage) -> None:
        # Refusals and a killed server are part of the checks. A missing file is not.
        is_cut_off = self._has_been_killed and "net::ERR_" in message.text
        is_expected = is_cut_off or "/api/" in message.location["url"]
        if not ("Failed to load" in message.text and is_expected):
            self.faults.append(f"{message.text} {message.location['url']}")

    def _watch(self, request: Request) -> None:
        if not re.match(r"(blob:)?http://127\.0\.0\.1:|data:", request.url):
            self.faults.append(f"it loaded {request.url}")

    def start(self) -> None:
        self._server = subprocess.Popen(
            self._command, env=self._environment, stdout=subprocess.PIPE, text=True
        )
        assert self._server.stdout
        found = re.search(r"http://\S+", self._server.stdout.readline())
        assert found, "the server printed no address"
        self.address = found[0]

    def kill(self) -> None:
        self._has_been_killed = True
        self._server.kill()
        self._server.communicate()

    def restart(self) -> None:
        """Kills the server, and opens the same screen of a new one."""
        screen = self.page.url.partition("#")[2]
        self.kill()
        expect(self.page.locator(".notices [role=alert]")).to_contain_text("Banyan has stopped")
        self.start()
        self.open(screen)

    def open(self, screen: str) -> None:
        self.page.goto(f"{self.address}#{screen}")
        self._await_screen()

    def go(self, tab: str) -> None:
        link = self.page.locator(".top").get_by_role("link", name=tab, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        self._await_screen()

    def _await_screen(self) -> None:
        expect(self.page.locator("main:not([inert]) > *")).to_be_visible()

    def add_reviewed_games(self) -> None:
        self.open("games")
        self.paste(GAMES)
        expect(self.page.locator(".games li:has(.accuracy)")).to_have_count(3)

    def paste(self, pgn: str) -> None:
        self.page.get_by_label("PGN", exact=True).fill(pgn)
        self.page.get_by_role("button", name="Add", exact=True).click()

    def link(self, name: str) -> Locator:
        return self.page.locator("main").get_by_role("link", name=name, exact=True)

    def download(self, name: str) -> str:
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=name, exact=True).click()
        return Path(started.value.path()).read_text(encoding="utf-8")

    def keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, *moves: str) -> None:
        for text in moves:
            self.page.keyboard.type(text + "\n")

    def click_move(self, origin: str, target: str) -> None:
        expect(square(self.page, origin)).to_have_class(re.compile("movable"))
        move(self.page, origin, target)

    def drag_move(self, origin: str, target: str) -> None:
        expect(square(self.page, origin)).to_have_class(re.compile("movable"))
        square(self.page, origin).drag_to(square(self.page, target))

    def expect_board(self, moves: str = "", fen: str = chess.STARTING_FEN) -> None:
        """Waits until the board shows the position after these moves."""
        board = chess.Board(fen)
        for name in moves.split():
            board.push_san(name)
        self.page.wait_for_function(
            """wanted => wanted.every(label => document.querySelector(`.stage [aria-label="${label}"]`))""",
            arg=[square_label(board, one) for one in chess.SQUARES],
        )
        check_board(self.page, board)

    def expect_no_markup(self) -> None:
        expect(self.page.locator("main")).to_contain_text(NAME)
        expect(self.page.locator("main :is(img, script, [onfocus], [onerror])")).to_have_count(0)


@contextmanager
def running(engine: str, browser: Browser) -> Iterator[App]:
    with (
        tempfile.TemporaryDirectory() as folder,
        stand_in() as site,
        browser.new_context() as context,
    ):
        app = App(engine, folder, site, context.new_page())
        try:
            yield app
        finally:
            app.kill()
            assert not app.faults, app.faults
