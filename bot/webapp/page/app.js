// The frame round every game: the home screen, the heading, the clock, the bot's messages and the result.

import { chain } from "./chain.js";
import { guessing } from "./guessing.js";
import { letters } from "./letters.js";
import { animate, byId, element, fill, formatted, icon, iconButton, letterOf, TEXT } from "./parts.js";
import { quiz } from "./quiz.js";
import { snake } from "./snake.js";
import { buzz, Connection, greetClient, launch, openLink, post } from "./telegram.js";

/**
 * @typedef {import("./parts.js").Button} Button
 * @typedef {import("./parts.js").Message} Message
 * @typedef {import("./parts.js").Page<any>} Page
 * @typedef {import("./parts.js").Screen<any>} Screen
 * @typedef {{ game: string, emoji: string, title: string, data: string }} Entry
 *
 * @typedef {object} Home
 * @property {(Entry & { number: number, status: "new" | "begun" | "won" | "lost", streak: number })[]} dailies
 * @property {(Entry & { id: number })[]} running
 * @property {(Entry & { summary: string })[]} games
 */

/** @type {Record<string, (page: Page, move: import("./parts.js").Move) => Screen>} */
const SCREENS = { wordle: guessing, mastermind: guessing, snake, chain, letters, quiz };
const LINES_IN_A_TOAST = 4;
const [heading, stage, controls, clock] = ["heading", "stage", "controls", "clock"].map(byId);
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/** The game on the screen. @type {{ page: Page, screen: Screen, actions: HTMLElement } | null} */
let open = null;
/** What the address asks for. It follows the screen, so that a reload comes back to the same game. */
let start = new URLSearchParams(location.search).get("start") ?? new URLSearchParams(launch).get("start_param");
/** The game night or race that the open game is part of, or 0. It holds the standings. */
let contest = 0;
let [language, toastTimer, clockTimer] = ["", 0, 0];

/** @param {string} code */
async function loadTexts(code) {
  if (code === language) return;
  const response = await fetch(`texts/${code}.json`).catch(() => null);
  if (!response?.ok) return;
  Object.assign(TEXT, await response.json());
  language = document.documentElement.lang = code;
}

/** @param {import("./parts.js").Update} update */
async function onUpdate({ page, said, refused, toast: reason }) {
  if (!page) return showNotice(reason ?? "");
  await loadTexts(page.language);
  document.body.classList.toggle("colour-blind", page.colour_blind);
  start = page.id ? `g_${page.id}` : "";
  if (location.search !== `?start=${start}`) history.replaceState(null, "", `?start=${start}${location.hash}`);
  if (page.screen === "home") showHome(page);
  else showGame(page);
  if (refused) buzz("error");
  if (reason) toast(reason);
  tell(said.filter(({ html }) => html !== page.result?.html));
  showBack();
}

/** @param {"online" | "offline" | "ended"} state */
async function onState(state) {
  if (state === "ended") {
    if (!language) await loadTexts(navigator.language.slice(0, 2));
    if (!language) await loadTexts("en");
    showNotice(TEXT.reopen);
  }
  byId("offline").textContent = state === "offline" ? (TEXT.connecting ?? "") : "";
}

const ask = (/** @type {import("./telegram.js").Request} */ request) => connection.ask(request);
const openGame = (/** @type {number} */ game) => ask({ do: "open", game });
const showBack = () => post("web_app_setup_back_button", { is_visible: Boolean(open) || sheet.open });

function leaveGame() {
  if (open) sheet.close();
  open = null;
  showClock(null);
  for (const part of [heading, controls]) fill(part);
}

/** @param {string} text */
function showNotice(text) {
  leaveGame();
  fill(stage, element(".notice", { role: "alert" }, element("img", { src: "moon.svg", alt: "" }), text));
}

