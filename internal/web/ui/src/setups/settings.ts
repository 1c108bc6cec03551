import { type Child, h, select } from "../dom";
import type { Option } from "./api";

/** What the user has typed for each setting that they changed, by group and key. The server reads any value from text. */
export type Changes = Record<string, string>;

export const nameOf = ({ group, key }: Option): string => `${group}.${key}`;

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));

/** Turns boardLength and empty_capture into words. */
function words(key: string): string {
  const spaced = key.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** Arenas write their comments in HTML. The tags go first, so that the parser has only entities to read. */
function plainText(html: string): string {
  const text = html.replace(/<br\s*\/?>/gi, "\n").replace(/<\/?[a-z][^>]*>/gi, "").replaceAll("<", "&lt;");
  return new DOMParser().parseFromString(text, "text/html").body.textContent ?? "";
}

function control(option: Option, value: string, change: (value: string) => void): HTMLElement {
  if (option.choices) return select(option.choices.map((choice) => [asText(choice), asText(choice)]), value, change);
  const input = h("input", { type: "text", value, oninput: () => change(input.value) });
  if (typeof option.default === "boolean") {
    Object.assign(input, { type: "checkbox", checked: value === "true", oninput: () => change(String(input.checked)) });
  } else if (typeof option.default === "number") {
    Object.assign(input, { type: "number", required: true, min: option.min ?? "", max: option.max ?? "", step: option.step ?? "any" });
    input.defaultValue = String(option.default); // what steps count from, if there is no least value
  }
  return input;
}

/** Returns the settings in their groups. The host's own are folded away unless one was changed. */
export function settingsFields(options: Option[], changes: Changes, changed: () => void): Child {
  return [...new Set(options.map(({ group }) => group))].map((group) => {
    const own = options.filter((option) => option.group === group);
    const fields = own.map((option) => {
      const input = control(option, changes[nameOf(option)] ?? asText(option.default), (value) => {
        changes[nameOf(option)] = value;
        if (value === asText(option.default)) delete changes[nameOf(option)];
        changed();
      });
      input.ariaLabel = words(option.key);
      return h("label", { className: "setting" }, h("span", {}, words(option.key)), input, option.comment && h("small", {}, plainText(option.comment)));
    });
    const open = group !== "general" || own.some((option) => nameOf(option) in changes);
    const details = h("details", { open }, h("summary", {}, words(group)), fields);
    details.addEventListener("invalid", () => details.toggleAttribute("open", true), true);
    return details;
  });
}
