// Tracing a word by hand: by dragging, by taps or clicks, and with the keyboard.

// A drag enters a cell only this near its centre, so that a diagonal misses the cells beside it.
const REACH = 0.44;

/** While a finger is down. `promising` holds each trail of this drag that begins a missing word. */
let drag = null;

/** Makes this path the player's trail. Returns whether it completed a word and so ended. */
function setTrail(path) {
  const word = spelt(path), isFind = puzzle.items.has(word) && !puzzle.found.has(word);
  $("word").value = "";
  if (isFind) find(word, path);
  else say(path.length ? word : "");
  // After CAT, the same trail may go on to CATTLE.
  const ended = isFind && !beginsMissingWord(path);
  light(ended ? [] : path, { byHand: true });
  return ended;
}

/** A tap, or the start of a drag: it goes back to a lit cell, goes on, or begins anew. */
function press(cell) {
  const { trail } = puzzle, longer = [...trail, cell];
  if (trail.includes(cell)) return setTrail(trail.slice(0, trail.indexOf(cell) + 1));
  const meantAsFirst = beginsMissingWord([cell]) && !beginsMissingWord(longer);
  return setTrail(mayExtend(trail, cell) && !meantAsFirst ? longer : [cell]);
}

function dragInto(cell) {
  const { trail } = puzzle;
  if (cell === drag.cell) return;
  drag.cell = cell;
  drag.moved = true;
  // To reach the opposite edge a finger crosses the grid, and the cells on its way do not count.
  const fits = (start) => mayExtend(start, cell) && beginsMissingWord([...start, cell]);
  const resumed = drag.promising.filter(fits).sort((a, b) => a.length - b.length).at(-1);
  let path;
  if (resumed) drag.promising.push((path = [...resumed, cell]));
  else if (cell === trail.at(-2)) path = trail.slice(0, -1);
  else if (mayExtend(trail, cell)) path = [...trail, cell];
  else return;
  if (setTrail(path)) drag = null;
}

/** The pointer's place, in cells from the top left corner. */
function pointOf(event) {
  const box = $("grid").getBoundingClientRect(), size = box.width / puzzle.width;
  return [(event.clientX - box.left) / size, (event.clientY - box.top) / size];
}

/** Where words wrap, the grid goes on beyond its edges. */
function cellNear(x, y) {
  const { width, height, rules } = puzzle, column = Math.floor(x), row = Math.floor(y);
  const inside = column >= 0 && column < width && row >= 0 && row < height;
  const [across, down] = [x - column - 0.5, y - row - 0.5];
  const distance = rules.diagonal ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down));
  if (distance > REACH || !(inside || rules.wrap)) return null;
  return wrapped(row, height) * width + wrapped(column, width);
}

$("grid").onpointerdown = (event) => {
  const cell = cells().indexOf(event.target), before = puzzle.trail;
  if (cell < 0 || event.button || !event.isPrimary) return;
  $("grid").setPointerCapture(event.pointerId);
  moveCursor(cell);
  if (press(cell)) return;
  drag = { cell, before, point: pointOf(event), promising: [puzzle.trail], moved: false };
};

$("grid").onpointermove = (event) => {
  if (!drag || !event.isPrimary) return;
  const [x0, y0] = drag.point, [x1, y1] = (drag.point = pointOf(event));
  // A quick finger passes several cells between two events.
  const parts = Math.ceil(4 * Math.hypot(x1 - x0, y1 - y0));
  for (let i = 1; i <= parts && drag; i++) {
    const cell = cellNear(x0 + ((x1 - x0) * i) / parts, y0 + ((y1 - y0) * i) / parts);
    if (cell !== null) dragInto(cell);
  }
};

$("grid").onpointerup = (event) => {
  if (!drag || !event.isPrimary) return;
  const { trail } = puzzle, { before, cell, moved } = drag, backwards = [...trail].reverse();
  drag = null;
  if (!moved) {
    if (cell === before.at(-1)) setTrail(trail.slice(0, -1));
  } else if (puzzle.found.has(spelt(trail))) {
    if (!beginsMissingWord(trail)) light([]);
  } else if (puzzle.items.has(spelt(backwards)) && !beginsMissingWord(trail)) {
    setTrail(backwards);
    light([]);
  } else if (trail.length > 1 && puzzle.words.length && !beginsMissingWord(trail)) {
    light([]);
    say(text.unlisted, spelt(trail), true);
  }
};

// The browser took the touch for scrolling, so it was no move.
$("grid").onpointercancel = () => {
  if (!drag) return;
  light(drag.before, { byHand: true });
  say(spelt(drag.before));
  drag = null;
};

/** Only one cell is a stop for the Tab key. */
function moveCursor(cell) {
  cells()[puzzle.cursor].tabIndex = -1;
  cells()[(puzzle.cursor = cell)].tabIndex = 0;
}

const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };

$("grid").onkeydown = (event) => {
  const { width, height, trail } = puzzle, cursor = cells().indexOf(event.target);
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in ARROWS) {
    const [across, down] = ARROWS[event.key];
    const row = wrapped(Math.floor(cursor / width) + down, height);
    moveCursor(row * width + wrapped((cursor % width) + across, width));
    cells()[puzzle.cursor].focus();
  } else if (event.key === "Enter" || event.key === " ") {
    if (cursor === trail.at(-1)) setTrail(trail.slice(0, -1));
    else press(cursor);
  } else if (event.key === "Backspace") setTrail(trail.slice(0, -1));
  else if (event.key === "Escape") setTrail([]);
  else return;
  event.preventDefault();
};

$("clear").onclick = () => setTrail([]);
