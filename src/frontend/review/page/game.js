
// One game. The board shows a step of the game, or a line that branches off before that step's
// move, or the position before that move as a puzzle.

class GameView {
  constructor(article, isFlipped) {
    this.article = article;
    this.find(".stage").append(document.getElementById("stage").content.cloneNode(true));
    this.board = new Board(this.find(".board"));
    this.board.isFlipped = isFlipped;
    this.moves = this.findAll(".move");
    this.positions = [readFen(article.dataset.start)];
    for (const move of this.moves) this.positions.push(play(this.positions.at(-1), move.dataset.move));
    this.notes = new Map(this.findAll(".note").map((note) => [Number(note.dataset.note), note]));
    this.cursor = this.find(".plot").appendChild(element("span", { class: "cursor" }));
    this.offerPractice();
    this.listen();
  }

  find(selector) {
    return this.article.querySelector(selector);
  }

  findAll(selector) {
    return [...this.article.querySelectorAll(selector)];
  }

  listen() {
    this.article.addEventListener("click", ({ target: clicked, clientX }) => {
      const { dataset, classList } = clicked.closest("button, .pin, .plot") ?? {};
      if (dataset?.do) this[dataset.do]();
      else if (dataset?.step) this.go(Number(dataset.step));
      else if (dataset?.puzzle) this.pose(Number(dataset.puzzle));
      else if (dataset?.move) this.enter(clicked.closest("button"));
      else if (dataset?.answer) this.answer(dataset.answer);
      else if (dataset?.square) this.touch(dataset.square);
      else if (classList?.contains("try")) this.pose(this.step);
      else if (classList?.contains("plot")) {
        const { left, width } = this.find(".plot").getBoundingClientRect();
        this.go(Math.round(((clientX - left) / width) * this.moves.length));
      }
    });
    // Dragging a piece does what two taps do.
    let grabbed;
    const squareAt = ({ clientX, clientY }) =>
      document.elementFromPoint(clientX, clientY)?.closest("[data-square]")?.dataset.square;
    this.article.addEventListener("pointerdown", (event) => (grabbed = squareAt(event)));
    this.article.addEventListener("pointerup", (event) => {
      const dropped = squareAt(event);
      if (this.puzzle && grabbed && dropped && grabbed !== dropped) this.touch(dropped, grabbed);
    });
  }

  first() {
    this.go(0);
  }

  last() {
    this.go(this.moves.length);
  }

  back() {
    if (this.branch?.previousElementSibling) this.enter(this.branch.previousElementSibling);
    else this.go(this.branch ? this.step : this.step - 1);
  }

  forward() {
    if (this.branch) this.enter(this.branch.nextElementSibling ?? this.branch);
    else this.go(this.puzzle ? this.step : this.step + 1);
  }

  nextMark() {
    const marks = this.steps(".badge");
    this.go(marks.find((step) => step > this.step) ?? marks[0] ?? this.step);
  }

  previousMark() {
    const marks = this.steps(".badge");
    this.go(marks.findLast((step) => step < this.step) ?? marks.at(-1) ?? this.step);
  }

  flip() {
    this.board.isFlipped = !this.board.isFlipped;
    this.draw(this.scene);
  }

  /** The steps whose notes have such an element. */
  steps(selector) {
    return [...this.notes].filter(([, note]) => note.querySelector(selector)).map(([step]) => step);
  }

  draw(scene) {
    this.scene = scene;
    this.board.draw(scene);
    this.article.classList.toggle("puzzling", Boolean(this.puzzle));
    for (const old of this.findAll("[aria-current]")) old.removeAttribute("aria-current");
    for (const now of [this.moves[this.step - 1], this.branch]) now?.setAttribute("aria-current", "step");
    this.cursor.style.left = `${(100 * this.step) / (this.moves.length || 1)}%`;
  }

  /** Shows a step of the game. */
  go(step) {
    this.step = Math.max(0, Math.min(step, this.moves.length));
    this.branch = this.puzzle = null;
    const [move, note] = [this.moves[this.step - 1], this.notes.get(this.step)];
    const before = this.positions[this.step - 1];
    const lit = move ? path(before, move.dataset.move) : [];
    const better = note?.querySelector(".better button");
    const arrows = better
      ? [{ squares: lit, kind: "played" }, { squares: path(before, better.dataset.move), kind: "better" }]
      : [];
    this.draw({ position: this.positions[this.step], lit, arrows, badge: move?.querySelector(".badge") });
    this.find(".notes").replaceChildren(...(better ? [] : this.caption(move)), note ?? "");
    const list = this.find(".moves");
    list.scrollTop = move ? move.offsetTop - (list.clientHeight - move.clientHeight) / 2 : 0;
  }

