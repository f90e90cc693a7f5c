"use strict";

const $ = (id) => document.getElementById(id);
const { colours, umlauts, maxSide, text, ...printed } = JSON.parse($("puzzle").textContent);
const ORTHOGONALS = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const DIAGONALS = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
const STEP_LIMIT = 500000;
const TANGLED = Symbol("too many paths");

let puzzle;

function spell(typed) {
  const capitals = typed.normalize("NFKC").replaceAll("ß", "ẞ").toUpperCase().normalize("NFC");
  return capitals.replace(/\p{Lm}|[^\p{L}\p{Nd}\p{Mc}\u0900-\u0eff]/gu, "");
}

/** As this grid writes it: an umlaut that no cell holds is two letters. */
function spellForGrid(typed) {
  const inGrid = (letter) => (puzzle.letters.includes(letter) ? letter : umlauts[letter] ?? letter);
  return asListed([...spell(typed)].map(inGrid).join(""));
}

/** People type Russian and Dutch without the dots on an E. */
function asListed(start) {
  if (puzzle.words.some((word) => word.startsWith(start))) return start;
  const undotted = (word) => word.replaceAll("Ё", "Е").replaceAll("Ë", "E");
  const meant = puzzle.words.find((word) => undotted(word).startsWith(start));
  return meant?.slice(0, start.length) ?? start;
}

/** For each cell, its steps: the direction, and the cell that it reaches. */
function stepsOf(width, height, { hop, wrap, diagonal }) {
  const wrapped = (n, size) => ((n % size) + size) % size;
  const ways = diagonal ? [...ORTHOGONALS, ...DIAGONALS] : ORTHOGONALS;
  return Array.from({ length: width * height }, (_, cell) => {
    const steps = [];
    for (const way of ways) {
      const x = (cell % width) + way[0] * hop, y = Math.floor(cell / width) + way[1] * hop;
      const to = wrapped(y, height) * width + wrapped(x, width);
      const allowed = wrap || (x >= 0 && x < width && y >= 0 && y < height);
      if (allowed && !steps.some((step) => step.to === to)) steps.push({ way, to });
    }
    return steps;
  });
}

/** The word's path, or else that of its longest beginning. It keeps to the lit cells if it can. */
function trace(word) {
  const letters = [...word], { must_turn, straight } = puzzle.rules;
  let longest = [], steps = 0;
  function extend(path, last) {
    if (path.length > longest.length) longest = path;
    if (path.length === letters.length) return true;
    if (++steps > STEP_LIMIT) throw TANGLED;
    return puzzle.steps[path.at(-1)].some(({ way, to }) =>
      puzzle.letters[to] === letters[path.length] && !path.includes(to)
      && !(last && (way === last ? must_turn : straight)) && extend([...path, to], way));
  }
  [...puzzle.lit.slice(0, 1), ...puzzle.letters.keys()]
    .some((cell) => puzzle.letters[cell] === letters[0] && extend([cell], null));
  return longest;
}

function light(path) {
  const cells = $("grid").children, { width, rules: { hop } } = puzzle;
  for (const cell of puzzle.lit) cells[cell].classList.remove("lit", "head");
  for (const cell of path) cells[cell].classList.add("lit");
  cells[path[0]]?.classList.add("head");
  puzzle.lit = path;
  const centre = (cell) => `${(cell % width) + 0.5} ${Math.floor(cell / width) + 0.5}`;
  // Each step is drawn from both of its ends, so that one over an edge shows on both sides.
  const lines = path.slice(1).map((to, i) => {
    const [x, y] = puzzle.steps[path[i]].find((step) => step.to === to).way;
    return `M${centre(path[i])}l${x * hop} ${y * hop}M${centre(to)}l${-x * hop} ${-y * hop}`;
  });
  const look = hop > 1 ? 'stroke-width=".1" opacity=".45"' : 'stroke-width=".3"';
  $("strings").innerHTML = `<path d="${lines.join("")}" ${look}/>`;
}

function say(message, word = "", lost = false) {
  $("status").textContent = message.replace("{word}", word);
  $("status").classList.toggle("lost", lost);
}

function list(word) {
  const item = $("words").appendChild(document.createElement("li"));
  item.textContent = word;
  item.onclick = () => light(puzzle.found.get(word) ?? []);
  puzzle.items.set(word, item);
}

function tick(word, path) {
  if (puzzle.found.has(word)) return;
  const colour = colours[puzzle.found.size % colours.length];
  puzzle.found.set(word, path);
  for (const element of [puzzle.items.get(word), ...path.map((cell) => $("grid").children[cell])]) {
    element.classList.add("found");
    element.style.setProperty("--colour", colour);
  }
  count();
}

function count() {
  $("count").textContent = puzzle.items.size ? `${puzzle.found.size} / ${puzzle.items.size}` : "";
}

/** Lights what is typed so far. Returns whether all of it lies in the grid. */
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
  else if (!puzzle.items.has(word)) say(word.length > 2 ? text.traced : "", word);
  else {
    tick(word, puzzle.lit);
    say(puzzle.found.size === puzzle.items.size && puzzle.words.length ? text.done : text.found, word);
  }
  return whole;
}

function show({ rows, rules, words, key }) {
  const width = [...rows[0]].length, letters = [...rows.join("")];
  const steps = stepsOf(width, rows.length, rules);
  puzzle = { width, letters, steps, rules, words, key, lit: [], found: new Map(), items: new Map() };
  $("board").style.setProperty("--columns", width);
  $("strings").setAttribute("viewBox", `0 0 ${width} ${rows.length}`);
  $("grid").replaceChildren(...letters.map((letter) =>
    Object.assign(document.createElement("div"), { className: "cell", textContent: letter })));
  $("words").replaceChildren();
  words.forEach(list);
  $("reveal").hidden = !key;
  $("word").value = "";
  count();
  follow("");
}

/** A bare grid, or all that `wordnight snake` prints. Null if the rows differ in length. */
function parse(pasted) {
  const lines = pasted.split(/\r?\n/);
  const start = lines.findIndex((line) => /^\s*Randomly filled/i.test(line)) + 1;
  const words = lines.slice(0, start).filter((line) => /^\s*- /.test(line)).map(spell);
  const rows = lines.slice(start).map(spell).filter(Boolean);
  const widths = new Set(rows.map((row) => [...row].length));
  return widths.size === 1 && Math.max(rows.length, ...widths) <= maxSide ? { rows, words } : null;
}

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
  show({ ...pasted, rules, key: null });
  scrollTo(0, 0);
};

show(printed);
