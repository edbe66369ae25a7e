"""Has `banyan review` write a page, JSON and PGN, uses the page in headless Chromium as a reader
would, and has python-chess check the boards on it, the JSON's moves and the PGN.

Usage: python .ci/review_page.py ENGINE
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import chess.pgn
from browser import (
    COMMENT,
    NAME,
    check_board,
    check_targets,
    chromium,
    move,
    press,
    read_games,
    square,
)
from playwright.sync_api import Page, expect

OTHER = '"><svg onload=alert(3)><!--' + "W" * 200
ESCAPED = OTHER.replace('"', '\\"')
ADDRESS = "https://example.org/'onfocus='alert(6)'&amp;<b>"
PHONES = [(390, 664), (340, 600), (844, 390), (667, 331)]
# The marks that are asked about are mates in one, which any network finds.
GAMES = f"""[Event "{NAME}"]
[Date "{NAME}"]
[Site "javascript:alert(7)//https://example.org"]
[Opening "{NAME}"]
[White "{NAME}"]
[Black "{ESCAPED}"]
[BlackElo "{NAME}"]

1. f3 {{ [%clk 0:03:00] {COMMENT} }} e5 2. g4 Qh4# 0-1

[White "__proto__"]
[Black "{NAME}"]
[Link "{ADDRESS}"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[FEN "r3k2r/1P6/8/8/3p4/8/4P1p1/R3K2R w KQkq - 0 1"]

1. e4 dxe3 2. O-O-O O-O 3. bxa8=N gxh1=R 4. -- Kg7 *

[Variant "Chess960"]
[FEN "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/RK3R2 b FAhb - 0 9"]

9... O-O 10. O-O-O *

[FEN "8/5P1k/5K2/8/8/8/8/8 w - - 0 1"]

1. f8=B *

[FEN "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"]

1. Rb1 Rb8 2. Rc1 Rc8 3. Rd1 Rd8 4. Re1 Re8 5. Rxe8# 1-0

[FEN "2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1"]

1. Ke2 *
"""


def board_of(number: int, plies: int, *more: str) -> chess.Board:
    game = read_games(GAMES)[number - 1]
    board = game.board()
    for played in list(game.mainline_moves())[:plies]:
        board.push(played)
    for name in more:
        board.push_san(name.split()[-1])
    return board


def open_game(page: Page, number: int) -> None:
    if page.locator(".review").is_visible():
        page.get_by_role("link", name="All games").click()
    page.locator(f"#game-{number} .row").click()
    expect(page.locator(".review")).to_be_visible()


def hostile_text_stays_text(page: Page) -> None:
    expect(page.locator("#game-1 .name")).to_have_text([NAME, OTHER])
    expect(page.locator(".opening")).to_contain_text(NAME)
    page.locator(".color summary").first.click()
    expect(page.locator(".against bdi").first).to_have_text(OTHER)
    open_game(page, 1)
    expect(page.locator(".review h1 .name")).to_have_text([NAME, OTHER])
    assert page.title() == f"{NAME} – {OTHER}"
    page.keyboard.press("ArrowRight")
    expect(page.locator(".notes blockquote")).to_have_text(COMMENT)
    expect(page.locator("img, b, [onload], [onfocus], .outward, .review script")).to_have_count(0)
    open_game(page, 2)
    expect(page.locator(".review .outward")).to_have_attribute("href", ADDRESS)


def each_figure_of_the_report_leads_to_its_positions(page: Page) -> None:
    expect(page.locator("#games .row")).to_have_count(7)
    expect(page.locator(".report h1")).to_have_text(f"Report on {NAME}")
    for row in page.locator(".report details").all():
        row.locator("summary").click()
        expect(row.locator(".card")).to_have_count(int(row.locator("summary strong").inner_text()))
    mates = page.locator(".kind details", has_text="Allowing mate")
    expect(mates.locator(".position strong")).to_have_text(["2. g4 ??", "3... Nf6 ??"])
    expect(mates.locator(".outward")).to_have_attribute("href", ADDRESS)
    link = page.locator(".color .position", has_text="Nf6")
    link.scroll_into_view_if_needed()
    box = link.bounding_box()
    link.click()
    expect(page.locator(".why")).to_contain_text("It allows mate in 1: 4. Qxf7#.")
    expect(page.locator(".stage [data-square]").first).to_have_attribute("data-square", "h1")
    page.go_back()
    expect(link).to_be_visible()
    assert link.bounding_box() == box


def arrow_keys_play_through_each_game(page: Page) -> None:
    for number, game in enumerate(read_games(GAMES), 1):
        open_game(page, number)
        for node in game.mainline():
            page.keyboard.press("ArrowRight")
            check_board(page, node.board())
        page.keyboard.press("f")
        page.keyboard.press("Home")
        check_board(page, game.board())


def a_mark_has_arrows_squares_and_lines_with_a_way_back(page: Page) -> None:
    open_game(page, 2)
    width = page.locator(".plot").evaluate("plot => plot.clientWidth")
    page.locator(".plot").click(position={"x": width * 6 / 7, "y": 30})
    expect(page.locator(".move[aria-current]")).to_have_text("Nf6??")
    expect(page.locator(".stage .arrows g")).to_have_class(["played", "better"])
    expect(square(page, "f7").locator(".ring")).to_be_visible()

    names = page.locator(".line.better button").all_inner_texts()
    page.locator(".line.better button").first.click()
    for depth in 1, 2:
        check_board(page, board_of(2, 5, *names[:depth]))
        page.keyboard.press("ArrowRight")
    page.locator(".line.played button").last.click()
    check_board(page, board_of(2, 7))
    expect(square(page, "e8")).to_have_class(re.compile("check"))
    press(page, "Back to the game")
    check_board(page, board_of(2, 6))


def a_good_move_is_praised(page: Page) -> None:
    open_game(page, 2)
    page.keyboard.press("End")
    praised = page.locator(".move", has=page.locator(".praise")).first
    praised.click()
    expect(page.locator(".notes h2")).to_contain_text("Good move")
    expect(page.locator(".stage .praise")).to_be_visible()
    expect(page.locator(".why")).to_contain_text("It punishes the blunder 3... Nf6.")


def the_address_follows_the_move(page: Page) -> None:
    start = page.url
    open_game(page, 2)
    page.locator(".move", has_text="Nf6").click()
    assert page.url == f"{start}#2.6"
    page.reload()
    check_board(page, board_of(2, 6))
    page.locator(".line.played button").last.click()
    assert page.url == f"{start}#2.6.played.2"
    page.go_back()
    expect(page.locator("#games")).to_be_visible()
    for address, plies in ("2.6.played.2", 7), ("2.999", 7), ("2.-1.better.x", 0), ("2.x.y", 0):
        page.goto("about:blank")
        page.goto(f"{start}#{address}")
        check_board(page, board_of(2, plies))


def a_wrong_try_is_refuted_on_the_board(page: Page) -> None:
    open_game(page, 2)
    page.locator(".move", has_text="Nf6").click()
    best = board_of(2, 5, page.locator(".line.better button").first.inner_text()).peek().uci()
    press(page, "Try it yourself")
    expect(page.locator(".better")).to_have_count(0)
    move(page, "g8", "f6")
    expect(page.locator(".notes h2")).to_contain_text("Nf6 was played")
    press(page, "Try again")
    move(page, "a7", "a4")
    check_board(page, board_of(2, 5))
    move(page, "a7", "a6")
    expect(page.locator(".notes")).to_contain_text("White answers Qxf7#.")
    expect(square(page, "f7")).to_have_attribute("aria-label", "f7, white queen")
    check_board(page, board_of(2, 5, "a6", "Qxf7#"))
    # Grabbing a piece takes the try back.
    square(page, best[:2]).drag_to(square(page, best[2:]))
    expect(page.locator(".notes h2")).to_contain_text("is best")


def any_move_can_be_entered(page: Page) -> None:
    # A rook mates in two here, and a queen stalemates.
    open_game(page, 5)
    press(page, "Practise white's mistakes")
    for promotion, answer in ("f8=Q", "It ends the game in a draw"), ("f8=R", "✓f8=R"):
        move(page, "f7", "f8")
        press(page, promotion)
        expect(page.locator(".notes")).to_contain_text(answer)
        check_board(page, board_of(5, 0, promotion))

    # Castling mates here, by the keyboard and then by going to the rook.
    open_game(page, 7)
    press(page, "Practise white's mistakes")
    page.locator(".stage [tabindex='0']").focus()
    for key in "ArrowDown", "Enter", "ArrowLeft", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    check_board(page, board_of(7, 0, "O-O-O"))
    expect(page.get_by_role("button", name="Result")).to_be_focused()
    press(page, "1 of 1")
    move(page, "e1", "a1")
    expect(page.locator(".notes h2")).to_contain_text("✓O-O-O#")


def practice_counts_survives_and_ends_with_a_result(page: Page) -> None:
    """White misses a mate on the back rank four times."""
    open_game(page, 6)
    count = page.locator(".count")
    press(page, "Practise white's mistakes")
    expect(count).to_have_text("1 of 4")
    move(page, "a1", "a8")
    press(page, "Show why")
    expect(page.locator(".why")).to_contain_text("mate in 1")
    page.locator(".line.better button").first.click()
    page.reload()
    expect(count).to_have_text("1 of 4")
    press(page, "Next")
    expect(count).to_have_text("2 of 4")
    move(page, "b1", "a1")
    press(page, "Try again")
    move(page, "b1", "b8")
    press(page, "Next")
    press(page, "Show the answer")
    press(page, "3 of 4")
    move(page, "c1", "c8")
    press(page, "Next")
    press(page, "Skip")
    expect(page.locator(".notes h2")).to_have_text("You found 2 of 4")
    expect(page.locator(".notes")).to_contain_text("1 at the first try, 1 later, 2 not found.")
    press(page, "Repeat the hard ones")
    expect(count).to_have_text("1 of 3")
    check_board(page, board_of(6, 2))
    press(page, "Stop practising")
    expect(page.locator(".graph")).to_be_visible()


def a_phone_shows_board_and_comment_and_nothing_jumps(page: Page) -> None:
    start = page.url
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(start)
        page.locator(".kind summary").first.tap()
        check_targets(page, width)
        for number in 1, 6:
            open_game(page, number)
            check_targets(page, width)
        fixed = page.locator(".stage .board, .controls")
        boxes = [part.bounding_box() for part in fixed.all()]
        for selector, index in (".move", 7), (".move", 2), (".line.played button", 1):
            target = page.locator(selector).nth(index)
            target.scroll_into_view_if_needed()
            box = target.bounding_box()
            target.tap()
            expect(target).to_have_attribute("aria-current", "step")
            assert target.bounding_box() == box
            assert [part.bounding_box() for part in fixed.all()] == boxes
            for part in ".stage .board", ".notes", ".controls":
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
            if selector == ".move":
                expect(page.locator(".why")).to_be_in_viewport(ratio=0.99)
            check_targets(page, width)
        press(page, "Back to the game")
        press(page, "Try it yourself")
        for name in "b1", "b8":
            square(page, name).tap()
        expect(page.locator(".notes h2")).to_contain_text("Rxb8# is best")
        expect(page.locator(".practice")).to_be_in_viewport(ratio=0.99)
        assert [part.bounding_box() for part in fixed.all()] == boxes
        check_targets(page, width)


def it_follows_the_dark_theme(page: Page) -> None:
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light


def it_reads_without_scripts(page: Page) -> None:
    reason = page.locator("#game-1 .why").last
    expect(reason).to_be_visible()
    assert reason.inner_text().startswith("It allows mate in 1")
    assert "Allowing mate" in page.locator("#report pre").inner_text()
    assert page.locator(".outward").get_attribute("href") == ADDRESS
    expect(page.locator("img, b")).to_have_count(0)


def check_page(path: Path) -> None:
    faults: list[str] = []
    with chromium() as browser:

        def run(page: Page, checks: Iterable[Callable[[Page], None]]) -> None:
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda message: faults.append(message.text))
            page.on("dialog", lambda dialog: sys.exit(f"a game's script ran: {dialog.message}"))
            page.on("request", lambda request: faults.append(request.url))
            for check in checks:
                page.goto(path.as_uri())
                check(page)
                assert set(faults) == {path.as_uri()}, faults
                print(f"ok: {check.__name__}")

        desktop = (
            hostile_text_stays_text,
            each_figure_of_the_report_leads_to_its_positions,
            arrow_keys_play_through_each_game,
            a_mark_has_arrows_squares_and_lines_with_a_way_back,
            a_good_move_is_praised,
            the_address_follows_the_move,
            a_wrong_try_is_refuted_on_the_board,
            any_move_can_be_entered,
            practice_counts_survives_and_ends_with_a_result,
            it_follows_the_dark_theme,
        )
        run(browser.new_page(), desktop)
        phone = browser.new_page(is_mobile=True, has_touch=True)
        run(phone, [a_phone_shows_board_and_comment_and_nothing_jumps])
        run(browser.new_page(java_script_enabled=False), [it_reads_without_scripts])


def check_line(start: chess.Board, line: dict[str, Any]) -> None:
    board = start.copy()
    names = [board.san_and_push(board.parse_uci(uci)) for uci in line["uci"].split()]
    assert names and names == line["san"].split()


def check_json(path: Path, page: Path) -> None:
    document = json.loads(path.read_text(encoding="utf-8"))
    embedded = re.findall('<script type="application/json">(.*?)</script>', page.read_text("utf-8"))
    assert [json.loads(text) for text in embedded] == [*document["games"], document["report"]]
    for record, game in zip(document["games"], read_games(GAMES)):
        board = game.board()
        assert len(record["moves"]) == len(list(game.mainline_moves()))
        for ply, played in zip(record["moves"], game.mainline_moves()):
            assert ply["fen"].split()[:2] == board.fen().split()[:2]
            assert ply["san"] == board.san(played) and ("review" in ply) == bool(played)
            review = ply.get("review", {})
            tries = [one["line"] for one in review.get("tries", [])]
            assert len(tries) in (0, board.legal_moves.count())
            for line in [review["best"], review["played"], *tries] if review else []:
                check_line(board, line)
            board.push(played)
    print("ok: the JSON is what the page holds, and python-chess plays its lines")


def check_pgn(path: Path) -> None:
    games = read_games(path.read_text(encoding="utf-8"))
    for game, original in zip(games, read_games(GAMES)):
        assert list(game.mainline_moves()) == list(original.mainline_moves())
    first, second, blunder, mate = games[0].mainline()
    assert first.clock() == 180 and COMMENT in " ".join(" ".join(first.comments).split())
    assert first.eval() and not mate.eval()
    score = blunder.eval()
    assert score and score.white().mate() == -1 and blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert len(second.variations) >= 2 and len(games) == 7
    print("ok: python-chess reads the PGN")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        games, page, data, pgn = (Path(folder, name) for name in ("in", "p.html", "json", "pgn"))
        games.write_text(GAMES, encoding="utf-8")
        options = ["--nodes", "20000", "--html", str(page), "--json", str(data), "--pgn", str(pgn)]
        subprocess.run([sys.argv[1], "review", games, *options], check=True, stdout=subprocess.PIPE)
        check_pgn(pgn)
        check_json(data, page)
        check_page(page)


if __name__ == "__main__":
    main()
