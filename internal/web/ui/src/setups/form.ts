import { button, type Child, fill, h, select } from "../dom";
import { keep, recall } from "../storage";
import type { Arena, Catalogue, Seat, Settings, Setup } from "./api";
import { type Changes, nameOf, settingsFields } from "./settings";

const scriptChoice = "script";

const starterScript = `onmessage = (message) => {
  if (message.type !== "Post") return;
  console.log(message.data);
  postMessage(0);
};
`;

/** What is kept for each arena. A seat is named, since the server's lists can change between visits. */
interface Draft {
  teams: string[][];
  changes: Changes;
  script: string;
  console: boolean;
}

/** Returns each value that a seat can have, with its label and its meaning. */
function seatChoices(arena: Arena, script: string): [value: string, label: string, seat: Seat][] {
  return [
    ...arena.participants.map((name, participant): [string, string, Seat] => [`participant:${name}`, name, { participant }]),
    ...arena.interfaces.map(({ name, url }): [string, string, Seat] => [`page:${name}`, `You (${name})`, { page: url }]),
    [scriptChoice, "Your script", { script }],
  ];
}

/** The choice of an arena, its teams and its settings. */
export class SetupForm {
  readonly element = h("div", { className: "stack" });
  readonly #teams = h("div", { className: "stack" });
  #index: number;
  #draft: Draft;

  constructor(private readonly catalogue: Catalogue) {
    this.#index = Math.max(0, catalogue.arenas.findIndex(({ name }) => name === recall("setups.arena")));
    this.#draft = this.#recall();
    this.#show();
  }

  get arena(): Arena {
    return this.catalogue.arenas[this.#index];
  }

  get setup(): Setup {
    const { teams, changes, script, console } = this.#draft;
    const seats = new Map(seatChoices(this.arena, script).map(([value, , seat]) => [value, seat]));
    const settings: Settings = Object.create(null);
    for (const option of this.arena.options.filter((option) => nameOf(option) in changes)) {
      settings[option.group] = { ...settings[option.group], [option.key]: changes[nameOf(option)] };
    }
    return { arena: this.#index, settings, console, teams: teams.map((team) => team.map((value) => seats.get(value) ?? { script })) };
  }

  #recall(): Draft {
    const { teams, participantsPerTeam } = this.arena.limits;
    const values = seatChoices(this.arena, "").map(([value]) => value);
    const size = Math.min(participantsPerTeam.min || 1, this.catalogue.maxSeats);
    const count = Math.min(teams.min || Math.min(teams.max || 2, 2), this.catalogue.maxSeats);
    const fresh = Array.from({ length: count }, (_, team) => Array<string>(size).fill(values[team % (this.arena.participants.length || values.length)]));
    const stored = recall(`setups.arena.${this.arena.name}`) as Draft | undefined;
    const draft = { teams: fresh, changes: {}, script: starterScript, console: false, ...stored };
    return draft.teams.flat().every((value) => values.includes(value)) ? draft : { ...draft, teams: fresh };
  }

  readonly #save = (): void => keep(`setups.arena.${this.arena.name}`, this.#draft);

  #show(): void {
    const arenas = select(this.catalogue.arenas.map(({ name }, i) => [String(i), name]), String(this.#index), (index) => {
      this.#index = Number(index);
      this.#draft = this.#recall();
      keep("setups.arena", this.arena.name);
      this.#show();
      this.element.querySelector("select")?.focus();
    });
    arenas.ariaLabel = "Arena";
    const capture = h("input", { type: "checkbox", checked: this.#draft.console });
    capture.onchange = () => {
      this.#draft.console = capture.checked;
      this.#save();
    };
    const reset = (): void => {
      this.#draft.changes = {};
      this.#save();
      this.#show();
    };
    this.#showTeams();
    fill(
      this.element,
      h("section", { className: "card" }, h("h2", {}, "Arena"), arenas, h("h2", {}, "Participants"), this.#teams),
      h(
        "section",
        { className: "card" },
        h("div", { className: "row" }, h("h2", {}, "Settings"), button("Reset", reset, { className: "quiet push" })),
        settingsFields(this.arena.options, this.#draft.changes, this.#save),
        h("label", { className: "setting" }, h("span", {}, "Show what scripts print"), capture),
      ),
    );
  }

  /** Makes a change to the teams, and leaves the focus on the control that has taken the old one's place. */
  #edit(change: () => unknown): void {
    const controls = (): HTMLElement[] => [...this.#teams.querySelectorAll<HTMLElement>("select, button")];
    const focused = controls().indexOf(document.activeElement as HTMLElement);
    change();
    this.#save();
    this.#showTeams();
    if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus();
  }

  #showTeams(): void {
    const { teams } = this.#draft;
    const { limits } = this.arena;
    const hasRoom = teams.flat().length < Math.min(limits.participants.max || Infinity, this.catalogue.maxSeats);
    const addTeam = (): void => this.#edit(() => teams.push([...teams[0]]));
    fill(
      this.#teams,
      teams.map((team, i) => this.#team(team, i, hasRoom)),
      hasRoom && teams.length < (limits.teams.max || Infinity) && button("Add a team", addTeam),
      teams.flat().includes(scriptChoice) && this.#scriptBox(),
    );
  }

  #team(team: string[], index: number, hasRoom: boolean): Child {
    const { teams, participantsPerTeam } = this.arena.limits;
    const choices = seatChoices(this.arena, "").map(([value, label]) => [value, label] as const);
    const rows = team.map((value, member) => {
      const label = `Team ${index + 1}${member > 0 ? `, member ${member + 1}` : ""}`;
      const choose = select(choices, value, (chosen) => this.#edit(() => team.splice(member, 1, chosen)));
      choose.ariaLabel = label;
      const [list, at, least] = team.length > (participantsPerTeam.min || 1) ? [team, member, 0] : [this.#draft.teams, index, teams.min || 1];
      const remove = button("×", () => this.#edit(() => list.splice(at, 1)), { className: "quiet icon", ariaLabel: `Remove ${label}` });
      return h("div", { className: "seat" }, h("span", { className: "faint" }, member === 0 && label), choose, list.length > least && remove);
    });
    const grow = button(`Add a member to team ${index + 1}`, () => this.#edit(() => team.push(team[0])), { className: "link" });
    return [rows, hasRoom && team.length < (participantsPerTeam.max || Infinity) && grow];
  }

  #scriptBox(): HTMLElement {
    const box = h("textarea", { className: "mono", ariaLabel: "Your script", rows: 10, spellcheck: false, wrap: "off", value: this.#draft.script });
    box.oninput = () => {
      this.#draft.script = box.value;
      this.#save();
    };
    return box;
  }
}
