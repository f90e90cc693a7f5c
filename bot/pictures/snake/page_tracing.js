// Tracing a word by hand: by dragging, by taps or clicks, and with the keyboard.
// The app imports this file, and a puzzle's own web page has a copy of it inside.

/**
 * @typedef {{ hop: number, wrap: boolean, diagonal: boolean, must_turn: boolean, straight: boolean }} Rules
 * @typedef {number[]} Path Cells, which are numbered row by row.
 * @typedef {[number, number]} Pair Across and down.
 *
 * @typedef {object} Listener
 * @property {(path: Path) => boolean} isPromising Whether the path is known to begin a missing word.
 * @property {(path: Path) => boolean} onTrail Shows a new trail. True means that it completed a word.
 * @property {(path: Path) => void} onRelease A drag has ended with this trail.
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };
/** @type {Pair[]} */
const DIAGONALS = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
// A drag enters a cell only this near its centre, so that a diagonal misses the cells beside it.
const REACH = 0.44;

export class Grid {
  /** @param {string[]} rows @param {Rules} rules */
  constructor(rows, rules) {
    this.rules = rules;
    this.width = [...rows[0]].length;
    this.height = rows.length;
    this.letters = [...rows.join("")];
    this.steps = this.letters.map((_, cell) => this.stepsFrom(cell));
  }

  /** The directions that lead from a cell, each with the cell that it reaches. @param {number} cell */
  stepsFrom(cell) {
    const { hop, wrap, diagonal } = this.rules;
    const [column, row] = this.placeOf(cell);
    /** @type {{ way: Pair, to: number }[]} */
    const steps = [];
    for (const way of [...Object.values(ARROWS), ...(diagonal ? DIAGONALS : [])]) {
      const [x, y] = [column + way[0] * hop, row + way[1] * hop];
      const to = this.cellAt(x, y);
      if ((wrap || this.holds(x, y)) && !steps.some((step) => step.to === to)) steps.push({ way, to });
    }
    return steps;
  }

  /** @param {number} cell @returns {Pair} */
  placeOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** Beyond an edge, the grid begins again. @param {number} column @param {number} row */
  cellAt(column, row) {
    const { width, height } = this;
    return (((row % height) + height) % height) * width + (((column % width) + width) % width);
  }

  /** @param {number} column @param {number} row */
  holds(column, row) {
    return column >= 0 && column < this.width && row >= 0 && row < this.height;
  }

  /** @param {number} from @param {number} to */
  wayBetween(from, to) {
    return this.steps[from].find((step) => step.to === to)?.way;
  }

  /** @param {Path} path */
  spelt(path) {
    return path.map((cell) => this.letters[cell]).join("");
  }

  /** Whether the rules let the path go on to this cell. @param {Path} path @param {number} cell */
  mayExtend(path, cell) {
    if (!path.length || path.includes(cell)) return false;
    const [last, before] = [...path].reverse();
    const way = this.wayBetween(last, cell);
    if (!way || path.length === 1) return Boolean(way);
    return !(way === this.wayBetween(before, last) ? this.rules.must_turn : this.rules.straight);
  }

  /**
   * The path as SVG data. Each step is drawn from both of its ends, so that one over an edge shows on both sides.
   * @param {Path} path
   */
  line(path) {
    const centre = (/** @type {number} */ cell) => this.placeOf(cell).map((n) => n + 0.5).join(" ");
    const strokes = path.slice(1).map((to, i) => {
      const [x, y] = (this.wayBetween(path[i], to) ?? [0, 0]).map((n) => n * this.rules.hop);
      return `M${centre(path[i])}l${x} ${y}M${centre(to)}l${-x} ${-y}`;
    });
    return strokes.join("");
  }
}

export class Tracer {
  /** @param {HTMLElement} frame It holds one element a cell. @param {Grid} grid @param {Listener} listener */
  constructor(frame, grid, listener) {
    this.frame = frame;
    this.grid = grid;
    this.listener = listener;
    this.cells = /** @type {HTMLElement[]} */ ([...frame.children]);
    /** @type {Path} */
    this.trail = [];
    /**
     * While a finger is down. `promising` holds each trail of this drag that begins a missing word.
     * @type {{ cell: number, before: Path, point: Pair, promising: Path[], moved: boolean } | null}
     */
    this.drag = null;
    this.cursor = 0;
    this.moveCursor(0);
    frame.onpointerdown = (event) => this.touch(event);
    frame.onpointermove = (event) => this.move(event);
    frame.onpointerup = (event) => this.release(event);
    frame.onpointercancel = () => this.cancel();
    frame.onkeydown = (event) => this.key(event);
    // A screen reader clicks without a pointer.
    frame.onclick = (event) => {
      if (event.detail === 0) this.toggle(this.cellOf(event));
    };
  }

