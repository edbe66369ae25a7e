"""What a review's sentence claims, and whether the board and a referee bear it out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import chess

from referee import MATE, Ask

WORTH = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "exchange": 2, "piece": 3}
NUMBERS = {"a": 1, "the": 1, "two": 2, "three": 3, "four": 4}
SAN = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
CITED = re.compile(rf"\b(\d+)(\.\.\.|\.) ({SAN})(?: ({SAN}))?")
AMOUNT = re.compile(rf"({'|'.join(NUMBERS)}|\d+) ({'|'.join(WORTH)})(?!s? on)")
# The half-moves of the referee's line in which material is counted.
SEQUEL = 12


@dataclass
class Claim:
    board: chess.Board
    played: chess.Move
    best: chess.Move
    mark: str
    sentence: str

    @cached_property
    def is_missed(self) -> bool:
        """Whether the cited moves stand in place of the played one, rather than after it."""
        first = CITED.search(self.sentence)
        return first is not None and (first[2] == ".") == self.board.turn

    @property
    def winner(self) -> chess.Color:
        """The side that profits from what the sentence tells."""
        return self.board.turn == self.is_missed

    def after(self, move: chess.Move) -> chess.Board:
        board = self.board.copy()
        board.push(move)
        return board

    @cached_property
    def boards(self) -> list[chess.Board]:
        """The positions along the cited moves. Raises ValueError if one is illegal."""
        boards = [self.board] if self.is_missed else [self.board, self.after(self.played)]
        for cited in CITED.finditer(self.sentence):
            for san in filter(None, cited.groups()[2:]):
                boards.append(boards[-1].copy())
                boards[-1].push_san(san)
        return boards

    @property
    def end(self) -> chess.Board:
        return self.boards[-1]

    @property
    def rival(self) -> chess.Board:
        """Where the other line begins."""
        return self.after(self.played if self.is_missed else self.best)


def is_mark_disputed(claim: Claim, ask: Ask) -> bool:
    """Whether the referee thinks the marked move as good as the one that is called best."""
    best, played = (ask(claim.after(move), None) for move in (claim.best, claim.played))
    return claim.best != claim.played and best.score(claim.board.turn) <= played.score(
        claim.board.turn
    )


def fault(claim: Claim, ask: Ask) -> str | None:
    """What is wrong with the sentence, if anything."""
    if claim.mark == "Good move":
        return next(praise_faults(claim, ask), None)
    try:
        return next(reason_faults(claim, ask), None)
    except ValueError as error:
        return f"a cited move can't be played: {error}"


def praise_faults(claim: Claim, ask: Ask) -> Iterator[str]:
    side = claim.board.turn
    played = ask(claim.after(claim.played), None).share(side)
    other = ask(claim.board, claim.played).share(side)
    is_only = "only good move" in claim.sentence
    if played - other < (10 if is_only else -5):
        yield f"it leads the next best move by {played - other:.0f} points"
    if is_only and other > 75:
        yield f"another move has a win share of {other:.0f}"
    if played < (40 if "sacrifice" in claim.sentence else 35):
        yield f"it leaves a win share of {played:.0f}"
    if offer := re.search(rf"sacrifice of the (\w+) on {ON}", claim.sentence):
        yield from sacrifice_faults(claim, offer[1], chess.parse_square(offer[2]), ask)
    if "It punishes" in claim.sentence:
        before = claim.board.copy()
        error = before.pop()
        if (fall := played - ask(before, error).share(side)) <= 0:
            yield f"the punished move gave away {fall:.0f} points"


def sacrifice_faults(claim: Claim, name: str, square: chess.Square, ask: Ask) -> Iterator[str]:
    side, offered = claim.board.turn, claim.after(claim.played)
    if offered.piece_type_at(square) != chess.PIECE_NAMES.index(name):
        yield f"no {name} is offered"
    balances = []
    for capture in [move for move in offered.legal_moves if move.to_square == square]:
        board = offered.copy()
        board.push(capture)
        answer = ask(board, None)
        if answer.share(side) < 35:
            yield f"{offered.san(capture)} refutes it"
        for move in answer.line[:1]:
            board.push(move)
        balances.append(lead(board, side) - lead(claim.board, side))
    if min(balances, default=0) >= 0:
        yield "it gives nothing up"


def reason_faults(claim: Claim, ask: Ask) -> Iterator[str]:
    sentence, winner = claim.sentence, claim.winner
    for name, square in re.findall(r"the (\w+) on ([a-h][1-8])", sentence):
        kinds = {board.piece_type_at(chess.parse_square(square)) for board in claim.boards}
        if chess.PIECE_NAMES.index(name) not in kinds:
            yield f"no {name} is on {square}"
    for pattern, holds in FACTS:
        if (found := re.search(pattern, sentence)) and not holds(claim, *found.groups()):
            yield f"the board doesn't show: {found[0]}"

    if threat := re.search(r"threatens to mate in (\d+)", sentence):
        if ask(passed(claim.end), None).score(winner) < MATE - int(threat[1]):
            yield "the referee finds no such mate after a pass"
        return
    if mate := re.search(r"mate in (\d+)|forced mate", sentence):
        score = ask(claim.boards[1], None).score(winner)
        if score < (MATE - int(mate[1]) if mate[1] else 700):
            yield f"the referee scores it {score}"
        return
    end = ask(claim.end, None)
    if end.score(winner) <= ask(claim.rival, None).score(winner):
        yield "the cited line ends no better than the other move"
    if re.search("stalemate|perpetual|a draw|level ending[:.]", sentence):
        if abs(end.white_score) > 100:
            yield f"the referee scores it {end.white_score} for White"
    elif re.search("(bad|better|worse) (pawn )?ending|lost one", sentence) and end.score(winner) < (
        50 if "worse" in sentence else 100
    ):
        yield f"the ending is worth {end.score(winner)}"
    elif "won ending" in sentence and (ask(claim.rival, None).score(not winner) < 150):
        yield "it wasn't won"
    elif "won ending" in sentence and end.score(not winner) > 150:
        yield "it is still won"
    elif threat := re.search(f"threatens to (?:take|win) .* (?:on|to) {ON}", sentence):
        yield from threat_faults(claim, chess.parse_square(threat[1]), ask)
    elif "before taking back" in sentence:
        if max(settled_leads(claim.end, winner, ask)) < lead(claim.end, winner):
            yield "the referee's line wins it back"
    elif "would have prevented" in sentence:
        yield from prevention_faults(claim, ask)
    elif re.search("would be worse|which falls to", sentence):
        if is_taken_back(claim, ask):
            yield "the referee takes back"
    elif trade := re.search(r"(?:bad|good) trade: .* (?:gives \w+|gets) (.*) for (.*)", sentence):
        yield from trade_faults(claim, amount(trade[1]) - amount(trade[2]), ask)
    elif prize := re.search(r"\b(?:wins|It loses(?! more| time| material)) (.*)", sentence):
        yield from material_faults(claim, prize[1], ask)


def material_faults(claim: Claim, prize: str, ask: Ask) -> Iterator[str]:
    winner, end = claim.winner, ask(claim.end, None)
    start = ask(claim.boards[1], None).score(winner)
    if start < 500 and end.score(winner) - start > 200 + abs(start) // 2:
        yield f"the cited defence is poor: from {start} to {end.score(winner)}"
    if end.score(winner) > MATE // 2:
        return
    prize, is_compared, _ = prize.partition(", which is more than ")
    # A capture by the marked move may or may not be counted against the prize.
    base = min(lead(board, winner) for board in claim.boards[: 2 - claim.is_missed])
    won, _, given = prize.partition(" for ")
    claimed = max(1, amount(won) - amount(given))
    if prize.startswith("it"):
        claimed = lead(claim.end, winner) - lead(claim.boards[-2], winner)
    kept = max(settled_leads(claim.end, winner, ask)) - base
    if 3 * kept < 2 * claimed:
        yield f"the referee's line keeps {kept} of {claimed} pawns"
    if is_compared:
        leads = settled_leads(claim.rival, winner, ask)
        if kept + base <= leads[len(leads) // 2]:
            yield "the other move comes to as much material"


def trade_faults(claim: Claim, claimed: int, ask: Ask) -> Iterator[str]:
    """The cited moves have to make that trade, and the extra piece mustn't be lost again."""
    winner = claim.winner
    if (gained := lead(claim.end, winner) - lead(claim.board, winner)) != claimed:
        yield f"the trade comes to {gained} pawns"
    if lead(claim.end, winner) - max(settled_leads(claim.end, winner, ask)) >= WORTH["piece"]:
        yield "the referee's line wins the piece back"


