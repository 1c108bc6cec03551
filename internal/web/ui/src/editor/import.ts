// Brings in warriors from files and archives.

import { attempt, bytesOf, toast } from "../dom";
import * as api from "../engine/api_gen";
import { call } from "../engine/transport";
import { languageOf, mostWarriors, rulesOf, type Source } from "../setup";
import type { Draft, Workspace } from "../workspace";

const mostBytes = 1 << 20;

export async function importFiles(workspace: Workspace, files: File[]): Promise<void> {
  const read = async (file: File): Promise<Source> => ({ language: languageOf(file.name), source: await api.readText(await bytesOf(file, mostBytes)) });
  const drafts: Draft[] = [];
  // One file that cannot be read does not keep the others out.
  for (const file of files) await attempt(async () => drafts.push(workspace.shelve(await read(file), file.name)));
  const room = mostWarriors - workspace.setup.lineup.length;
  for (const draft of drafts.slice(0, room)) workspace.add(draft);
  if (drafts.length > room) toast(`The arena holds ${mostWarriors} warriors. The rest are in Your warriors.`);
}

/** Adds a classic, or the Redcode at an archive's URL. Only a server can fetch it. */
export async function importReference(workspace: Workspace, reference: string): Promise<void> {
  const file: api.SourceFile = await call("download", { reference, rules: await rulesOf(workspace.setup) });
  workspace.add({ language: "red", source: file.source });
}

export function acceptDrops(workspace: Workspace, signal: AbortSignal): void {
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    const files = [...event.dataTransfer.files];
    if (event.type === "drop") attempt(() => importFiles(workspace, files));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, hover, { signal });
}
