// The global InterfaceHelper that interface pages load, through which a person plays.

import { colorOf, joinHost, tellHost } from "./guest";

interface Incoming {
  type?: string;
  colors?: string[];
  message?: unknown;
  messageIndex?: number;
  workerSlot?: number;
  slot?: number;
}

interface Worker {
  onMessage: ((message: { data: unknown; respond: (value: unknown) => void }) => void) | null;
  onKilled: (() => void) | null;
  respond(value: unknown): void;
  /** Published pages read this. */
  _lastMessageIndex?: number;
}

type WorkerListener = (worker: Worker) => void;

const workers = new Map<number, Worker>();
let onInit: ((init: Incoming, workerAdded: typeof listenForWorkers) => void) | undefined;
let onWorker: WorkerListener | undefined;
let colors: string[] = [];

function listenForWorkers(listener: WorkerListener): void {
  onWorker = listener;
  workers.forEach((worker) => void listener(worker));
}

function respond(value: unknown, messageIndex: number | undefined, workerSlot: number): void {
  tellHost({ type: "Response", response: { value, messageIndex, workerSlot } });
}

function addWorker(slot: number): void {
  const worker: Worker = { onMessage: null, onKilled: null, respond: (value) => respond(value, worker._lastMessageIndex, slot) };
  workers.set(slot, worker);
  onWorker?.(worker);
}

joinHost<Incoming>((incoming) => {
  const { type, message, messageIndex, workerSlot = 0, slot = 0 } = incoming;
  const worker = workers.get(workerSlot);
  if (type === undefined) {
    colors = incoming.colors ?? [];
    onInit?.(incoming, listenForWorkers);
    addWorker(0);
  } else if (type === "WorkerAdded") {
    addWorker(slot);
  } else if (type === "Post" && worker) {
    worker._lastMessageIndex = messageIndex;
    worker.onMessage?.({ data: message, respond: (value) => respond(value, messageIndex, workerSlot) });
  }
});

Object.assign(globalThis, {
  InterfaceHelper: {
    onInit(listener: typeof onInit): void {
      onInit = listener;
    },
    workerAdded: listenForWorkers,
    signalReady: (): void => tellHost(null),
    GetColor: (team: number) => colorOf(colors[team] ?? "gray"),
  },
});
