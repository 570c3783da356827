import type { StepSize } from "../../src/protocol";
import type { ViewContext } from "../component";
import type { ViewData } from "../view-data";
import { shortcutKey } from "./keys";
import type { Timeline } from "./timeline";

/** Something that both a toolbar button and a key do. */
export interface Command {
  /** As it is printed in a tooltip. */
  readonly key: string;
  run(): void;
}

export type Commands = Readonly<
  Record<StepSize | "play" | "reverse" | "back" | "restart" | "goTo" | "fit", Command>
>;

export function createCommands(
  { send, stage }: ViewContext,
  current: () => ViewData | null,
  timeline: Timeline,
): Commands {
  const step = (key: string, size: StepSize): Command => ({ key, run: () => send({ type: "step", size }) });
  const play = (key: string, reverse: boolean): Command => ({
    key,
    run: () => send(current()?.playing ? { type: "pause" } : { type: "play", reverse }),
  });
  return {
    projection: step("C", "projection"),
    pass: step("P", "pass"),
    frame: step("F", "frame"),
    play: play("Space", false),
    reverse: play("Shift+Space", true),
    back: { key: "B", run: () => send({ type: "stepBack" }) },
    restart: { key: "R", run: () => send({ type: "restart" }) },
    goTo: { key: "G", run: () => timeline.askWhere() },
    fit: { key: "0", run: () => stage.fit() },
  };
}

const TAKES_LETTERS = "vscode-text-field, vscode-dropdown, .popover *";
const TAKES_SPACE = "button, vscode-button, vscode-checkbox, summary";

/** The keys work wherever the focus is in the view, unless what has it needs them. */
export function listenForShortcuts(root: HTMLElement, commands: Commands): void {
  root.ownerDocument.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(root.contains(target) || target.contains(root)) || target.matches(TAKES_LETTERS)) return;
    if (event.key === " " && target.matches(TAKES_SPACE)) return;
    const key = event.key === " " ? (event.shiftKey ? "Shift+Space" : "Space") : shortcutKey(event);
    const command = Object.values(commands).find((each) => each.key === key);
    if (!command) return;
    event.preventDefault();
    command.run();
  });
}