def threat_faults(claim: Claim, square: chess.Square, ask: Ask) -> Iterator[str]:
    """If the other side passes, a move to the square has to win material."""
    start, is_quiet = passed(claim.end), "by moving" in claim.sentence
    for move in start.legal_moves:
        is_forcing = start.is_capture(move) or start.gives_check(move)
        if move.to_square == square and is_forcing != is_quiet:
            board = start.copy()
            board.push(move)
            is_mate = ask(board, None).score(claim.winner) > MATE // 2
            if is_mate or max(settled_leads(board, claim.winner, ask)) > lead(start, claim.winner):
                return
    yield "the threat wins nothing"


def passed(board: chess.Board) -> chess.Board:
    """Without its moves, as UCI has no way to tell the referee of a pass."""
    board = board.copy()
    board.push(chess.Move.null())
    return board.copy(stack=False)


def is_taken_back(claim: Claim, ask: Ask) -> bool:
    square = claim.end.peek().to_square
    return any(answer.to_square == square for answer in ask(claim.end, None).line[:1])


def prevention_faults(claim: Claim, ask: Ask) -> Iterator[str]:
    """After the best move, the cited one has to be illegal, or clearly worse than it is now."""
    board, move = claim.rival, claim.end.peek()
    if board.is_legal(move):
        board.push(move)
        if ask(board, None).score(claim.winner) > ask(claim.end, None).score(claim.winner) - 100:
            yield "it isn't prevented"