/** @param {Home} home */
function showHome({ dailies, running, games }) {
  contest = 0;
  const marks = { new: "", begun: "▶", won: "✓", lost: "✕" };
  /** @param {Entry} entry @param {() => Promise<unknown>} action @param {import("./parts.js").Child[]} details */
  const card = ({ game, emoji, title }, action, ...details) => {
    const face = [element("span.emoji", { "aria-hidden": "true" }, emoji), element("b", {}, title), ...details];
    return element("button.card", { "data-game": game, onclick: oneAtATime(action) }, ...face);
  };
  /** @param {string} name @param {HTMLElement[]} cards */
  const section = (name, cards) =>
    cards.length > 0 && element(`section.${name}`, {}, element("h2", {}, TEXT[name]), element("", {}, ...cards));
  const today = dailies.map((daily) => {
    const { number, streak, status } = daily;
    const mark = element(`span.mark.${status}`, { role: "img", "aria-label": TEXT[status] }, marks[status]);
    return card(daily, () => press(daily), element("small", {}, `#${number}`, streak > 0 && ` · 🔥 ${streak}`), mark);
  });
  const isToday = (/** @type {Entry} */ { game, title }) =>
    dailies.some((daily) => daily.game === game && daily.status === "begun" && title.includes(`${daily.number}`));
  const begun = running.filter((game) => !isToday(game)).map((game) => card(game, () => openGame(game.id), icon("next")));
  const fresh = games.map((game) => card(game, () => press(game), element("small", {}, game.summary), icon("next")));
  leaveGame();
  const title = element("h1", {}, element("img", { src: "moon.svg", alt: "" }), "Wordnight");
  fill(stage, element(".home", {}, title, section("running", begun), section("today", today), section("fresh", fresh)));
}

/**
 * A game without a screen of its own, such as a lobby or a race, is shown as the chat shows it.
 * @param {Page} _first @param {import("./parts.js").Move} move @returns {Screen}
 */
function plainBoard(_first, move) {
  const board = element(".plain");
  const field = /** @type {HTMLInputElement} */ (element("input.draft", { "aria-label": TEXT.send, inputmode: "numeric" }));
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (field.value.trim() && (await move(field.value))) field.value = "";
  };
  const input = element("form.entry", { onsubmit }, field, element("button.round.enter", { "aria-label": TEXT.send }, icon("enter")));
  const draw = (/** @type {Page} */ page) => {
    board.dataset.emoji = page.emoji;
    // Reverse Mastermind takes its pegs away when it asks for the player's code.
    input.hidden = !page.private || page.buttons.flat().length > 1;
    fill(board, page.live && formatted(withoutHeading(page, page.text)));
    requestAnimationFrame(() => board.scrollTo(0, board.scrollHeight));
    return "";
  };
  return { board, input, draw };
}

/** @param {Page} page */
function showGame(page) {
  const before = open?.page.id === page.id && open.page.screen === page.screen ? open.page : null;
  if (!open || !before) {
    leaveGame();
    const move = async (/** @type {string} */ text) => !(await ask({ do: "move", game: page.id, text })).refused;
    open = { page, screen: (SCREENS[page.screen] ?? plainBoard)(page, move), actions: element(".actions") };
    fill(stage, open.screen.board);
    fill(controls, open.actions, page.live && open.screen.input);
    fill(byId("toast"));
  }
  open.page = page;
  if (page.live) contest = page.game === "night" ? page.id : page.next;
  else if (contest === page.id) contest = 0;
  const { screen, actions } = open;
  const hint = page.buttons.flat().find(({ data }) => data?.startsWith("hint:"));
  showHeading(page, screen.draw(page), hint);
  showClock(page);
  if (screen.input) screen.input.inert = page.paused || !page.live;
  if (page.live) {
    // The heading has the hint, and the flag that ends the game.
    const rows = page.buttons.map((row) => row.filter((button) => button !== hint && !button.data?.startsWith("stop:")));
    fill(actions, page.paused && element("p.caption", {}, TEXT.paused), ...buttonRows(rows));
  } else showResult(page, screen, Boolean(before?.live));
  if (before?.live && !page.live) for (const remarks of [byId("toast"), screen.news]) remarks?.replaceChildren();
  // A game night leads into its round, and a round that is over into the next.
  const isOvertaken = !page.live && before?.next && before.next !== page.next;
  if (page.next && (contest === page.id || isOvertaken)) openGame(page.next);
}

