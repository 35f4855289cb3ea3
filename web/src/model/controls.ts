// The options that the page offers, by the section of the form that holds them.

export interface TextControl {
  /** `lines` is an option that repeats, a value a line. */
  kind: "text" | "lines";
  key: string;
  label: string;
  hint: string;
  /** Values to choose from, by their labels; typing is then for any other. */
  presets?: Record<string, string>;
}

export interface FlagControl {
  kind: "flag";
  key: string;
  label: string;
}

/** Flags of which at most one is set; the key "" stands for none. */
export interface ChoiceControl {
  kind: "choice";
  label: string;
  flags: Record<string, string>;
}

export type Control = TextControl | FlagControl | ChoiceControl;

const text = (
  key: string,
  label: string,
  hint: string,
  presets?: Record<string, string>,
): Control => ({ kind: "text", key, label, hint, presets });
const lines = (key: string, label: string, hint: string): Control => ({
  kind: "lines",
  key,
  label,
  hint,
});
const flag = (key: string, label: string): Control => ({ kind: "flag", key, label });
const choice = (label: string, flags: Record<string, string>): Control => ({
  kind: "choice",
  label,
  flags,
});

export const SECTIONS = {
  rules: [
    text("moves", "Moves", "up 1,2 down*", {
      Automatic: "",
      "Right or down": "right-down",
      "Right, down or diagonally": "right-down-diagonal",
      "Four ways": "four",
      "Eight ways, cutting no corner": "eight",
      King: "king",
      Knight: "knight",
      Rook: "rook",
      Bishop: "bishop",
      Queen: "queen",
      "A pipe, two cells long": "pipe",
    }),
    choice("Keep", {
      "": "Every route",
      shortest: "Shortest",
      "fewest-moves": "Fewest moves",
      cheapest: "Cheapest",
    }),
    choice("Heights", { "": "None", downhill: "Downhill", uphill: "Uphill" }),
    text("steps", "Moves made", "12, or 10..20"),
    text("by", "Split by", "sum(value) % 3", {
      Nothing: "",
      Turns: "turns",
      "Moves made": "moves",
      "Checkpoints met": "checkpoints",
      "Area above the route": "sum(i*dc)",
    }),
  ],
  places: [
    lines("from", "Starts", "1,1 or row=1"),
    lines("to", "Goals", "5,6 or edge"),
    text("visits", "Checkpoints met", "2", {
      "Any number, in order": "",
      "All, in order": "all",
      None: "0",
    }),
    lines("via", "Via", "2,3"),
    flag("stop-at-goal", "Stop at the first goal"),
  ],
  formulas: [
    lines("where", "Open a cell if", "row <= col"),
    lines("allow", "Allow a move if", "dr != prev.dr"),
    lines("require", "Keep a route if", "turns <= 3"),
    text("least", "Keep the least", "turns"),
    text("most", "Keep the most", "sum(value)"),
    text("weight", "Weight", "1/2"),
    text("odds", "Odds of a move", "2 if dc else 1"),
    lines("let", "Constants", "k=3"),
  ],
  numbers: [
    text("mod", "Modulo", "1000000007"),
    flag("approx", "Approximate"),
    text("max-change", "Largest height change", "2"),
    text("cost-scale", "Cost scale", "100"),
  ],
  reading: [
    text("format", "Format", "esri", {
      "By content": "",
      Characters: "characters",
      Digits: "digits",
      Letters: "letters",
      Table: "table",
    }),
    choice("First line", {
      "": "By its shape",
      "size-line": "Size line",
      "no-size-line": "No size line",
    }),
    lines("wall-value", "Wall values", "255"),
    lines("wall-char", "Wall characters", "T"),
    text("skip-rows", "Skip rows", "1"),
    text("skip-cols", "Skip columns", "1"),
    text("band", "Band", "1"),
  ],
};

/** The options that a control sets, each with its label. */
export function labelsOf(control: Control): [key: string, label: string][] {
  if (control.kind !== "choice") return [[control.key, control.label]];
  return Object.entries(control.flags).filter(([key]) => key);
}

/** Every option that a draft may hold, and what messages call it. */
export const LABELS: Record<string, string> = {
  ...Object.fromEntries(Object.values(SECTIONS).flat().flatMap(labelsOf)),
  wall: "Wall",
  fence: "Close a street",
  checkpoint: "Checkpoint",
  problem: "Read it as",
};

/** The options that take no value. */
export const FLAG_KEYS = Object.values(SECTIONS)
  .flat()
  .filter(({ kind }) => kind === "flag" || kind === "choice")
  .flatMap(labelsOf)
  .map(([key]) => key);
export const READING_KEYS = SECTIONS.reading.flatMap(labelsOf).map(([key]) => key);
export const DRAWN_KEYS = ["wall", "fence", "checkpoint", "from", "to"];