def amount(words: str) -> int:
    found = AMOUNT.findall(words)
    return sum((NUMBERS.get(count) or int(count)) * WORTH[name] for count, name in found)


def lead(board: chess.Board, side: chess.Color) -> int:
    pieces = board.piece_map().values()
    return sum(
        WORTH.get(chess.piece_name(piece.piece_type), 0) * (1 if piece.color == side else -1)
        for piece in pieces
    )


def settled_leads(start: chess.Board, side: chess.Color, ask: Ask) -> list[int]:
    """The side's material at the quiet moments of the referee's line, after a move by each."""
    board, leads = start.copy(), []
    for ply, move in enumerate(ask(start, None).line[:SEQUEL]):
        if ply >= 2 and not board.is_check() and not board.is_capture(move):
            leads.append(lead(board, side))
        board.push(move)
    return leads or [lead(board, side)]


def pawns(board: chess.Board, side: chess.Color, name: str, offsets: set[int]) -> list[int]:
    """For a side's pawns so many files from a square, how far each has advanced beyond it."""
    square, sign = chess.parse_square(name), 1 if side == chess.WHITE else -1
    return [
        (chess.square_rank(pawn) - chess.square_rank(square)) * sign
        for pawn in board.pieces(chess.PAWN, side)
        if abs(chess.square_file(pawn) - chess.square_file(square)) in offsets
    ]


def is_passed(claim: Claim, square: str) -> bool:
    """A pawn that runs is named by the square that it starts from."""
    board = claim.boards[-4] if " run" in claim.sentence else claim.end
    enemies = pawns(board, not claim.winner, square, {0, 1})
    return 0 in pawns(board, claim.winner, square, {0}) and min(enemies, default=0) >= 0


def is_protected(claim: Claim, square: str) -> bool:
    return -1 in pawns(claim.end, claim.winner, square, {1})


def is_outpost(claim: Claim, square: str) -> bool:
    enemies = pawns(claim.end, not claim.winner, square, {1})
    return is_protected(claim, square) and min(enemies, default=0) >= 0


def gives_bishop_for_knight(claim: Claim, name: str) -> bool:
    played, square = claim.played, claim.played.to_square
    is_knight = claim.board.piece_type_at(square) == chess.KNIGHT
    is_taken = claim.end.peek().to_square == square
    return played.from_square == chess.parse_square(name) and is_knight and is_taken


def weak_pawns(claim: Claim, square: str, offset: int) -> list[int]:
    return pawns(claim.end, not claim.winner, square, {offset})


