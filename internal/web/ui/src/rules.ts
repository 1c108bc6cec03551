// The button and the dialog that choose the rules.

import { attempt, button, dialog, field, h, messageOf, select } from "./dom";
import * as api from "./engine/api_gen";
import { describeHill, type Hill, rulesOf } from "./setup";
import type { Workspace } from "./workspace";

const hills: Record<string, string> = {
  "94": "the standard hill",
  "94nop": "without P-space",
  "88": "the 1988 standard",
  lp: "eight processes",
  "94x": "a core of 55,440",
  tiny: "a core of 800",
  nano: "a core of 80",
};

const numbers = {
  coreSize: "Core size",
  maxProcesses: "Processes",
  maxCycles: "Cycles until a tie",
  maxLength: "Longest warrior",
  minDistance: "Least distance",
  pspaceSize: "P-space size",
  readLimit: "Read limit",
  writeLimit: "Write limit",
} as const;

const shapes = ["100x80", "125x64", "40x20x10", "80x10x10", "41x20x9", "20x20x20"];

async function chooseRules(workspace: Workspace): Promise<void> {
  const { preset, changes } = workspace.setup;
  const names = (await api.presetNames()).map((name) => [name, hills[name] ? `${name}: ${hills[name]}` : name] as const);
  const hill = select(names, preset, () => {
    for (const { input } of inputs) input.value = ""; // they were changes to another hill
    attempt(showDefaults);
  });
  const torus = h("input", { value: changes.torus ?? "", placeholder: "a ring" });
  torus.setAttribute("list", "shapes");
  const inputs = (Object.keys(numbers) as (keyof typeof numbers)[]).map((key) => ({ key, input: h("input", { type: "number", min: "1", value: String(changes[key] ?? "") }) }));
  const fault = h("p", { className: "error", role: "alert" });
  const showDefaults = async (): Promise<void> => {
    const rules = await api.preset(hill.value);
    for (const { key, input } of inputs) input.placeholder = String(rules[key] || "follows");
  };
  const apply = async (event: Event): Promise<void> => {
    event.preventDefault();
    const given = inputs.flatMap(({ key, input }) => (input.value ? [[key, input.valueAsNumber]] : []));
    const chosen: Hill = { preset: hill.value, changes: Object.fromEntries(torus.value.trim() ? [...given, ["torus", torus.value.trim()]] : given) };
    try {
      await rulesOf(chosen);
      workspace.update(chosen);
      box.close();
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  };
  await showDefaults();
  const form = h(
    "form",
    { className: "stack", onsubmit: apply },
    h("div", { className: "fields" }, field("Hill", hill), field("Plane or volume", torus), inputs.map(({ key, input }) => field(numbers[key], input))),
    h("datalist", { id: "shapes" }, shapes.map((value) => h("option", { value }))),
    h("p", { className: "faint" }, "An empty box keeps the hill's own value. A shape such as 100x80 or 40x20x10 makes the core a plane or a volume."),
    fault,
    h("div", {}, h("button", { className: "primary" }, "Use these rules")),
  );
  const box = dialog("Rules", form);
}

export function rulesButton(workspace: Workspace, until: AbortSignal): HTMLElement {
  const element = button("", () => chooseRules(workspace));
  const show = (): void => {
    element.textContent = `Rules: ${describeHill(workspace.setup)}`;
  };
  workspace.changed.listen(show, until);
  show();
  return element;
}
