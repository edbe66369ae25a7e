// The pointer on a board, as gestures: pressing, carrying, letting go and drawing.

/** @typedef {{x: number, y: number, cell: number | undefined}} Point In squares from the top left. */

/**
 * @typedef {object} Gestures
 * @property {(cell: number) => boolean} grab Whether the press was taken.
 * @property {(point: Point) => void} carry
 * @property {(cell: number | undefined, isCarried: boolean) => void} drop
 * @property {(from: number, to: number) => void} sketch
 * @property {() => void} cancel
 */

/** So many pixels tell a drag from a tap. */
const LEAST_DRAG = 4;
const [MAIN_BUTTON, RIGHT_BUTTON] = [0, 2];

/**
 * @param {HTMLElement} squares
 * @param {Gestures} gestures
 */
export function followPointer(squares, gestures) {
  /** @type {{event: PointerEvent, cell: number, isCarried: boolean} | undefined} */
  let press;

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  const locate = ({ clientX, clientY }) => {
    const { left, top, width } = squares.getBoundingClientRect();
    const [x, y] = [(8 * (clientX - left)) / width, (8 * (clientY - top)) / width];
    const isInside = Math.min(x, y) >= 0 && Math.max(x, y) < 8;
    return { x, y, cell: isInside ? 8 * Math.floor(y) + Math.floor(x) : undefined };
  };
  const cancel = () => {
    press = undefined;
    gestures.cancel();
  };

  squares.addEventListener("pointerdown", (event) => {
    const { cell } = locate(event);
    if (!event.isPrimary || cell === undefined) return;
    const isTaken =
      event.button === MAIN_BUTTON ? gestures.grab(cell) : event.button === RIGHT_BUTTON;
    if (!isTaken) return;
    squares.setPointerCapture(event.pointerId);
    press = { event, cell, isCarried: false };
  });
  squares.addEventListener("pointermove", (event) => {
    if (press?.event.button !== MAIN_BUTTON || !event.isPrimary) return;
    // A second button is reported as a move. The right one puts the piece back.
    if (event.button === RIGHT_BUTTON) return cancel();
    const { clientX, clientY } = press.event;
    press.isCarried ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) >= LEAST_DRAG;
    if (press.isCarried) gestures.carry(locate(event));
  });
  squares.addEventListener("pointerup", (event) => {
    const [ended, { cell }] = [press, locate(event)];
    if (!ended || !event.isPrimary) return;
    press = undefined;
    if (ended.event.button === MAIN_BUTTON) gestures.drop(cell, ended.isCarried);
    else if (cell !== undefined) gestures.sketch(ended.cell, cell);
  });
  // The keys stay where they are unless the user has tabbed to the board.
  squares.addEventListener("mousedown", (event) => event.preventDefault());
  // A tap is followed by a click, which would land on the choice of piece that the tap has opened.
  squares.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  squares.addEventListener("pointercancel", cancel);
  squares.addEventListener("contextmenu", (event) => event.preventDefault());
}
