// What the browser keeps between visits. Every record carries the version of its format.

import { h } from "./dom";

const prefix = "redmars.";
const version = 1;

/** The records that the browser refused. They last as long as the page. */
const unsaved = new Map<string, unknown>();
const warning = h("p", { className: "warning-bar", role: "alert" }, "This browser's storage is full or switched off, so your changes will not survive a reload. Save them to files.");

/** Returns a record, or undefined if there is none that this version can read. */
export function recall(key: string): unknown {
  if (unsaved.has(key)) return structuredClone(unsaved.get(key));
  try {
    const record = JSON.parse(localStorage.getItem(prefix + key) ?? "null");
    return record?.version === version ? record.value : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a record, or tells the user that the browser will not. */
export function keep(key: string, value: unknown): void {
  try {
    localStorage.setItem(prefix + key, JSON.stringify({ version, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, structuredClone(value));
  }
  if (unsaved.size === 0) warning.remove();
  else if (!warning.isConnected) document.body.prepend(warning);
}

export function forget(key: string): void {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(prefix + key);
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  } catch {
    return [];
  }
}

/** Returns the keys that start with some text. */
export function keysFrom(start: string): string[] {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/** Calls back with the key of each record that another tab changes. */
export function onStoredElsewhere(changed: (key: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && changed(key.slice(prefix.length)));
}