/** @param {Page} page @param {string} progress @param {Button} [hint] */
function showHeading(page, progress, hint) {
  const end = { label: TEXT.end, style: "danger", data: `stop:${page.id}` };
  const confirm = () => showSheet([{ html: "", buttons: [[end]] }], `${page.emoji} ${page.title}`);
  const price = hint?.label.replace(/[^−\d]/g, "");
  const [name, ...details] = page.title.split(" · ");
  const title = [element("h1", {}, `${page.emoji} ${name}`), element("span.progress", {}, progress)];
  fill(
    heading,
    element(".title", {}, ...title, element("small", {}, details.join(" · "))),
    hint && element("button.hint", { "aria-label": hint.label, onclick: oneAtATime(() => press(hint)) }, `💡 ${price}`),
    page.live && iconButton("flag", TEXT.end, confirm),
  );
}

/** @param {Page | null} page */
function showClock(page) {
  clearInterval(clockTimer);
  clock.hidden = !page?.seconds;
  if (!page?.seconds) return clock.removeAttribute("data-left");
  const [seconds, since] = [page.seconds, performance.now()];
  // The bar is full when the time left is longer than it last was, which is when a turn begins.
  if (!(seconds <= Number(clock.dataset.left) + 1)) clock.dataset.full = `${seconds}`;
  const tick = () => {
    const left = Math.max(0, seconds - (page.ticking ? (performance.now() - since) / 1000 : 0));
    const whole = Math.ceil(left);
    clock.dataset.left = `${left}`;
    clock.textContent = `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
    clock.style.setProperty("--left", `${left / Number(clock.dataset.full)}`);
    clock.classList.toggle("urgent", left <= 10);
  };
  tick();
  clockTimer = setInterval(tick, 250);
}

/** @param {RegExp | undefined} unwanted @param {string} html */
function withoutLines(unwanted, html) {
  const lines = html.split("\n").filter((line) => !unwanted?.test(line));
  return lines.join("\n").replace(/\n{3,}/g, "\n\n").trim();
}

/** @param {Page} page @param {string} html */
function withoutHeading({ emoji, title }, html) {
  const isHeading = (/** @type {string} */ line) => formatted(line).textContent?.startsWith(`${emoji} ${title}`);
  return html.split("\n").filter((line) => !isHeading(line)).join("\n").trim();
}

/** A result that can be copied can also be sent to a chat. @param {Button[][]} buttons */
function sharing(buttons) {
  const copy = buttons.flat().find((button) => button.copy)?.copy;
  return copy ? [{ label: TEXT.share, url: `https://t.me/share/url?url=${encodeURIComponent(copy)}` }] : [];
}

/** @param {Page} page @param {Screen} screen @param {boolean} isNews */
async function showResult(page, screen, isNews) {
  const { html, buttons } = /** @type {Message} */ (page.result);
  // The last tiles turn before the result gives them away.
  const motions = stage.getAnimations({ subtree: true }).filter((each) => each.effect?.getTiming().iterations === 1);
  await Promise.allSettled(motions.map((each) => each.finished));
  if (open?.page !== page) return;
  const share = sharing(buttons);
  const next = page.next || contest;
  const onward = next ? [{ label: TEXT.go_on, style: "primary", link: `g_${next}` }] : [];
  const all = /** @type {Button[]} */ ([...share, ...onward, ...buttons.flat()]);
  // Sharing and the likeliest way on stand out, and the others follow in a row that scrolls.
  const primary = all.find(({ style }) => style === "primary") ?? all.findLast(({ data }) => data?.startsWith("new:"));
  const first = [...share, ...(primary ? [{ ...primary, style: "primary" }] : [])];
  const others = all.filter((button) => button !== share[0] && button !== primary);
  const text = withoutLines(screen.drawn, withoutHeading(page, html)).split("\n\n").map(formatted);
  const isFirst = !controls.querySelector(".result");
  const result = element("section.result", { tabindex: -1 }, element(".verdict", {}, ...text), ...buttonRows([first, others]));
  fill(controls, result);
  screen.draw(page);
  if (isFirst) animate(result, "rise");
  if (isNews) result.focus();
}

/** A second tap, while the first waits for its answer, does nothing. @param {() => unknown} action */
function oneAtATime(action) {
  return async (/** @type {Event} */ event) => {
    const button = /** @type {HTMLElement} */ (event.currentTarget);
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    buzz("tap");
    await action();
    button.removeAttribute("aria-busy");
  };
}

/** @param {Partial<Button>} button */
async function press({ data, link, url, copy }) {
  if (url) return openLink(url);
  sheet.close();
  if (link) return ask({ do: "link", text: link });
  if (data) return ask({ do: "press", game: open?.page.id ?? 0, text: data });
  // Where the clipboard is closed to the page, the text is shown, to be copied by hand.
  await navigator.clipboard.writeText(copy ?? "").then(() => toast(TEXT.copied), () => showSheet([], copy));
}

/** @param {Button[][]} rows */
function buttonRows(rows) {
  const draw = (/** @type {Button} */ button) =>
    element("button", { "data-style": button.style || false, onclick: oneAtATime(() => press(button)) }, button.label);
  return rows.filter((row) => row.length).map((row) => element(".buttons", {}, ...row.map(draw)));
}

/** Questions and long messages wait to be closed. Remarks pass by. @param {Message[]} messages */
function tell(messages) {
  const isRemark = (/** @type {Message} */ { html, buttons }) =>
    !buttons.length && html.split("\n").length <= LINES_IN_A_TOAST;
  const remarks = messages.filter(isRemark).map(({ html }) => formatted(withoutLines(open?.screen.drawn, html)));
  if (remarks.length && open?.screen.news) animate(fill(open.screen.news, ...remarks), "rise");
  else if (remarks.length) toast(...remarks.slice(-2));
  if (!messages.every(isRemark)) showSheet(messages.filter((message) => !isRemark(message)));
}

/** @param {(Node | string)[]} content */
function toast(...content) {
  const box = fill(byId("toast"), ...content);
  animate(box, "rise");
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(box), 1500 + 45 * (box.textContent ?? "").length);
}

