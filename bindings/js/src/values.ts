// Values and errors as they cross between TypeScript and Go.

// biome-ignore lint/suspicious/noExplicitAny: the generated readers give parsed JSON its types
export type Json = any;

/** One fault in a source file. Lines and columns count from 1, and are 0 if unknown. */
export interface Diagnostic {
  severity: "error" | "warning";
  file: string;
  line: number;
  column: number;
  message: string;
  source: string;
}

/** A call that the library refused. */
export class RedmarsError extends Error {
  override readonly name = "RedmarsError";

  constructor(
    message: string,
    /** "source" for a faulty warrior, "type" for arguments of the wrong form, "value" for other refusals. */
    readonly kind: "source" | "type" | "value" | "internal",
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** JSON would turn NaN into null, and so into the default, and a Map into {}; past 2^53 an integer has lost digits. */
function exact(key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (typeof value !== "number" && typeof value !== "bigint") return value;
  if (!(Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER)) throw new RedmarsError(`${key}: ${value} is not an exact number`, "type");
  return Number(value);
}

/** Returns a call's arguments as JSON. */
export function request(args: object): string {
  return JSON.stringify(args, exact);
}

/** Returns the result in a reply, or throws its error. */
export function result(reply: string): Json {
  const { result, error } = JSON.parse(reply);
  if (error) throw new RedmarsError(error.message, error.kind, error.diagnostics);
  return result;
}

/** Returns bytes as JSON holds them. Lone surrogates in text stand for bytes that are not UTF-8. */
export function encode(data: string | Uint8Array): string {
  const binary = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  if (data instanceof Uint8Array) return btoa(binary(data));
  if (typeof data !== "string") throw new RedmarsError("a source must be a string or a Uint8Array", "type");
  const parts = data.split(/([\udc80-\udcff])/u);
  const bytes = parts.map((part, i) => (i % 2 ? Uint8Array.of(part.charCodeAt(0)) : new TextEncoder().encode(part)));
  return btoa(bytes.map(binary).join(""));
}

export function optional<T>(data: Json, read: (item: Json) => T): T | null {
  return data === null || data === undefined ? null : read(data);
}

export function list<T>(data: Json, read: (item: Json) => T): T[] {
  return (data ?? []).map(read);
}

export function map<T>(data: Json, read: (item: Json) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(data ?? {}).map(([key, item]) => [key, read(item)]));
}