  /** Returns whether the trail completed a word and so ended. @param {Path} path */
  setTrail(path) {
    this.trail = path;
    return this.listener.onTrail(path);
  }

  /** A tap, or the start of a drag: it goes back to a lit cell, goes on, or begins anew. @param {number} cell */
  press(cell) {
    const { trail, listener } = this;
    if (trail.includes(cell)) return this.setTrail(trail.slice(0, trail.indexOf(cell) + 1));
    const meantAsFirst = listener.isPromising([cell]) && !listener.isPromising([...trail, cell]);
    return this.setTrail(this.grid.mayExtend(trail, cell) && !meantAsFirst ? [...trail, cell] : [cell]);
  }

  /** @param {number} cell */
  toggle(cell) {
    if (cell === this.trail.at(-1)) this.setTrail(this.trail.slice(0, -1));
    else if (cell >= 0) this.press(cell);
  }

  /** @param {number} cell */
  dragInto(cell) {
    const { trail, drag, grid, listener } = this;
    if (!drag || cell === drag.cell) return;
    drag.cell = cell;
    drag.moved = true;
    // To reach the opposite edge a finger crosses the grid, and the cells on its way do not count.
    const [resumed] = drag.promising
      .filter((start) => grid.mayExtend(start, cell) && listener.isPromising([...start, cell]))
      .sort((a, b) => a.length - b.length)
      .slice(-1);
    let path = [...(resumed ?? trail), cell];
    if (resumed) drag.promising.push(path);
    else if (cell === trail.at(-2)) path = trail.slice(0, -1);
    else if (!grid.mayExtend(trail, cell)) return;
    if (this.setTrail(path)) this.drag = null;
  }

  /** @param {Event} event */
  cellOf({ target }) {
    return this.cells.indexOf(/** @type {HTMLElement} */ (target));
  }

  /** The pointer's place, in cells from the top left corner. @param {PointerEvent} event @returns {Pair} */
  pointOf(event) {
    const box = this.frame.getBoundingClientRect();
    const size = box.width / this.grid.width;
    return [(event.clientX - box.left) / size, (event.clientY - box.top) / size];
  }

  /** Where words wrap, the grid goes on beyond its edges. @param {number} x @param {number} y */
  cellNear(x, y) {
    const { grid } = this;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const [across, down] = [Math.abs(x - column - 0.5), Math.abs(y - row - 0.5)];
    const distance = grid.rules.diagonal ? Math.hypot(across, down) : Math.max(across, down);
    return distance <= REACH && (grid.holds(column, row) || grid.rules.wrap) ? grid.cellAt(column, row) : null;
  }

  /** @param {PointerEvent} event */
  touch(event) {
    const [cell, before] = [this.cellOf(event), this.trail];
    if (cell < 0 || event.button || !event.isPrimary) return;
    this.frame.setPointerCapture(event.pointerId);
    this.moveCursor(cell);
    if (this.press(cell)) return;
    this.drag = { cell, before, point: this.pointOf(event), promising: [this.trail], moved: false };
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!this.drag || !event.isPrimary) return;
    const [[x0, y0], [x1, y1]] = [this.drag.point, this.pointOf(event)];
    this.drag.point = [x1, y1];
    // A quick finger passes several cells between two events.
    const parts = Math.ceil(4 * Math.hypot(x1 - x0, y1 - y0));
    for (let i = 1; i <= parts; i++) {
      const cell = this.cellNear(x0 + ((x1 - x0) * i) / parts, y0 + ((y1 - y0) * i) / parts);
      if (cell !== null) this.dragInto(cell);
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.drag || !event.isPrimary) return;
    const { before, cell, moved } = this.drag;
    this.drag = null;
    if (moved) this.listener.onRelease(this.trail);
    else if (cell === before.at(-1)) this.setTrail(this.trail.slice(0, -1));
  }

  /** The browser took the touch for scrolling, so it was no move. */
  cancel() {
    if (this.drag) this.setTrail(this.drag.before);
    this.drag = null;
  }

  /** Only one cell is a stop for the Tab key. @param {number} cell */
  moveCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cells[cell].tabIndex = 0;
    this.cursor = cell;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const cell = this.cellOf(event);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) {
      const [[column, row], [across, down]] = [this.grid.placeOf(cell), ARROWS[event.key]];
      this.moveCursor(this.grid.cellAt(column + across, row + down));
      this.cells[this.cursor].focus();
    } else if (event.key === "Enter" || event.key === " ") this.toggle(cell);
    else if (event.key === "Backspace") this.setTrail(this.trail.slice(0, -1));
    else if (event.key === "Escape") this.setTrail([]);
    else return;
    event.preventDefault();
  }
}
