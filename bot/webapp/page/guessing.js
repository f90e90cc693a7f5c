// Wordle and Mastermind: rows of guesses, in letters or in coloured pegs.

import { animate, announce, Draft, element, endKeys, fill, formatted, keyboard, keyButton, TEXT, upper } from "./parts.js";
import { buzz } from "./telegram.js";

/**
 * @typedef {{ guess: string, feedback: string | [number, number], player: number, points: number }} Row
 * @typedef {{ length: number, symbols: string, unique: boolean, digits: boolean, pegs: boolean }} Rules
 * @typedef {{ rules: Rules, tries: number, rows: Row[], hinted: string }} View
 */

/** Wordle's tiles, from the one that says most about a letter. @type {Record<string, string>} */
const MARKS = { G: "placed", Y: "elsewhere", B: "absent" };
const ROWS_IN_SIGHT = 6;
/** A line of coloured squares, a code with its pegs, or the line that goes under either. */
const ROW_IN_THE_CHAT = /^[🟩🟨⬛🟧🟦]{3}|→ [⚫⚪✖]|^↳/u;

/**
 * @param {import("./parts.js").Page<View>} page @param {import("./parts.js").Move} move
 * @returns {import("./parts.js").Screen<View>}
 */
export function guessing(page, move) {
  const { words, view: { rules } } = page;
  const [played, current, spare, caption] = [element(""), element(".row.current"), element(""), element(".caption")];
  const rows = element(".rows", { tabindex: -1, lang: words.language }, played, current, spare);
  const inSight = page.private ? Math.min(page.view.tries, 8) : ROWS_IN_SIGHT;
  const look = { "--length": rules.length, "--rows": inSight, "data-pegs": rules.pegs, "data-shared": !page.private };
  const board = element(".guessing", look, element(".room", {}, rows), caption);
  const draft = new Draft(async (text) => text.length === rules.length && send(text), showDraft, rules.length);
  const input = rules.symbols ? keypad() : keyboard(words, type);
  let isFirstDrawing = true;

  /** @param {string} text */
  function send(text) {
    current.setAttribute("aria-busy", "true");
    return move(text).finally(() => current.removeAttribute("aria-busy"));
  }

  /** @param {string} key */
  function type(key) {
    const isSymbol = rules.symbols ? rules.symbols.includes(key) : key in words.capitals;
    if (key.length === 1 && (!isSymbol || (rules.unique && draft.text.includes(key)))) return;
    const before = draft.text.length;
    draft.type(key);
    if (draft.text.length > before) animate(current.querySelectorAll(".tile")[before], "pop");
    current.scrollIntoView({ block: "nearest" });
  }

  function keypad() {
    const keys = [...rules.symbols].map((symbol) => keyButton(symbol, type, tile(symbol)));
    const columns = keys.length > 6 ? Math.ceil(keys.length / 2) : keys.length;
    return element(".keypad", { "--columns": columns }, element("", {}, ...keys), element("", {}, ...endKeys(type)));
  }

  /** @param {string} symbol @param {Record<string, unknown>} attributes */
  function tile(symbol = "", attributes = {}) {
    const colour = Boolean(rules.symbols && !rules.digits && symbol) && symbol;
    return element(rules.symbols ? "span.tile.peg" : "span.tile", { "data-colour": colour, ...attributes }, upper(words, symbol));
  }

  /** @template T @param {(place: number) => T} make */
  function places(make) {
    return Array.from({ length: rules.length }, (_, place) => make(place));
  }

  function pins([exact, misplaced] = [0, 0]) {
    const pin = (/** @type {number} */ n) => element(n < exact ? "i.exact" : n < exact + misplaced ? "i.misplaced" : "i");
    return rules.pegs && element(".pins", {}, ...places(pin));
  }

  /** @param {Row} row */
  function spoken({ guess, feedback, player }) {
    const told = typeof feedback === "string"
      ? places((place) => `${upper(words, guess[place])} ${TEXT[MARKS[feedback[place]]]}`)
      : [`${feedback[0]} ${TEXT.placed}`, `${feedback[1]} ${TEXT.elsewhere}`];
    return `${page.private ? "" : `${page.names[player]}: `}${upper(words, guess)}. ${told.join(", ")}`;
  }

  /** @param {Row} row */
  function playedRow(row) {
    const { guess, feedback, player, points } = row;
    const isWord = typeof feedback === "string";
    const tiles = places((place) => tile(guess[place], { "data-mark": isWord && MARKS[feedback[place]], "--place": place }));
    const credit = !page.private && element(".credit", {}, element("bdi", {}, page.names[player]), points > 0 && `+${points}`);
    const isSolved = isWord ? !/[YB]/.test(feedback) : feedback[0] === rules.length;
    const look = { role: "img", "aria-label": spoken(row), "data-solved": isSolved };
    return element(".row", look, element(".tiles", {}, ...tiles), !isWord && pins(feedback), credit);
  }

  function showDraft() {
    const tiles = places((place) => {
      const hinted = page.view.hinted[place].replace("_", "");
      return draft.text[place] ? tile(draft.text[place], { "data-typed": true }) : tile(hinted, { "data-ghost": true });
    });
    return fill(current, element(".tiles", {}, ...tiles), pins());
  }

  function colourKeys() {
    const tiles = page.view.rows.flatMap(({ guess, feedback }) => places((place) => guess[place] + feedback[place]));
    tiles.push(...places((place) => `${page.view.hinted[place]}G`));
    for (const key of input.querySelectorAll("button")) {
      const best = Object.keys(MARKS).find((mark) => tiles.includes(key.dataset.key + mark));
      if (!best) continue;
      key.dataset.mark = MARKS[best];
      key.setAttribute("aria-label", `${key.textContent} ${TEXT[MARKS[best]]}`);
    }
  }

  function legend() {
    const entry = (/** @type {string} */ pin, /** @type {string} */ text) => element("span.legend", {}, element(pin), text);
    return element("", {}, entry("i.exact", TEXT.placed), entry("i.misplaced", TEXT.elsewhere));
  }

  /** @param {import("./parts.js").Page<View>} latest */
  function draw(latest) {
    page = latest;
    const { rows: guesses, tries } = page.view;
    for (const guess of guesses.slice(played.children.length)) {
      const row = played.appendChild(playedRow(guess));
      if (isFirstDrawing) continue;
      row.dataset.motion = "turn";
      announce(spoken(guess));
      if (row.dataset.solved) buzz("success");
    }
    const left = page.live ? Math.min(tries, page.private ? tries : ROWS_IN_SIGHT) - guesses.length - 1 : 0;
    const blank = () => element(".row", {}, element(".tiles", {}, ...places(() => tile())), pins());
    // The empty rows stay while the last tiles turn, so that the board does not jump.
    if (page.live || !input.isConnected) fill(spare, ...Array.from({ length: left }, blank));
    if (!page.live && !input.isConnected) board.style.setProperty("--rows", `${Math.max(guesses.length, 1)}`);
    current.hidden = !page.live || guesses.length >= tries;
    showDraft();
    if (!rules.pegs) colourKeys();
    fill(caption, page.live && rules.pegs && legend(), page.live && formatted(page.text));
    (current.hidden ? played.lastElementChild : current)?.scrollIntoView({ block: "nearest" });
    isFirstDrawing = false;
    return `${guesses.length}/${tries}`;
  }

  return { board, input, draw, type, drawn: ROW_IN_THE_CHAT };
}
