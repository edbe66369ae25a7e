"""Three games of one player. Her errors that are asked about are mates in one, which any network finds."""

from browser import COMMENT, NAME

BACK_RANK = "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"
GAMES = f"""[White "Ada"]
[Black "{NAME}"]
[Date "2025.01.10"]
[WhiteElo "1100"]
[Opening "{NAME}"]

1. f3 {{ {COMMENT} }} e5 2. g4 Qh4# 0-1

[White "Bo"]
[Black "Ada"]
[Date "2025.02.11"]
[BlackElo "1180"]

1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0

[White "Ada"]
[Black "Cy"]
[Date "2025.05.12"]
[WhiteElo "1240"]
[FEN "{BACK_RANK}"]

1. Rb1 Rb8 2. Rxb8# 1-0
"""
