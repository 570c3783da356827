import type { ViewMessage } from "../protocol";
import type { Session } from "./session";

/** What a view asks of the session, as against what it says of itself. */
export type ViewRequest = Exclude<ViewMessage, { type: "ready" | "drawn" }>;

export function answerView(session: Session, message: ViewRequest): void {
  const late = "revision" in message && message.revision !== session.revision?.number;
  // The indices of a late message are of a text that has been replaced. An edit can tell whether it has any.
  if (late && message.type !== "edit") return;
  answer(session, message)?.catch((error: unknown) => session.reportFailure(error));
}

function answer(session: Session, message: ViewRequest): Promise<unknown> | void {
  const { controller, editing, host } = session;
  switch (message.type) {
    case "step":
      return controller.step(message.size, "view");
    case "stepBack":
      return controller.stepBack("view");
    case "play":
      return controller.continue(message.reverse ?? false, "view");
    case "pause":
      return controller.pause("view");
    case "restart":
      return controller.restart("view");
    case "speed":
      return session.setSpeed(message.speed);
    case "scrub":
      return controller.scrub(message.to, message.released, "view");
    case "seek":
      return controller.seek(message.cursor, "view", message.constraint);
    case "select":
      return session.selector.selectAndReveal(message.item);
    case "toggleBreakpoint":
      return session.breakpoints.toggle(message.item);
    case "edit":
      return editing.apply(message.edit, message.revision);
    case "carry":
      return carry(session, message);
    case "cancelCarry":
      return controller.cancelCarry();
    case "saveDrags":
      return editing.saveDrags();
    case "discardDrags":
      return session.document.discardDrags();
    case "saveMoment":
      return editing.saveMoment();
    case "revealError": {
      const [error] = session.document.errors;
      return error && host.reveal?.(error);
    }
    case "removeRun":
      return removeRun(session, message.run);
    case "export":
      return host.exportHandout?.(message.format);
    case "savePicture":
      return host.save?.(`${editing.stem}-${message.name}.${message.format}`, message.bytes);
    default:
      return session.explaining.receive(message);
  }
}

function carry({ controller }: Session, { node, to, steps }: Extract<ViewRequest, { type: "carry" }>): void {
  const stepping = steps && !controller.playing;
  // The last frame of a paused drag still needs its hold, which the stop after it ends.
  if (to || !stepping) controller.drags.hold(node, to);
  if (stepping) controller.carry(to === null);
}

function removeRun(session: Session, place: number): Promise<unknown> | void {
  const { revision, document, editing } = session;
  const source = revision?.runs.compared[place - 1]?.source;
  if (typeof source === "string") return document.removeRun(source);
  if (revision && source !== undefined) {
    return editing.apply({ type: "compare", variants: revision.scene.compare.toSpliced(source, 1) });
  }
}
