// What the page shows and remembers, and the box that checks a typed word.

// In pixels. A grid that would have smaller cells gets large ones, and scrolls.
const SMALLEST_CELL = 17;

const cells = () => puzzle.cells;

function string(path, colour) {
  const look = puzzle.rules.hop > 1 ? 'stroke-width=".1" opacity=".45"' : 'stroke-width=".3"';
  return `<path d="${puzzle.line(path)}" stroke="${colour}" ${look}/>`;
}

/** Only a path that was lit `byHand` is a trail, which the player can go on with. */
function light(path, { byHand = false } = {}) {
  for (const cell of puzzle.lit) cells()[cell].classList.remove("lit", "head");
  for (const cell of path) cells()[cell].classList.add("lit");
  cells()[path[0]]?.classList.add("head");
  puzzle.lit = path;
  tracer.trail = byHand ? path : [];
  $("lit").innerHTML = string(path, "white");
  $("clear").hidden = !path.length;
  if (byHand) return;
  // If the path is too large to be seen whole, its last cell matters most.
  for (const cell of path) cells()[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
}

function say(message, word = "", lost = false) {
  $("status").textContent = message.replace("{word}", word);
  $("status").classList.toggle("lost", lost);
}

function list(word) {
  const item = $("words").appendChild(document.createElement("li"));
  item.textContent = word;
  item.onclick = () => puzzle.found.has(word) && light(puzzle.found.get(word));
  puzzle.items.set(word, item);
}

function tick(word, path) {
  if (puzzle.found.has(word)) return;
  const colour = colours[puzzle.found.size % colours.length];
  $("found").insertAdjacentHTML("beforeend", string(path, colour));
  puzzle.found.set(word, path);
  for (const element of [puzzle.items.get(word), ...path.map((cell) => cells()[cell])]) {
    element.classList.add("found");
    element.style.setProperty("--colour", colour);
  }
  count();
}

function find(word, path) {
  tick(word, path);
  save();
  say(puzzle.found.size === puzzle.words.length ? text.done : text.found, word);
}

function count() {
  $("count").textContent = puzzle.items.size ? `${puzzle.found.size} / ${puzzle.items.size}` : "";
  $("restart").hidden = !puzzle.found.size;
}

const storageKey = `wordnight snake ${JSON.stringify([printed.rows, printed.rules, printed.words])}`;

function save() {
  try {
    if (!puzzle.source.pasted) localStorage.setItem(storageKey, JSON.stringify([...puzzle.found]));
  } catch {
    // A browser may refuse to store anything, and the puzzle works without it.
  }
}

function restore() {
  try {
    for (const [word, path] of JSON.parse(localStorage.getItem(storageKey)) ?? []) tick(word, path);
  } catch {
    // What cannot be read is a puzzle not yet begun.
  }
}

/** Lights what is typed so far, and ticks nothing off. Returns whether all of it lies in the grid. */
function follow(word) {
  try {
    light(trace(word));
  } catch (error) {
    if (error !== TANGLED) throw error;
    light([]);
    say(text.tangled, word, true);
    return false;
  }
  const whole = puzzle.lit.length === [...word].length;
  if (!whole) say(text.lost, word, true);
  else if (!puzzle.items.has(word) || puzzle.found.has(word)) say(word.length > 2 ? text.traced : "", word);
  // A pasted grid is there to be checked, not solved.
  else if (puzzle.source.pasted) find(word, puzzle.lit);
  else say(text.untraced, word);
  return whole;
}

function onTrail(path) {
  const word = puzzle.spelt(path), isFind = puzzle.items.has(word) && !puzzle.found.has(word);
  $("word").value = "";
  if (isFind) find(word, path);
  else say(path.length ? word : "");
  // After CAT, the same trail may go on to CATTLE.
  const ended = isFind && !beginsMissingWord(path);
  light(ended ? [] : path, { byHand: true });
  return ended;
}

function onRelease(trail) {
  if (beginsMissingWord(trail)) return;
  const word = puzzle.spelt(trail), backwards = [...trail].reverse();
  if (puzzle.found.has(word)) {
    light([]);
  } else if (puzzle.items.has(puzzle.spelt(backwards))) {
    onTrail(backwards);
    light([]);
  } else if (trail.length > 1 && puzzle.words.length) {
    light([]);
    say(text.unlisted, word, true);
  }
}

/** A finger cannot both scroll a grid and drag on it, so only a grid that does not fit scrolls. */
function fit() {
  const room = Math.min($("frame").clientWidth / (puzzle.width + 1), innerHeight / (puzzle.height + 4));
  $("frame").classList.toggle("scrolls", room < SMALLEST_CELL);
}

function show(source) {
  const { rows, rules, words, key } = source, grid = new Grid(rows, rules), { width, height } = grid;
  const cells = grid.letters.map((letter) =>
    Object.assign(document.createElement("div"), { className: "cell", role: "button", textContent: letter }));
  puzzle = Object.assign(grid, { source, cells, words, key, lit: [], found: new Map(), items: new Map() });
  $("board").style.setProperty("--columns", width);
  $("board").style.setProperty("--rows", height);
  $("strings").setAttribute("viewBox", `0 0 ${width} ${height}`);
  $("grid").replaceChildren(...cells);
  $("words").replaceChildren();
  $("found").replaceChildren();
  words.forEach(list);
  $("reveal").hidden = !key;
  $("word").value = "";
  tracer = new Tracer($("grid"), grid, { isPromising: beginsMissingWord, onTrail, onRelease });
  fit();
  count();
  follow("");
}

onresize = fit;

$("clear").onclick = () => onTrail([]);

$("word").oninput = () => follow(spellForGrid($("word").value));

$("guess").onsubmit = (event) => {
  event.preventDefault();
  const word = spellForGrid($("word").value);
  if (!word || !follow(word)) return;
  if (!puzzle.words.length && !puzzle.items.has(word)) {
    list(word);
    follow(word);
  }
  $("word").value = "";
};

$("reveal").onclick = () => Object.entries(puzzle.key).forEach(([word, path]) => tick(word, path));

$("restart").onclick = () => {
  if (!confirm(text.restart)) return;
  show(puzzle.source);
  save();
};

const fields = $("another").elements;
const switches = ["wrap", "diagonal", "must_turn", "straight"];
for (const name of switches) fields[name].checked = printed.rules[name];
fields.hop.value = printed.rules.hop;

$("another").onsubmit = (event) => {
  event.preventDefault();
  const pasted = parse(fields.grid.value);
  $("problem").textContent = pasted ? "" : text.ragged;
  if (!pasted) return;
  const rules = { hop: fields.hop.valueAsNumber };
  for (const name of switches) rules[name] = fields[name].checked;
  $("rules").hidden = Object.keys(rules).some((name) => rules[name] !== printed.rules[name]);
  show({ ...pasted, rules, key: null, pasted: true });
  scrollTo(0, 0);
};

show(printed);
restore();