  /** What is said of a move that has no mark. */
  caption(move) {
    if (!move) {
      const hint = "Step through the game with the buttons or the arrow keys, or pick a moment on the graph.";
      return [element("h2", {}, "The start"), element("p", {}, hint)];
    }
    const { name, score, best } = move.dataset;
    const remark = best ? `A sound move. Banyan's choice was ${best}.` : "Banyan's choice too.";
    const heading = element("h2", {}, name, " ", element("span", { class: "score" }, score ?? ""));
    return [heading, element("p", {}, score ? remark : "A pass, which is not judged.")];
  }

  /** Shows a line up to this move of it. */
  enter(button) {
    const buttons = [...button.parentElement.children];
    const moves = buttons.slice(0, buttons.indexOf(button)).map((one) => one.dataset.move);
    const before = moves.reduce(play, this.positions[this.step - 1]);
    const lit = path(before, button.dataset.move);
    const arrows = [{ squares: lit, kind: button.closest(".better") ? "better" : "played" }];
    this.branch = button;
    this.draw({ position: play(before, button.dataset.move), lit, arrows });
  }

  /** The steps at which this side can try again. */
  puzzles(side) {
    return this.steps(".try").filter((step) => this.moves[step - 1].classList.contains(side));
  }

  offerPractice() {
    const cells = ["white", "black"].map((side) => {
      const [step] = this.puzzles(side);
      const label = { class: "action", "data-puzzle": step, "aria-label": `Practise ${side}'s mistakes` };
      return element("td", {}, step ? element("button", label, "Practise") : "");
    });
    if (this.steps(".try").length) this.find("tbody").append(element("tr", {}, element("td"), ...cells));
  }

  /** Takes back the move that led to a step, and asks for a better one. */
  pose(step) {
    this.go(step);
    const [note, move] = [this.notes.get(step), this.moves[step - 1]];
    const table = (text) => new Map(text.split(" ").filter(Boolean).map((one) => one.split(":")));
    const { legal, good } = note.querySelector(".try").dataset;
    this.puzzle = {
      side: move.classList.contains("white") ? "white" : "black",
      position: this.positions[step - 1],
      played: move.dataset.move,
      best: note.querySelector(".better button").dataset.move,
      legal: table(legal),
      good: table(good),
    };
    this.board.isFlipped = this.puzzle.side === "black";
    const player = this.board.isFlipped ? "Black" : "White";
    this.ask(`${player} played ${move.dataset.name} here. Find a better move.`);
    this.find(".board").scrollIntoView({ block: "nearest" });
  }

  /** Waits for a move, with the piece on a square picked up if one is given. */
  ask(words, picked, ...choices) {
    const { position, played } = this.puzzle;
    const dots = this.movesFrom(picked).flatMap((move) => [target(move), destination(position, move)]);
    const arrows = [{ squares: path(position, played), kind: "played" }];
    this.puzzle.picked = picked;
    this.draw({ position, lit: [picked], dots, arrows, isLive: true });
    if (words) this.tell("Your move", words, "Show the answer", ...choices);
  }

  tell(heading, words, leave, ...choices) {
    const next = this.puzzles(this.puzzle.side).find((step) => step > this.step);
    this.find(".notes").replaceChildren(
      element("h2", {}, heading),
      element("p", {}, words),
      ...choices,
      element("button", { class: "action", "data-step": this.step }, leave),
      next ? element("button", { class: "action", "data-puzzle": next }, "Next mistake") : "",
    );
  }

  movesFrom(square) {
    return [...this.puzzle.legal.keys()].filter((move) => origin(move) === square);
  }

  touch(square, from = this.puzzle?.picked) {
    if (!this.puzzle || this.puzzle.isSolved) return;
    const { position, legal } = this.puzzle;
    const leads = (move) => [target(move), destination(position, move)].includes(square);
    const moves = this.movesFrom(from).filter(leads);
    const choice = (move) => element("button", { class: "action", "data-answer": move }, legal.get(move));
    if (moves.length === 1) this.answer(moves[0]);
    else if (moves.length > 1) this.ask("Which move do you mean?", from, ...moves.map(choice));
    else this.ask("", square !== from && this.movesFrom(square).length ? square : undefined);
  }

  answer(move) {
    const { position, legal, good, best, played } = this.puzzle;
    const name = legal.get(move);
    if (move === played) return this.ask(`✗ ${name} is the move that was played. Try again.`);
    if (move !== best && !good.has(move)) return this.ask(`✗ There is better than ${name}. Try again.`);
    this.puzzle.isSolved = true;
    this.draw({ position: play(position, move), lit: path(position, move) });
    const words = move === best ? "It is Banyan's choice too." : `Banyan's choice was ${legal.get(best)}.`;
    this.tell(`✓ ${name} is ${move === best ? "best" : "good"}`, words, "Show why");
  }
}
