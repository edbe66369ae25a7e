// A place in a reviewed game, and what stands on the board there.

import { shareAt } from "./graph.js";
import { firstOf, markOf, movesOf } from "./model.js";
import { play, readFen } from "./position.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Scene } from "./board.js" */
/** @import { Color, Game, Move, Ply, Reason } from "./model.js" */
/** @import { LineName } from "./notes.js" */
/** @import { Practice } from "./practice.js" */

/**
 * @typedef {object} View How a move is looked at.
 * @property {Color} bottom
 * @property {{name: LineName, depth: number}} [line] So far into a line that replaces the move.
 * @property {"puzzle" | "result"} [screen] What is shown in place of the move's review.
 * @property {string} [attempt] The move that was tried in the puzzle.
 */

/**
 * @typedef {object} Progress
 * @property {number} step The number of half-moves that have been played.
 * @property {Practice} [practice]
 * @property {number} [task] The step that the practice has got to, or none at its end.
 */

/** @typedef {View & Progress} Place */
/** @typedef {{fen: string, moves: Move[]}} Path A position, as the moves that reach it. */

/** The milliseconds between the moves that refute a try. */
const PACE = 750;
/** So many half-moves of it are played by themselves: the try, and two answers. */
const REFUTATION = 4;

/**
 * The squares to point out so far into a reason's line. Those of a distant mate or draw mean
 * nothing before its end.
 * @param {Reason | undefined} reason
 * @param {number} depth
 */
function ringsAt(reason, depth) {
  if (!reason || depth > reason.plies) return [];
  const isAtTheEnd = reason.kind === "mate" || reason.kind === "draw";
  return isAtTheEnd && depth < reason.plies - 1 ? [] : reason.squares;
}

/**
 * @param {Ply | undefined} move
 * @param {string | undefined} uci What is tried in its place.
 */
export function tryOf(move, uci) {
  const found = move?.review?.tries?.find(({ line }) => firstOf(line).uci === uci);
  // The game's own move is refuted as far as its reason goes.
  return found && move?.review && uci === move.uci ? { ...found, line: move.review.played } : found;
}

/**
 * The whole of the line that is being shown in place of a move.
 * @param {Ply | undefined} move
 * @param {Pick<View, "line" | "attempt">} view
 * @returns {Move[]}
 */
export function lineAt(move, { line, attempt }) {
  const { best: better, played } = move?.review ?? {};
  const whole = line && { better, played, tried: tryOf(move, attempt)?.line }[line.name];
  return whole ? movesOf(whole) : [];
}

/**
 * The view so many half-moves on in its line. Before the line's first move it has none.
 * @template {View} Some
 * @param {Ply | undefined} move
 * @param {Some} view
 * @param {number} plies
 * @returns {Some}
 */
export function along(move, view, plies) {
  const depth = Math.min((view.line?.depth ?? 0) + plies, lineAt(move, view).length);
  return { ...view, line: view.line && depth > 0 ? { ...view.line, depth } : undefined };
}

/**
 * Has the next move of a wrong try's refutation shown in a moment, and returns the timer.
 * @param {Ply | undefined} move
 * @param {View} view
 * @param {() => void} showNext
 */
export function refuteSoon(move, view, showNext) {
  const end = Math.min(REFUTATION, lineAt(move, view).length);
  const goesOn = tryOf(move, view.attempt)?.good === false && (view.line?.depth ?? end) < end;
  return goesOn ? setTimeout(showNext, PACE) : 0;
}

/**
 * @param {Game} game
 * @param {Place} place
 * @returns {Path}
 */
export function pathAt(game, place) {
  const { step, line } = place;
  const moves = line
    ? [
        ...game.moves.slice(0, step - 1),
        ...lineAt(game.moves[step - 1], place).slice(0, line.depth),
      ]
    : game.moves.slice(0, step);
  return { fen: game.fen, moves };
}

/**
 * White's win share on the board.
 * @param {Game} game
 * @param {Place} place
 */
export function shareOnBoard(game, { step, line, screen, attempt }) {
  const move = game.moves[step - 1];
  const isUndone = screen === "puzzle" || line?.name === "better";
  const score = tryOf(move, attempt)?.score ?? (isUndone ? move?.review?.best_score : undefined);
  return score?.win_share ?? shareAt(game, step);
}

/**
 * @param {Ply} move
 * @param {View} view
 * @param {Move} [previous] The move before it.
 * @returns {Scene}
 */
export function sceneOf(move, view, previous) {
  const { bottom, line, screen } = view;
  if (line) return lineScene(move, lineAt(move, view).slice(0, line.depth), view);
  const [before, review] = [readFen(move.fen), move.review];
  /** @type {Arrow[]} */
  const arrows = review?.judgement ? [{ move, kind: "played" }] : [];
  if (screen === "puzzle") {
    const legal = review?.tries?.map(({ line }) => firstOf(line));
    return { position: before, bottom, last: previous, arrows, legal };
  }
  if (review?.judgement) arrows.push({ move: firstOf(review.best), kind: "better" });
  const rings = ringsAt(review?.reason, 1);
  return { position: play(before, move), bottom, last: move, mark: markOf(review), arrows, rings };
}

/**
 * @param {Ply} replaced
 * @param {Move[]} moves
 * @param {View} view
 * @returns {Scene}
 */
function lineScene(replaced, moves, { bottom, line, attempt: uci }) {
  const [attempt, last] = [tryOf(replaced, uci), moves.at(-1)];
  const scene = { position: moves.reduce(play, readFen(replaced.fen)), bottom, last };
  if (attempt && moves.length === 1) return { ...scene, mark: attempt.good ? "right" : "wrong" };
  const { reason, judgement } = replaced.review ?? {};
  const isEvidence = !attempt && reason?.missed === (line?.name === "better");
  const isBad = attempt ? !attempt.good : line?.name === "played" && judgement;
  /** @type {Arrow[] | undefined} */
  const arrows = last && [{ move: last, kind: isBad ? "played" : "better" }];
  return { ...scene, arrows, rings: isEvidence ? ringsAt(reason, moves.length) : [] };
}
