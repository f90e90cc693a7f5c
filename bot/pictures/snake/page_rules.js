// Spelling and paths. The page's scripts share one scope, and this one comes first.
"use strict";

const $ = (id) => document.getElementById(id);
const { colours, umlauts, maxSide, text, ...printed } = JSON.parse($("puzzle").textContent);
const STEP_LIMIT = 500000;
const TANGLED = Symbol("too many paths");

let puzzle, tracer;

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

function beginsMissingWord(path) {
  const start = puzzle.spelt(path);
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
