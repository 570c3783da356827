import type { StepSize } from "../../src/protocol";
import type { ViewContext } from "../component";
import type { Mode } from "../room";
import type { ViewData } from "../view-data";
import { shortcutKey } from "./keys";

/** Something that a key does, and for most of them a button too. */
export interface Command {
  /** The first is the one that a tooltip prints. */
  readonly keys: readonly string[];
  readonly label: string;
  run(key?: string): void;
}

type Name =
  | "play"
  | "reverse"
  | "again"
  | "back"
  | "restart"
  | "goTo"
  | "fit"
  | "colour"
  | "inspect"
  | "leave"
  | "help";
export type Commands = Readonly<Record<StepSize | Exclude<Mode, "all"> | Name, Command>>;

export interface Actions {
  askWhere(): void;
  /** Enters a mode, or leaves it if the view is in it. */
  toggleMode(mode: Mode): void;
  listKeys(): void;
}

export function createCommands(
  { send, stage }: ViewContext,
  current: () => ViewData | null,
  actions: Actions,
): Commands {
  // In the editor, the debugger has these keys.
  const isHandout = document.body.classList.contains("standalone");
  const step = (key: string, label: string, size: StepSize, ...inHandout: string[]): Command => ({
    keys: isHandout ? [key, ...inHandout] : [key],
    label,
    run: () => send({ type: "step", size }),
  });
  const play = (key: string, label: string, reverse: boolean): Command => ({
    keys: [key],
    label,
    run: () => send(current()?.busy ? { type: "pause" } : { type: "play", reverse }),
  });
  const inspect = (key?: string): void => {
    const [scene, run] = [current()?.scene, Number(key) - 1];
    if (scene?.runs[run]) send({ type: "inspect", revision: scene.revision, run });
  };
  const stepByClass = (): void => {
    const data = current();
    if (data && hasClasses(data)) send({ type: "step", size: "class" });
  };
  return {
    projection: step("C", "Step constraint", "projection", "F11"),
    class: { keys: ["K"], label: "Step colour class", run: stepByClass },
    pass: step("P", "Step pass", "pass", "F10"),
    frame: step("F", "Step frame", "frame"),
    again: {
      keys: ["PageDown", "ArrowRight"],
      label: "The same step again",
      run: () => send({ type: "step" }),
    },
    back: { keys: ["B", "PageUp", "ArrowLeft"], label: "Step back", run: () => send({ type: "stepBack" }) },
    play: play("Space", "Play", false),
    reverse: play("Shift+Space", "Play in reverse", true),
    restart: { keys: ["R"], label: "Restart", run: () => send({ type: "restart" }) },
    goTo: { keys: ["G"], label: "Go to a frame or pass", run: actions.askWhere },
    inspect: { keys: ["1", "2", "3", "4", "5"], label: "Inspect a compared run", run: inspect },
    colour: { keys: ["O"], label: "Colour by order, or by error", run: () => stage.setColouring() },
    fit: { keys: ["0"], label: "Fit", run: () => stage.fit() },
    stage: { keys: ["S"], label: "Stage only", run: () => actions.toggleMode("stage") },
    present: { keys: ["Shift+S"], label: "Present", run: () => actions.toggleMode("present") },
    leave: { keys: ["Escape"], label: "Leave Stage only or Present", run: () => actions.toggleMode("all") },
    help: { keys: ["?"], label: "Keys", run: actions.listKeys },
  };
}

export function hasClasses({ scene }: ViewData): boolean {
  return scene.runs.some(({ solver }) => solver.order === "colored");
}

const TAKES_LETTERS = "vscode-text-field, vscode-dropdown, .popover *";
const TAKES_SPACE = "button, vscode-button, vscode-checkbox, summary";
/** What a clicker sends. On a slide these step, whatever has the focus. */
const CLICKER = ["PageDown", "PageUp", "ArrowRight", "ArrowLeft"];

/** The keys work wherever the focus is in the view, unless what has it needs them. */
export function listenForShortcuts(root: HTMLElement, commands: Commands): void {
  const listener = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(root.contains(target) || target.contains(root)) || target.matches(TAKES_LETTERS)) return;
    if (event.key === " " && target.matches(TAKES_SPACE)) return;
    const isEarly = event.eventPhase === Event.CAPTURING_PHASE;
    if (isEarly && !(root.dataset.mode === "present" && CLICKER.includes(event.key))) return;
    if (!isEarly && event.key.startsWith("Arrow") && target.matches("input")) return;
    if (event.key === "Escape" && (root.dataset.mode === "all" || root.querySelector(":popover-open")))
      return;
    const key = event.key === " " ? "Space" : shortcutKey(event);
    const find = (name: string): Command | undefined =>
      Object.values(commands).find(({ keys }) => keys.includes(name));
    const command = (event.shiftKey ? find(`Shift+${key}`) : undefined) ?? find(key);
    if (!command) return;
    event.preventDefault();
    // In Zen Mode, VS Code would take an Escape for the first half of a chord.
    if (isEarly || key === "Escape") event.stopPropagation();
    command.run(key);
  };
  for (const capture of [true, false]) root.ownerDocument.addEventListener("keydown", listener, capture);
}
