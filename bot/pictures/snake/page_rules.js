// Spelling and paths. The page's scripts share one scope, and this one comes first.
"use strict";

const $ = (id) => document.getElementById(id);
const { colours, umlauts, maxSide, text, ...printed } = JSON.parse($("puzzle").textContent);
const ORTHOGONALS = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const DIAGONALS = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
const STEP_LIMIT = 500000;
const TANGLED = Symbol("too many paths");

let puzzle;

const wrapped = (n, size) => ((n % size) + size) % size;

function spell(typed) {
  const capitals = typed.normalize("NFKC").replaceAll("ß", "ẞ").toUpperCase().normalize("NFC");
  return capitals.replace(/\p{Lm}|[^\p{L}\p{Nd}\p{Mc}\u0900-\u0eff]/gu, "");
}

/** As this grid writes it: an umlaut that no cell holds is two letters. */
function spellForGrid(typed) {
  const inGrid = (letter) => (puzzle.letters.includes(letter) ? letter : umlauts[letter] ?? letter);
  return asListed([...spell(typed)].map(inGrid).join(""));
}

/** People leave the dots off an E, and toUpperCase takes the dot off a Turkish i. */
function asListed(start) {
  if (puzzle.words.some((word) => word.startsWith(start))) return start;
  const undotted = (word) => word.replaceAll("Ё", "Е").replaceAll("Ë", "E").replaceAll("İ", "I");
  const meant = puzzle.words.find((word) => undotted(word).startsWith(undotted(start)));
  return meant?.slice(0, start.length) ?? start;
}

/** For each cell, its steps: the direction, and the cell that it reaches. */
function stepsOf(width, height, { hop, wrap, diagonal }) {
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

const wayBetween = (from, to) => puzzle.steps[from].find((step) => step.to === to)?.way;
const spelt = (path) => path.map((cell) => puzzle.letters[cell]).join("");

/** Whether the rules let the path go on to this cell. */
function mayExtend(path, cell) {
  if (!path.length || path.includes(cell)) return false;
  const way = wayBetween(path.at(-1), cell), { must_turn, straight } = puzzle.rules;
  if (!way || path.length === 1) return Boolean(way);
  return !(way === wayBetween(path.at(-2), path.at(-1)) ? must_turn : straight);
}

function beginsMissingWord(path) {
  const start = spelt(path);
  return puzzle.words.some((word) => !puzzle.found.has(word) && word.startsWith(start));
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
