import { button, h } from "../dom";

/** Returns the points per round of each warrior against each other, in a given order. Choosing a square watches that duel. */
export function matrix(names: string[], points: number[][], order: number[], watch: (i: number, j: number) => unknown): HTMLElement {
  const square = (i: number, j: number): HTMLElement => {
    if (i === j) return h("td", { className: "self" });
    const lead = (points[i][j] - points[j][i]) / 3;
    const style = { background: `color-mix(in oklab, var(${lead > 0 ? "--ahead" : "--behind"}) ${Math.round(Math.abs(lead) * 100)}%, var(--panel))` };
    const score = Math.round(points[i][j] * 100);
    const title = `${names[i]} scores ${score} against ${names[j]}`;
    return h("td", { style }, button(score, () => watch(i, j), { title, ariaLabel: `${title}. Watch.` }));
  };
  const head = h("tr", {}, h("td"), order.map((j, rank) => h("th", { scope: "col", title: names[j] }, rank + 1)));
  const rows = order.map((i, rank) => h("tr", {}, h("th", { scope: "row" }, `${rank + 1}. ${names[i]}`), order.map((j) => square(i, j))));
  return h(
    "div",
    { className: "card" },
    h("h2", {}, "Who beats whom"),
    h("p", { className: "faint" }, "Each row's points per 100 rounds against each column: blue where it is ahead, orange where it is behind. Choose a square to watch that duel."),
    h("div", { className: "scroller" }, h("table", { className: "matrix", ariaLabel: "Matrix" }, h("thead", {}, head), h("tbody", {}, rows))),
  );
}

/** Returns a score of up to 300 with a bar. */
export function scoreBar(score: number): HTMLElement {
  return h("span", { className: "score", style: { "--share": `${score / 3}%` } }, score.toFixed(1));
}
