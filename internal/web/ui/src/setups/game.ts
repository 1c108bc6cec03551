import { attempt } from "../dom";
import { call, type GameEvent, type Result, type Setup } from "./api";
import { Frame } from "./frame";

/** Plays a match on the server. Each person gets a frame, and a new one for each match of a series. */
export async function play(setup: Setup, signal: AbortSignal, showFrames: (frames: HTMLElement[]) => void): Promise<Result> {
  const { id, colors } = await call<{ id: string; colors: string[] }>("games", setup);
  const stop = (): void => void call(`games/${id}/stop`, {}, { keepalive: true }).catch(() => {}); // it expires anyway
  if (signal.aborted) stop();
  signal.addEventListener("abort", stop);

  const seats = setup.teams.flat();
  const people = new Map<number, { frame: Frame; post?: number }>();

  function seatPerson(seat: number, url: string): Frame {
    const frame = new Frame(url, `Seat ${seat + 1}`, (message) => {
      const { value, messageIndex } = (message as { response?: { value?: unknown; messageIndex?: number } } | undefined)?.response ?? {};
      const { post } = person;
      // A page can answer only what it was asked, and only once.
      if (post === undefined || messageIndex !== post) return;
      person.post = undefined;
      attempt(() => call(`games/${id}/reply`, { post, value }));
    });
    const person: { frame: Frame; post?: number } = { frame };
    people.set(seat, person);
    showFrames([...people.values()].map(({ frame }) => frame.element));
    return frame;
  }

  function pass({ seat, worker, briefing, post, message }: GameEvent): void {
    const [choice, person] = [seats[seat], people.get(seat)];
    if (briefing && worker === 0 && "page" in choice) {
      seatPerson(seat, choice.page).send({ settings: briefing.settings, opponents: briefing.opponents, colors });
    } else if (briefing) {
      person?.frame.send({ type: "WorkerAdded", slot: worker });
    } else if (person) {
      person.post = post;
      person.frame.send({ type: "Post", message, messageIndex: post, workerSlot: worker });
    }
  }

  for (let seen = 0; ; ) {
    const events = await call<GameEvent[]>(`games/${id}?seen=${seen}`);
    signal.throwIfAborted();
    seen += events.length;
    for (const event of events) {
      if (event.error) throw new Error(event.error);
      if (event.result) return event.result;
      pass(event);
    }
  }
}
