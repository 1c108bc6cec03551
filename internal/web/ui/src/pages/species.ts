import { button, count, fill, h, table } from "../dom";
import * as api from "../engine/api_gen";
import { visitJobButton } from "../job";
import { rulesButton } from "../rules";
import { rulesOf } from "../setup";
import { type Entrant, fieldPicker } from "./field";
import { openArena, page, type Visit } from "./page";

/** Returns the range of each bin of an axis. Edges can coincide in a small core, and leave a bin empty. */
function bins(edges: number[]): { bin: number; label: string }[] {
  return [1, ...edges].flatMap((from, bin) => {
    const to = edges[bin] - 1;
    if (to < from) return [];
    return { bin, label: bin === edges.length ? `${count(from)}+` : to === from ? count(from) : `${count(from)}–${count(to)}` };
  });
}

function map(grid: api.SpeciesGrid, profiles: api.Profile[], chip: (i: number) => HTMLElement): HTMLElement {
  const columns = bins(grid.cellEdges);
  const square = (row: number, column: number) => h("td", {}, profiles.map((p, i) => p.processBin === row && p.cellBin === column && chip(i)));
  const rows = bins(grid.processEdges).map(({ bin, label }) => h("tr", {}, h("th", { scope: "row" }, label), columns.map((column) => square(bin, column.bin))));
  const foot = h("tr", {}, h("td"), columns.map(({ label }) => h("th", { scope: "col" }, label)));
  return h(
    "div",
    { className: "card" },
    h("h3", {}, "↑ Peak processes"),
    h("div", { className: "scroller" }, h("table", { className: "map", ariaLabel: "Species map" }, h("tbody", {}, rows.reverse()), h("tfoot", {}, foot))),
    h("h3", { className: "push" }, "Distinct cells executed →"),
  );
}

export default async function species(visit: Visit): Promise<HTMLElement> {
  const { workspace, signal } = visit;
  const picker = await fieldPicker(visit, true);
  const results = h("div", { className: "stack results" });
  const measure = visitJobButton("Measure", signal, async (stop) => {
    const [entrants, { preset, changes }] = [picker.chosen(), workspace.setup];
    const rules = await rulesOf({ preset, changes });
    const profiles: api.Profile[] = [];
    for (const entrant of entrants) profiles.push(await api.species(entrant.warrior({ rules }), {}, stop));
    const watch = async (entrant: Entrant): Promise<void> => {
      workspace.stage({ preset, changes, lineup: [await entrant.source()] });
      openArena();
    };
    const chip = (i: number) => button(profiles[i].name, () => watch(entrants[i]), { className: entrants[i].isOwn ? "own" : "", title: `Watch ${profiles[i].name} run alone` });
    const rows = profiles.map((p) => [p.name, [p.family, p.extent].filter(Boolean).join(", "), count(p.peakProcesses), count(p.cellsExecuted), count(p.cellsWritten), p.survives ? "survives" : `dies in cycle ${count(p.cycles)}`]);
    const figures = table("Profiles", ["Warrior", "Looks like", ">Peak processes", ">Cells executed", ">Cells written", "Alone"], rows);
    fill(results, map(await api.speciesMap(rules), profiles, chip), h("div", { className: "card" }, figures));
  });
  measure.click();
  const field = h("details", {}, h("summary", {}, "Choose the warriors"), picker.element);
  return page(
    "Species",
    "Each warrior runs alone, and lands on the map by how many processes it makes and how far its code spreads. Stones and scanners stay on the left; papers fill the top right.",
    h("div", { className: "card" }, h("div", { className: "row" }, measure, rulesButton(workspace, signal)), field),
    results,
  );
}