def lacks_cover(claim: Claim, king: str, file: str) -> bool:
    return not {0, 1, 2} & set(weak_pawns(claim, file + king[1], 0))


def threatens_mate(claim: Claim, square: str) -> bool:
    board = passed(claim.end)
    moves = [move for move in board.legal_moves if chess.square_name(move.to_square) == square]
    return any(board.san(move).endswith("#") for move in moves)


def attacks(claim: Claim, *squares: str) -> bool:
    """Whether the last cited move gives each of the squares a new attacker."""
    return all(
        claim.end.attackers(claim.winner, at) - claim.boards[-2].attackers(claim.winner, at)
        for at in map(chess.parse_square, squares)
    )


def pins(claim: Claim, front: str, back: str | None) -> bool:
    """Whether the last cited move's piece attacks one square, and would the other without it."""
    board, slider = claim.end.copy(), claim.end.peek().to_square
    at = chess.parse_square(front)
    behind = chess.parse_square(back) if back else board.king(board.turn)
    assert behind is not None
    is_attacked = at in board.attacks(slider) and behind not in board.attacks(slider)
    board.remove_piece_at(at)
    return is_attacked and behind in board.attacks(slider)


def hits_in_turn(claim: Claim, *squares: str | None) -> bool:
    """Whether the first and the third cited move attack these squares, or else the king."""
    return all(
        chess.parse_square(name) in board.attacks(board.peek().to_square)
        if name
        else board.is_check()
        for name, board in zip(squares, claim.boards[-3::2], strict=True)
    )


def enters_with_check(claim: Claim, name: str) -> bool:
    square = claim.end.peek().to_square
    is_named = claim.end.piece_type_at(square) == chess.PIECE_NAMES.index(name)
    return is_named and square in claim.end.checkers()


def stops_guarding(claim: Claim, name: str) -> bool:
    square, (before, after) = chess.parse_square(name), claim.boards[:2]
    return (
        square in before.attacks(claim.played.from_square)
        and square not in after.attacks(claim.played.to_square)
        and claim.end.peek().to_square == square
    )


def falls_unguarded(claim: Claim, name: str) -> bool:
    """Whether the marked move leaves it fewer guards than the best, and the last cited one takes it."""
    square, side = chess.parse_square(name), claim.board.turn
    left, kept = (len(board.attackers(side, square)) for board in (claim.boards[1], claim.rival))
    return (
        square in claim.board.attacks(claim.played.from_square)
        and square not in claim.boards[1].attacks(claim.played.to_square)
        and left < kept
        and claim.end.peek().to_square == square
    )


def is_shut_in(claim: Claim, name: str, count: str) -> bool:
    """Whether the marked move stands in its way, and leaves it no more unattacked squares."""
    square, board = chess.parse_square(name), passed(claim.end)
    targets = [move.to_square for move in board.legal_moves if move.from_square == square]
    free = [target for target in targets if not board.is_attacked_by(claim.winner, target)]
    return claim.played.to_square in board.attacks(square) and len(free) <= (count == "one")


def goes_back(claim: Claim, name: str) -> bool:
    back = chess.Move(claim.played.to_square, chess.parse_square(name))
    return claim.end.peek() == back and back.to_square == claim.played.from_square


def is_checked_there(claim: Claim, name: str) -> bool:
    square = chess.parse_square(name)
    return claim.end.is_check() and claim.end.king(claim.board.turn) == square


def develops(claim: Claim, name: str) -> bool:
    move = claim.end.peek()
    is_from_home = move.from_square == chess.parse_square(name) and name[1] in "18"
    return is_from_home and move.to_square == claim.played.to_square


def takes(claim: Claim, name: str, square: str) -> bool:
    """Whether the first cited move captures that piece."""
    before, after = claim.boards[1 - claim.is_missed :][:2]
    piece = chess.Piece(chess.PIECE_NAMES.index(name), not claim.winner)
    at = chess.parse_square(square)
    return before.piece_at(at) == piece and after.piece_at(at) != piece


def takes_back_later(claim: Claim) -> bool:
    """Whether the third cited move captures on the square of the capture before the first."""
    start = claim.boards[1 - claim.is_missed]
    square = claim.played.to_square
    is_due = any(move.to_square == square for move in start.legal_moves)
    return is_due and claim.end.peek().to_square == square


