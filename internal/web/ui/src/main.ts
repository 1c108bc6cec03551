import "./style/base.css";
import "./style/arena.css";
import "./style/editor.css";
import "./style/pages.css";
import { button, fetched, fill, h, messageOf } from "./dom";
import { isStatic } from "./engine/transport";
import { markCurrent, masthead } from "./masthead";
import type { Page } from "./pages/page";
import { Workspace } from "./workspace";

const pages: Record<string, () => Promise<{ default: Page }>> = {
  arena: () => import("./pages/arena"),
  battle: () => import("./pages/battle"),
  tournament: () => import("./pages/tournament"),
  ladder: () => import("./pages/ladder"),
  species: () => import("./pages/species"),
  learn: () => import("./pages/learn"),
  darwin: () => import("./pages/darwin"),
};

const header = masthead("");
const main = h("main", {}, h("p", { className: "page faint", role: "status" }, isStatic ? "Loading the engine…" : "Loading…"));
const workspace = Workspace.open();
let visit = new AbortController();

async function navigate(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, asked, ...path] = location.hash.split("/");
  const name = Object.hasOwn(pages, asked) ? asked : "arena";
  markCurrent(header, name);
  document.title = `${name[0].toUpperCase()}${name.slice(1)} · redmars`;
  const content = await Promise.all([fetched(pages[name]()), workspace])
    .then(([page, opened]) => page.default({ workspace: opened, path, signal }))
    .catch((error) => {
      const retry = button("Try again", () => location.reload());
      return h("div", { className: "page" }, h("p", { className: "error", role: "alert" }, messageOf(error)), h("div", {}, retry));
    });
  if (signal.aborted) return;
  fill(main, content);
  main.scrollTo(0, 0);
}

// A phone's keyboard covers the page in some browsers, and the symbol bar must stay above it.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale === 1) document.body.style.height = `${visualViewport.height}px`;
});
addEventListener("hashchange", navigate);
document.body.append(header, main);
navigate();
