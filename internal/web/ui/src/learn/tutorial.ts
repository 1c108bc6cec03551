// A lesson, with an example that can be edited and run in place.

import { timeChart } from "../arena/chart";
import { controls } from "../arena/controls";
import { coreView } from "../arena/core";
import { runningNow } from "../arena/inspector";
import { LiveBattle } from "../arena/live";
import { Player } from "../arena/player";
import { outcomeBanner, summaryOf } from "../arena/postmortem";
import { attempt, button, type Child, fill, h } from "../dom";
import { Editor } from "../editor/editor";
import { problemList, showProblems } from "../editor/problems";
import { openArena, type Visit } from "../pages/page";
import { hillOf, isSource, librarySource, type Setup, type Source } from "../setup";
import { keep, recall } from "../storage";
import { type Lesson, lessons } from "./lessons";
import { prose } from "./prose";

async function example(lesson: Lesson, { workspace, signal }: Visit): Promise<HTMLElement> {
  const key = `lesson.${lesson.id}`;
  const stored = recall(key);
  const warrior = { ...(isSource(stored) ? stored : lesson.example) };
  const opponents = lesson.opponent ? [await librarySource(lesson.opponent)] : [];
  const setup: Setup = { ...hillOf(lesson.rules), lineup: [warrior, ...opponents], seed: 1, round: 1, rounds: 100 };
  const player = new Player(signal);
  const battle = new LiveBattle(player);
  const edit = (source: string): void => {
    warrior.source = source;
    keep(key, warrior);
    battle.showSoon(setup);
  };
  const editor = new Editor(edit, signal);
  const [problems, summary] = [problemList(), h("div", { role: "status", ariaLabel: "How it ended" })];
  battle.checked.listen(() => showProblems(problems, editor, battle.checks[0] ?? { diagnostics: [] }), signal);
  player.moved.listen(async () => {
    const report = player.isOver ? await player.report()?.catch(() => undefined) : undefined;
    fill(summary, player.isOver && report && summaryOf(report));
  }, signal);
  await editor.open(warrior);
  attempt(() => battle.show(setup).then(() => player.setSpeed(lesson.speed)));

  const takeAlong = (): void => {
    workspace.stage(setup);
    openArena();
  };
  const actions = h("div", { className: "row" }, button("Open in the arena", takeAlong), button("Start over", () => editor.replace(lesson.example.source)));
  const screen = h("div", { className: "screen" }, h("div", { className: "slot" }, coreView(player, signal)), outcomeBanner(player, signal), timeChart(player, signal));
  const rival = ({ source }: Source): HTMLElement => h("details", {}, h("summary", {}, `Its opponent is @${lesson.opponent}, from the library`), h("pre", { className: "card" }, source));
  return h(
    "div",
    { className: "stack" },
    h(
      "div",
      { className: "example" },
      h("div", { className: "desk" }, editor.element, problems, !lesson.opponent && h("div", { className: "stack" }, runningNow(player, signal)), h("div", { className: "stack" }, actions)),
      h("div", { className: "stage" }, screen, controls(player, signal)),
    ),
    summary,
    opponents.map(rival),
  );
}

export async function tutorial(lesson: Lesson, visit: Visit): Promise<Child> {
  const next = lessons[lessons.indexOf(lesson) + 1];
  return [
    h("h1", {}, lesson.title),
    lesson.prose.map((paragraph) => h("p", {}, prose(paragraph))),
    await example(lesson, visit),
    h("p", { className: "challenge" }, h("b", {}, "Try it. "), prose(lesson.challenge)),
    h("details", {}, h("summary", {}, "The answer"), h("p", {}, prose(lesson.answer))),
    h("p", {}, next ? h("a", { href: `#/learn/${next.id}` }, `Next: ${next.title} →`) : h("a", { href: "#/learn/encyclopedia" }, "Next: meet the library's warriors →")),
  ];
}