def is_undefended(claim: Claim) -> bool:
    board = claim.boards[2 - claim.is_missed]
    return all(move.to_square != board.peek().to_square for move in board.legal_moves)


def checks_twice(claim: Claim) -> bool:
    return sum(board.is_check() and board.turn != claim.winner for board in claim.boards[1:]) > 1


def is_beside_king(claim: Claim, square: str) -> bool:
    king = claim.end.king(not claim.winner)
    return king is not None and chess.square_distance(king, chess.parse_square(square)) == 1


def bishops(board: chess.Board, claim: Claim) -> int:
    return len(board.pieces(chess.BISHOP, not claim.winner))


ON = "([a-h][1-8])"
TARGET = rf"the (?:king|\w+ on {ON})"
# What a phrase says about the position where the cited moves end.
FACTS: list[tuple[str, Callable[..., bool]]] = [
    (rf"the (\w+) on {ON}.* (?:takes|wins) it\.", takes),
    (rf"takes the (\w+) on {ON}(?: from|, as capturing| before)", takes),
    ("undefended", is_undefended),
    (f"{ON} from beside the king", is_beside_king),
    ("checks by two pieces", checks_twice),
    (f"passed pawn (?:on|to) {ON}", is_passed),
    (f"protected passed pawn on {ON}", is_protected),
    ("gives check and attacks", lambda claim: claim.end.is_check()),
    (rf"gives the bishop on {ON} for a knight", gives_bishop_for_knight),
    (f"outpost on {ON}", is_outpost),
    (f"isolated pawns? on {ON}", lambda claim, at: not weak_pawns(claim, at, 1)),
    (f"doubled.* pawns on {ON}", lambda claim, at: len(weak_pawns(claim, at, 0)) > 1),
    (f"tripled pawns on {ON}", lambda claim, at: len(weak_pawns(claim, at, 0)) > 2),
    (
        "open(?:s the)? (.)-file",
        lambda claim, file: not pawns(claim.end, claim.winner, f"{file}1", {0}),
    ),
    (f"backward pawn on {ON}", lambda claim, at: min(weak_pawns(claim, at, 1), default=0) > 0),
    (f"open .-file for the rook on {ON}", lambda claim, at: not weak_pawns(claim, at, 0)),
    (f"pawn cover of the king on {ON}, on the (.)-file", lacks_cover),
    (f"king on {ON} has no pawn cover on the (.)-file", lacks_cover),
    ("no longer castle", lambda claim: not claim.end.has_castling_rights(not claim.winner)),
    (
        "bishop pair",
        lambda claim: (bishops(claim.board, claim), bishops(claim.end, claim)) == (2, 1),
    ),
    ("trades? (?:of )?queens", lambda claim: not claim.end.queens),
    ("(?:queens|pieces) while", lambda claim: lead(claim.end, claim.winner) > 0),
    ("trades? rooks", lambda claim: not claim.end.rooks),
    ("pawn ending", lambda claim: claim.end.occupied == claim.end.pawns | claim.end.kings),
    (f"threatens (?:to )?mate on {ON}", threatens_mate),
    ("before taking back", takes_back_later),
    (rf"(?:hits|attacks) the \w+ on {ON} and the \w+ on {ON}", attacks),
    (rf"(?:attacks|pins|drives away|strikes at|against) the \w+ on {ON}", attacks),
    (rf"pins the \w+ on {ON} to {TARGET}", pins),
    (f"hits {TARGET} and then {TARGET}", hits_in_turn),
    ("the (queen|rook|bishop|knight)(?: in|,) with check", enters_with_check),
    (rf"stops guarding the \w+ on {ON}", falls_unguarded),
    (f"shuts in the bishop on {ON}, which then has (no|one)", is_shut_in),
    (f"is back on {ON}", goes_back),
    (f"puts the king on {ON}, where .* gains a tempo", is_checked_there),
    (rf"develop the \w+ on {ON}", develops),
    ("too early", lambda claim: claim.end.peek() == claim.played),
    (f"gives up control of {ON}", stops_guarding),
    (r"pawn on \w+ queen|queen the pawn", lambda claim: claim.end.peek().promotion == chess.QUEEN),
    ("stalemate", lambda claim: claim.end.is_stalemate()),
]
