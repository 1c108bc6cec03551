import { button, clearToast, h } from "./dom";
import { keep, recall } from "./storage";

const pages = { arena: "Arena", learn: "Learn", tournament: "Tournament", ladder: "Ladder", species: "Species", darwin: "Darwin" };

function themeSwitch(): HTMLElement {
  const root = document.documentElement;
  const stored = recall("theme");
  if (stored === "light" || stored === "dark") root.dataset.theme = stored;
  const flip = (): void => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    keep("theme", root.dataset.theme);
  };
  return button("◐", flip, { className: "quiet icon", ariaLabel: "Switch between light and dark", title: "Light or dark" });
}

/** Returns the site's header. The base leads from this document to the arena's. */
export function masthead(current: string, base = ""): HTMLElement {
  const links = Object.entries(pages).map(([page, title]) => h("a", { href: `${base}#/${page}`, data: { page } }, title));
  if (document.documentElement.dataset.engine !== "wasm") links.push(h("a", { href: `${base}setups/`, data: { page: "setups" } }, "Setups"));
  const brand = h("a", { className: "brand", href: `${base}#/arena`, ariaLabel: "redmars" }, h("img", { src: `${base}icon.svg`, alt: "" }), h("span", {}, "redmars"));
  const leave = (): void => {
    nav.hidePopover();
    clearToast();
  };
  // On a phone the links fold into a menu.
  const nav = h("nav", { ariaLabel: "Pages", popover: "auto", onclick: leave }, links);
  const menu = h("button", { className: "menu", popoverTargetElement: nav, ariaLabel: "Menu" });
  const header = h("header", { className: "masthead" }, brand, menu, nav, themeSwitch());
  markCurrent(header, current);
  return header;
}

/** Marks the link to the page that is open. */
export function markCurrent(header: HTMLElement, current: string): void {
  for (const link of header.querySelectorAll<HTMLElement>("nav a")) {
    link.ariaCurrent = link.dataset.page === current ? "page" : null;
    if (link.ariaCurrent) header.querySelector(".menu")?.replaceChildren(`☰ ${link.textContent}`);
  }
}
