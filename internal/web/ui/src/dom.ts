// Builds elements. A string always becomes text, never markup.

export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Properties<E> = Partial<Omit<E, "style" | "innerHTML" | "outerHTML">> & { style?: Record<string, string>; data?: Record<string, string> };

function nodes(children: readonly Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? child : String(child);
  });
}

/** Returns an element with properties and children. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  { style = {}, data, ...properties }: Properties<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties) as HTMLElementTagNameMap[K];
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  Object.assign(element.dataset, data);
  element.append(...nodes(children));
  return element;
}

/** Replaces an element's children. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

/** Returns a button. If its action fails, the user is told why. */
export function button(label: Child, action: () => unknown, properties: Properties<HTMLButtonElement> = {}): HTMLButtonElement {
  const onclick = (): void => {
    clearToast();
    attempt(action);
  };
  return h("button", { type: "button", onclick, ...properties }, label);
}

/** Returns a control with its label. */
export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return h("label", { className: "field" }, h("span", {}, label), control);
}

/** Returns a drop-down list of values and their labels. */
export function select<T extends string>(options: readonly (readonly [T, string])[], value: T, change: (value: T) => void = () => {}): HTMLSelectElement {
  const element = h("select", { onchange: () => change(element.value as T) });
  fill(element, options.map(([option, label]) => h("option", { value: option, selected: option === value }, label)));
  return element;
}

/** Returns a box for a whole number. It takes back any that is out of its range. */
export function numberInput(value: number, min: number, max: number, change: (value: number) => void = () => {}): HTMLInputElement {
  const input = h("input", { type: "number", required: true, min: String(min), max: String(max), value: String(value) });
  input.defaultValue = input.value;
  input.onfocus = () => {
    input.defaultValue = input.value;
  };
  input.onchange = () => {
    if (input.validity.valid) {
      input.defaultValue = input.value;
      return change(input.valueAsNumber);
    }
    toast(`That must be a whole number from ${count(min)} to ${count(max)}.`, "error");
    input.value = input.defaultValue;
  };
  return input;
}

/** Returns a table that scrolls sideways if it must. A heading that starts with ">" is of a column of numbers. */
export function table(caption: string, headings: readonly string[], rows: readonly (readonly Child[])[]): HTMLElement {
  const align = (column: number) => ({ className: headings[column].startsWith(">") ? "number" : "" });
  const head = h("tr", {}, headings.map((heading, i) => h("th", { scope: "col", ...align(i) }, heading.replace(/^>/, ""))));
  const body = rows.map((row) => h("tr", {}, row.map((cell, i) => h("td", align(i), cell))));
  return h("div", { className: "scroller" }, h("table", { ariaLabel: caption }, h("thead", {}, head), h("tbody", {}, body)));
}

/** Returns buttons of which one is pressed, and a function that presses one without telling change. */
export function choices<T extends string>(label: string, options: readonly (readonly [T, string])[], change: (value: T) => unknown) {
  const show = (chosen: T): void => {
    for (const [i, [value]] of options.entries()) buttons[i].ariaPressed = String(value === chosen);
  };
  const buttons = options.map(([value, text]) =>
    button(text, () => {
      show(value);
      return change(value);
    }),
  );
  show(options[0][0]);
  return { element: h("div", { className: "choices", role: "group", ariaLabel: label }, buttons), show };
}

/** Opens a modal dialog, which is removed when it closes. */
export function dialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("×", () => element.close(), { className: "quiet icon", ariaLabel: "Close" });
  const element = h("dialog", { ariaLabel: title }, h("header", {}, h("h2", {}, title), close), children);
  element.onclose = () => element.remove();
  document.body.append(element);
  element.showModal();
  return element;
}

export function clearToast(): void {
  document.querySelector(".toast")?.remove();
}

/** Returns a part of the page that is fetched when it is first needed. */
export function fetched<T>(module: Promise<T>): Promise<T> {
  return module.catch(() => Promise.reject(new Error("A part of the page did not load. See that its server is running, and reload.")));
}

/** Shows a message for a while, above any dialog. */
export function toast(message: string, kind: "news" | "error" = "news"): void {
  clearToast();
  const element = h("div", { className: `toast ${kind}`, role: "alert", popover: "auto" }, message);
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), kind === "error" ? 15000 : 6000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action, and tells the user if it fails for another reason than that they stopped it. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (error instanceof TypeError) reportError(error); // a fault of the page's own
    if (!(error instanceof DOMException && error.name === "AbortError")) toast(messageOf(error), "error");
  }
}

/** Lets the user save a file. */
export function saveFile(filename: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Returns a button that lets the user choose files. */
export function fileButton(label: string, multiple: boolean, take: (files: File[]) => unknown): HTMLButtonElement {
  return button(label, () => {
    const input = h("input", { type: "file", multiple, onchange: () => attempt(() => take([...(input.files ?? [])])) });
    input.click();
  });
}

export async function bytesOf(file: File, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${count(limit, "byte")}.`);
  return new Uint8Array(await file.arrayBuffer());
}

const grouping = new Intl.NumberFormat("en");

/** Returns a number with commas, and with a noun in the right form if there is one. */
export function count(n: number, noun = "", plural = `${noun}s`): string {
  return noun ? `${grouping.format(n)} ${n === 1 ? noun : plural}` : grouping.format(n);
}
