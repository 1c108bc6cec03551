// What the browser keeps between visits. Every record carries the version of its format.

import { toast } from "./dom";

const prefix = "redmars.";
const version = 1;

/** Returns a record, or undefined if there is none that this version can read. */
export function recall(key: string): unknown {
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
  } catch {
    toast("This browser's storage is full or switched off, so your changes will not survive a reload. Save them to a file.", "error");
  }
}

export function forget(key: string): void {
  localStorage.removeItem(prefix + key);
}

/** Returns the keys that start with some text. */
export function keysFrom(start: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix + start) ? key.slice(prefix.length) : []));
  } catch {
    return [];
  }
}

/** Calls back with the key of each record that another tab changes. */
export function onStoredElsewhere(changed: (key: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(prefix) && changed(key.slice(prefix.length)));
}
