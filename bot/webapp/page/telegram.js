// The two ends that the page talks to: the Telegram client around it, and the bot.

const fragment = new URLSearchParams(location.hash.slice(1));
export const launch = fragment.get("tgWebAppData") ?? "";
const client = /** @type {any} */ (window);
const isFramed = parent !== window;

/** A client ignores events that are newer than itself. @param {string} eventType @param {object} eventData */
export function post(eventType, eventData = {}) {
  if (client.TelegramWebviewProxy) client.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (client.external?.notify) client.external.notify(JSON.stringify({ eventType, eventData }));
  else if (isFramed) parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** @param {"tap" | "success" | "error"} kind */
export function buzz(kind) {
  const feedback = kind === "tap" ? { type: "selection_change" } : { type: "notification", notification_type: kind };
  post("web_app_trigger_haptic_feedback", feedback);
}

/** @param {string} url */
export function openLink(url) {
  const { host, pathname, search } = new URL(url);
  if (host === "t.me") post("web_app_open_tg_link", { path_full: pathname + search });
  else post("web_app_open_link", { url });
}

/** The other colours are mixed from these four, so that any theme is legible. @param {Record<string, string>} theme */
function useTheme({ bg_color, text_color, button_color, button_text_color }) {
  if (!bg_color || !text_color) return;
  const root = document.documentElement;
  const colours = { ground: bg_color, ink: text_color, accent: button_color, "on-accent": button_text_color };
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour ?? "");
  const green = (/** @type {string} */ colour) => Number.parseInt(colour.slice(3, 5), 16);
  root.dataset.theme = green(bg_color) < green(text_color) ? "dark" : "light";
  post("web_app_set_header_color", { color_key: "bg_color" });
}

/** @param {string} name @param {Record<string, number>} insets */
function useInsets(name, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    document.documentElement.style.setProperty(`--${name}-${side}`, `${insets[side] ?? 0}px`);
  }
}

/** @param {() => void} onBack */
export function greetClient(onBack) {
  /** @type {Record<string, (data: any) => void>} */
  const listeners = {
    theme_changed: (data) => useTheme(data.theme_params),
    safe_area_changed: (data) => useInsets("device", data),
    content_safe_area_changed: (data) => useInsets("client", data),
    back_button_pressed: onBack,
  };
  const receiveEvent = (/** @type {string} */ type, /** @type {unknown} */ data) => listeners[type]?.(data);
  if (isFramed) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || typeof data !== "string") return;
      const { eventType, eventData } = JSON.parse(data);
      receiveEvent(eventType, eventData);
    });
    post("iframe_ready");
  } else {
    // Native clients call these globals, which Telegram's own script takes over if it loads.
    client.Telegram ??= { WebView: { receiveEvent } };
    client.TelegramGameProxy ??= { receiveEvent };
    client.TelegramGameProxy_receiveEvent ??= receiveEvent;
    const subscribe = () => {
      for (const type of Object.keys(listeners)) client.Telegram.WebView.onEvent?.(type, receiveEvent);
    };
    subscribe();
    document.querySelector("script[async]")?.addEventListener("load", subscribe);
  }
  useTheme(JSON.parse(fragment.get("tgWebAppThemeParams") ?? "{}"));
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  for (const name of ["request_theme", "request_safe_area", "request_content_safe_area", "expand", "ready"]) {
    post(`web_app_${name}`);
  }
}

/**
 * @typedef {{ do: "home" | "open" | "link" | "move" | "press", game?: number, text?: string }} Request
 * @typedef {import("./parts.js").Update} Update
 *
 * @typedef {object} Listener
 * @property {(update: Update) => Promise<void>} onUpdate Draws an answer, or a change that someone else made.
 * @property {(state: "online" | "offline" | "ended") => void} onState
 * @property {() => Request} current The request for what is on the screen.
 */

/** The bot closes with these when the launch data is too old, or a newer window needs the room. */
const FINAL_CODES = [4401, 4429];
const LONGEST_PAUSE = 4000;
const PATIENCE = 10_000;

/** Sends each request until it is answered. The bot counts a request's id once, so a repeat is safe. */
export class Connection {
  /** @type {Map<string, { frame: string, resolve: (answer: Update) => void }>} */
  #unanswered = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #pause = 0;
  #watchdog = 0;
  #drawn = Promise.resolve();

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.#connect();
    // A phone that has slept may hold a dead socket, which only a request finds out.
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  /** Resolves once the answer is drawn. @param {Request} request @returns {Promise<Update>} */
  ask(request) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const frame = JSON.stringify({ ...request, id, launch });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#send(frame);
    return new Promise((resolve) => this.#unanswered.set(id, { frame, resolve }));
  }

  #refresh() {
    this.#drawn.then(() => {
      if (!this.#unanswered.size) this.ask(this.listener.current());
    });
  }

  #connect() {
    const socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      for (const { frame } of this.#unanswered.values()) this.#send(frame);
      this.#refresh();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#drop(code);
  }

  /** @param {string} frame */
  #send(frame) {
    this.#socket?.send(frame);
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#unanswered.size && this.#drop(0), PATIENCE);
  }

  /** @param {Update} update */
  #receive(update) {
    const request = this.#unanswered.get(update.id ?? "");
    this.#unanswered.delete(update.id ?? "");
    this.#pause = 0;
    this.#watch();
    this.listener.onState("online");
    this.#drawn = this.#drawn.then(() => this.listener.onUpdate(update)).catch(reportError);
    this.#drawn.then(() => request?.resolve(update));
  }

  /** @param {number} code */
  #drop(code) {
    clearTimeout(this.#watchdog);
    Object.assign(this.#socket ?? {}, { onclose: null, onmessage: null });
    this.#socket?.close();
    if (FINAL_CODES.includes(code)) return this.listener.onState("ended");
    this.listener.onState("offline");
    this.#pause = Math.min(2 * this.#pause + 250, LONGEST_PAUSE);
    setTimeout(() => this.#connect(), this.#pause * (0.5 + Math.random() / 2));
  }
}
