// A tree of variations, and the move in it that is being looked at.

/** @import { Move } from "../../../web/model.js" */
/** @import { Path } from "../../../web/place.js" */

/** @typedef {{before: string[], comments: string[], glyphs: number[]}} Remarks */
/** @typedef {Remarks & {parent?: Branch, move?: Move, children: Branch[]}} Branch The first child is the main line. */

/**
 * @typedef {object} Flat A tree as the server reads and writes it.
 * @property {[string, string][]} tags
 * @property {string} result
 * @property {(Remarks & {parent?: number, san?: string, uci?: string, fen?: string})[]} nodes
 *   The start comes first, and each node after its parent.
 * @property {string[]} [warnings]
 * @property {number} [current]
 */

/** @returns {Remarks} */
const noRemarks = () => ({ before: [], comments: [], glyphs: [] });

/** @param {Branch} branch */
export function endOf(branch) {
  let end = branch;
  while (end.children[0]) end = end.children[0];
  return end;
}

/**
 * @param {string} fen
 * @returns {Flat}
 */
export const treeFrom = (fen) => ({ tags: [], result: "*", nodes: [{ ...noRemarks(), fen }] });

export class Tree {
  /** The result is that of the main line as it came. */
  #ending;

  /** @param {Flat} flat */
  constructor({ tags, result, nodes, current = 0 }) {
    /** @type {Branch[]} */
    const branches = [];
    for (const { parent: index = -1, san = "", uci, before, comments, glyphs } of nodes) {
      const parent = branches[index];
      const branch = {
        parent,
        move: uci ? { san, uci } : undefined,
        children: [],
        before,
        comments,
        glyphs,
      };
      parent?.children.push(branch);
      branches.push(branch);
    }
    this.tags = tags;
    this.fen = nodes[0]?.fen ?? "";
    this.root = branches[0] ?? { ...noRemarks(), children: [] };
    this.current = branches[current] ?? this.root;
    this.#ending = { result, branch: endOf(this.root) };
  }

  /** @returns {Flat} */
  flatten() {
    const indices = new Map([[this.root, 0]]);
    for (const { children } of indices.keys())
      for (const child of children) indices.set(child, indices.size);
    const nodes = [...indices.keys()].map(({ parent, move, before, comments, glyphs }) => ({
      ...(parent ? { parent: indices.get(parent), ...move } : { fen: this.fen }),
      before,
      comments,
      glyphs,
    }));
    const result = endOf(this.root) === this.#ending.branch ? this.#ending.result : "*";
    return { tags: this.tags, result, nodes, current: indices.get(this.current) };
  }

  /** @param {Tree} other Where each is being looked at makes no difference. */
  equals(other) {
    const [one, two] = [this, other].map((tree) =>
      JSON.stringify({ ...tree.flatten(), current: 0 }),
    );
    return one === two;
  }

  /** From the current move back to the start. */
  get #trail() {
    const trail = [this.current];
    for (const { parent } of trail) if (parent) trail.push(parent);
    return trail;
  }

  /** @returns {Path} */
  get path() {
    return { fen: this.fen, moves: this.#trail.reverse().flatMap(({ move }) => move ?? []) };
  }

  /** The first move of the variation that the current move is in, unless that is the main line. */
  get fork() {
    return this.#trail.find((branch) => branch.parent && branch.parent.children[0] !== branch);
  }

  /** @param {Move} move It is added unless it is there. */
  play({ san, uci }) {
    const parent = this.current;
    const known = parent.children.find(({ move }) => move?.uci === uci);
    this.current = known ?? { ...noRemarks(), children: [], parent, move: { san, uci } };
    if (!known) parent.children.push(this.current);
  }

  /**
   * Goes to the next or the previous alternative at the last point where there is a choice.
   * @param {1 | -1} direction
   */
  switchLine(direction) {
    const branch = this.#trail.find(({ parent }) => parent && parent.children.length > 1);
    const siblings = branch?.parent?.children;
    if (siblings)
      this.current =
        siblings.at((siblings.indexOf(branch) + direction) % siblings.length) ?? branch;
  }

  promote() {
    const { fork } = this;
    if (fork?.parent)
      fork.parent.children = [fork, ...fork.parent.children.filter((one) => one !== fork)];
  }

  /** Deletes the current move with all that follows. */
  prune() {
    const { parent } = this.current;
    if (!parent) return;
    parent.children = parent.children.filter((child) => child !== this.current);
    this.current = parent;
  }
}
