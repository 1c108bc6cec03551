// The arena of Darwin, and the words that go with it.

import { onResize } from "../arena/core";
import { Geometry, Grid } from "../arena/geometry";
import { follow } from "../arena/inspector";
import { emptyColour } from "../arena/looks";
import { type Child, count, fill, h, table } from "../dom";
import type { DarwinFilm } from "../engine/api_gen";
import { badge, colourOf, css, mix, screen, white } from "../palette";
import type { DarwinDeck, Happening } from "./deck";

const sparks = { probe: "#fff", transfer: "#ff5c7a" };

function paint(pen: CanvasRenderingContext2D, grid: Grid, deck: DarwinDeck, film: DarwinFilm): void {
  const { cell, columns } = grid;
  /** Fills a run of cells, which may go on in the next row. */
  const strip = (from: number, length: number, style: string, inset = 0): void => {
    pen.fillStyle = style;
    for (let at = from, end = from + length; at < end; at += columns - (at % columns)) {
      const width = Math.min(end - at, columns - (at % columns)) * cell;
      pen.fillRect((at % columns) * cell + inset, Math.floor(at / columns) * cell + inset, width - 2 * inset, cell - Math.ceil(cell / 8) - 2 * inset);
    }
  };
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  strip(0, film.arena, css(emptyColour));
  const recent = deck.latest(Math.ceil(Math.min(200, Math.max(4, deck.speed / 10))));
  for (const [origin, species] of deck.organisms) {
    const { size, protected: armour } = film.species[species - 1];
    const colour = mix(colourOf(species - 1), white, origin === recent[0]?.organism ? 0.7 : 0);
    strip(origin, size, css(mix(screen, colour, 0.5)));
    for (const offset of armour) strip(origin + offset, 1, css(colour));
    pen.clearRect((origin % columns) * cell, Math.floor(origin / columns) * cell, Math.ceil(cell / 4), cell);
  }
  for (const [age, { kind, address }] of recent.entries()) {
    pen.globalAlpha = 1 - age / recent.length;
    if (kind === "probe" || kind === "transfer") strip(address, 1, sparks[kind], -1);
  }
  pen.globalAlpha = 1;
}

export function arenaView(deck: DarwinDeck, until: AbortSignal): HTMLElement {
  const canvas = h("canvas", { role: "img", ariaLabel: "The arena of Darwin" });
  const view = h("div", { className: "view core" }, canvas);
  let grid: Grid | undefined;
  const draw = (): void => grid && deck.film && paint(canvas.getContext("2d") as CanvasRenderingContext2D, grid, deck, deck.film);
  const fit = (): void => {
    if (!deck.film || view.clientWidth === 0) return;
    const [width, height] = [view.clientWidth - 12, view.clientHeight - 12].map((side) => side * devicePixelRatio);
    grid = new Grid(new Geometry({ coreSize: deck.film.arena, torus: { x: 0, y: 0, z: 0 } }), width, height);
    grid.fit(canvas, width, height);
    draw();
  };
  onResize(view, fit, until);
  deck.loaded.listen(fit, until);
  deck.moved.listen(draw, until);
  return view;
}

function tell(film: DarwinFilm, { kind, species, address, owner }: Happening): Child {
  const who = (number: number): Child => (number > 0 ? badge(number - 1, film.species[number - 1].name) : "vacant");
  const deeds: Record<string, Child> = {
    probe: [` probes ${address}: `, who(owner)],
    transfer: [" hits a protected cell of ", who(owner)],
    kill: [" kills ", who(owner), ` at ${address}`],
    birth: ` breeds at ${address}`,
    pass: [" passes to ", who(owner)],
    extermination: " is exterminated",
  };
  return [who(species), deeds[kind]];
}

function verdict({ species, winner, turns, calls }: DarwinFilm): Child {
  const faults = species.map(({ name, exterminated }) => exterminated && h("p", { className: "error" }, `${name} was exterminated: ${exterminated}`));
  return [h("p", { className: "verdict", role: "status" }, `${winner ? `${species[winner - 1].name} wins` : "A draw"}, after ${count(turns, "turn")} and ${count(calls, "call")}.`), faults];
}

export function commentary(deck: DarwinDeck, until: AbortSignal): HTMLElement {
  const element = h("div", { className: "stack commentary" });
  const show = (): void => {
    const { film } = deck;
    if (!film) return;
    const living = [...deck.organisms.values()];
    const rows = film.species.map(({ name, size, protected: armour }, i) => [badge(i, name), size, armour.length, living.filter((species) => species === i + 1).length]);
    const events = deck.latest(8).map((event) => h("li", {}, h("span", { className: "faint number" }, count(event.time)), h("span", {}, tell(film, event))));
    fill(element, table("Populations", ["Species", ">Size", ">Protected", ">Alive"], rows), deck.isOver && verdict(film), h("ol", { className: "timeline" }, events));
  };
  follow(deck, show, until);
  return element;
}
