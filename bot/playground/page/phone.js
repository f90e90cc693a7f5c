// The app in a phone-sized frame beside the chat. This file answers it as a Telegram client would.

import { byId, element } from "./elements.js";

const THEMES = {
  light: { bg_color: "#ffffff", text_color: "#191a26", button_color: "#5b4ee0", button_text_color: "#ffffff" },
  dark: { bg_color: "#1b1d2b", text_color: "#edeef7", button_color: "#6457e8", button_text_color: "#ffffff" },
};
const NO_INSETS = { top: 0, bottom: 0, left: 0, right: 0 };
const darkness = matchMedia("(prefers-color-scheme: dark)");
const theme = () => THEMES[darkness.matches ? "dark" : "light"];

export class Phone {
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** The button's or link's address that opened the app, while it is open. @type {string | null} */
  opener = null;

  /** @param {(url: string) => void} follow Opens a link to a chat. */
  constructor(follow) {
    /** @type {Record<string, (data: any) => void>} */
    const answers = {
      web_app_request_theme: () => this.#tellTheme(),
      web_app_request_safe_area: () => this.#tell("safe_area_changed", NO_INSETS),
      web_app_request_content_safe_area: () => this.#tell("content_safe_area_changed", NO_INSETS),
      web_app_setup_back_button: ({ is_visible }) => byId("app-back").toggleAttribute("hidden", !is_visible),
      web_app_open_tg_link: ({ path_full }) => follow(`https://t.me${path_full}`),
      web_app_open_link: ({ url }) => open(url, "_blank", "noreferrer"),
      web_app_close: () => this.close(),
    };
    addEventListener("message", ({ source, data }) => {
      if (source !== this.#frame?.contentWindow) return;
      const { eventType, eventData } = JSON.parse(data);
      answers[eventType]?.(eventData);
    });
    darkness.addEventListener("change", () => this.#tellTheme());
    byId("app-back").addEventListener("click", () => this.#tell("back_button_pressed"));
    byId("app-close").addEventListener("click", () => this.close());
  }

  /** @param {string} opener @param {{ address: string, launch_data: string }} launch @param {string} player */
  open(opener, { address, launch_data }, player) {
    const fragment = new URLSearchParams({
      tgWebAppData: launch_data,
      tgWebAppVersion: "8.0",
      tgWebAppPlatform: "web",
      tgWebAppThemeParams: JSON.stringify(theme()),
    });
    this.close();
    this.opener = opener;
    // These are the rights that Telegram Web gives an app.
    const sandbox = "allow-scripts allow-same-origin allow-forms allow-popups allow-modals";
    const frame = element("iframe", { src: `${address}#${fragment}`, title: "Wordnight", sandbox, allow: "clipboard-write" });
    this.#frame = /** @type {HTMLIFrameElement} */ (byId("phone").appendChild(frame));
    byId("app-player").textContent = player;
    byId("app-back").hidden = true;
    byId("phone").hidden = false;
    frame.focus();
  }

  close() {
    this.#frame?.remove();
    this.#frame = this.opener = null;
    byId("phone").hidden = true;
  }

  #tellTheme() {
    this.#tell("theme_changed", { theme_params: theme() });
  }

  /** @param {string} eventType @param {object} [eventData] */
  #tell(eventType, eventData) {
    this.#frame?.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), new URL(this.#frame.src).origin);
  }
}