/** @param {Message[]} messages @param {string} [title] */
function showSheet(messages, title) {
  const parts = messages.flatMap(({ html, buttons }) => [html && formatted(html), ...buttonRows([sharing(buttons), ...buttons])]);
  const content = element("", {}, title && element("b.text", {}, title), ...parts);
  fill(sheet, iconButton("close", TEXT.close, () => sheet.close()), content);
  if (!sheet.open) sheet.showModal();
  showBack();
}

sheet.addEventListener("close", showBack);
sheet.addEventListener("click", ({ target }) => target === sheet && sheet.close());

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  // AltGr, which some letters need, is reported as Ctrl with Alt.
  if (!open?.page.live || open.page.paused || sheet.open || defaultPrevented || metaKey || ctrlKey !== altKey) return;
  const focused = document.activeElement;
  if ((key === "Enter" || key === " ") && focused?.matches("button:focus-visible")) return;
  const typed = /^(Enter|Backspace|[\d -])$/.test(key) ? key : key.length === 1 && letterOf(open.page.words, key);
  if (!typed || !open.screen.type) return;
  event.preventDefault();
  // Enter is then for the word, and not for whatever was last clicked.
  if (focused instanceof HTMLElement) focused.blur();
  open.screen.type(typed);
});

greetClient(() => (sheet.open ? sheet.close() : ask({ do: "home" })));
const connection = new Connection({
  onUpdate,
  onState,
  current: () => (start ? { do: "link", text: start } : { do: "home" }),
});
