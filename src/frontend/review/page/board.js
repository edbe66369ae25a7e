// The board. A position is a Map from a square's name to a piece's letter in FEN, and a move is
// written in coordinates, with castling as the king's move to its rook.

const FILES = "abcdefgh";
const PIECE_NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

const isWhite = (piece) => piece === piece.toUpperCase();
const origin = (move) => move.slice(0, 2);
const target = (move) => move.slice(2, 4);

/** An element. Strings among the children become text, never markup. */
function element(name, attributes = {}, ...children) {
  const made = ["svg", "use", "path"].includes(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

function readFen(fen) {
  const position = new Map();
  fen.split(" ")[0].split("/").forEach((row, index) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(gap))].forEach((piece, file) => {
      if (piece !== " ") position.set(FILES[file] + (8 - index), piece);
    });
  });
  return position;
}

function isCastling(position, move) {
  const [piece, other] = [position.get(origin(move)), position.get(target(move))];
  return other !== undefined && isWhite(piece) === isWhite(other);
}

/** Where the piece ends up. */
function destination(position, move) {
  return isCastling(position, move) ? (move[2] > move[0] ? "g" : "c") + move[1] : target(move);
}

function play(position, move) {
  if (move === "--") return position;
  const [next, piece, to] = [new Map(position), position.get(origin(move)), target(move)];
  next.delete(origin(move));
  if (isCastling(position, move)) {
    next.delete(to);
    next.set((move[2] > move[0] ? "f" : "d") + move[1], position.get(to));
  } else if ("Pp".includes(piece) && move[0] !== move[2] && !position.has(to)) {
    next.delete(move[2] + move[1]);
  }
  const promoted = isWhite(piece) ? move[4]?.toUpperCase() : move[4];
  return next.set(destination(position, move), promoted ?? piece);
}

/** The two squares between which a move is drawn. */
const path = (position, move) => (move === "--" ? [] : [origin(move), destination(position, move)]);

function pieceImage(piece) {
  const kind = { class: isWhite(piece) ? "piece white" : "piece black", "aria-hidden": true };
  return element("svg", kind, element("use", { href: "#" + piece.toLowerCase() }));
}

class Board {
  constructor(root) {
    this.arrows = root.querySelector(".arrows");
    this.squares = Array.from({ length: 64 }, (_, index) => {
      const shade = (index + (index >> 3)) % 2 ? "dark" : "light";
      return element("button", { class: shade });
    });
    root.querySelector(".squares").append(...this.squares);
    this.isFlipped = false;
  }

  /** A square's column and row on the screen. */
  place(square) {
    const [column, row] = [FILES.indexOf(square[0]), 8 - square[1]];
    return this.isFlipped ? [7 - column, 7 - row] : [column, row];
  }

  draw({ position, lit = [], dots = [], arrows = [], badge, isLive = false }) {
    for (const square of [...FILES].flatMap((file) => [..."12345678"].map((rank) => file + rank))) {
      const [column, row] = this.place(square);
      const [button, piece] = [this.squares[8 * row + column], position.get(square)];
      const name = piece && `${isWhite(piece) ? "white" : "black"} ${PIECE_NAMES[piece.toLowerCase()]}`;
      button.setAttribute("aria-label", piece ? `${square}, ${name}` : square);
      button.dataset.square = square;
      button.tabIndex = isLive ? 0 : -1;
      button.classList.toggle("lit", lit.includes(square));
      button.classList.toggle("dot", dots.includes(square));
      button.replaceChildren(...[
        column === 0 && element("span", { class: "rank" }, square[1]),
        row === 7 && element("span", { class: "file" }, square[0]),
        piece && pieceImage(piece),
        badge && square === lit[1] && badge.cloneNode(true),
      ].filter(Boolean));
    }
    this.arrows.replaceChildren(...arrows.flatMap((arrow) => this.arrow(arrow)));
  }

  arrow({ squares, kind }) {
    const [[x, y], [toX, toY]] = squares.map((square) => this.place(square));
    const [length, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
    const transform = `translate(${x + 0.5} ${y + 0.5}) rotate(${(angle * 180) / Math.PI})`;
    // The played move's arrow stops short of its piece, which stands there already.
    const tip = length - (kind === "played" ? 0.3 : 0.08);
    return length === 0 ? [] : [
      element("path", { class: `shaft ${kind}`, transform, d: `M${tip - 0.36} 0H0.2` }),
      element("path", { class: `head ${kind}`, transform, d: `M${tip} 0l-.36 .24v-.48z` }),
    ];
  }
}
