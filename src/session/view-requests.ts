import type { ViewMessage } from "../protocol";
import type { Session } from "./session";

/** What a view asks of the session, as against what it says of itself. */
export type ViewRequest = Exclude<ViewMessage, { type: "ready" | "drawn" }>;

export function answerView(session: Session, message: ViewRequest): void {
  const late = "revision" in message && message.revision !== session.revision?.number;
  const answer = late ? answerLate(session, message) : answerNow(session, message);
  if (answer) answer.catch((error: unknown) => session.reportFailure(error));
}

/** The message's indices are of a text that has been replaced. */
function answerLate(session: Session, message: ViewRequest): Promise<unknown> | false | void {
  if (message.type === "edit") return session.editing.applyLate(message.edit);
  if (message.type === "carry" && message.to === null) session.driver.drags.letGo();
}

function answerNow(session: Session, message: ViewRequest): Promise<unknown> | void {
  const { driver, editing, host } = session;
  switch (message.type) {
    case "step":
      return driver.step(message.size, "view");
    case "stepBack":
      return driver.stepBack("view");
    case "play":
      return driver.continue(message.reverse ?? false, "view");
    case "pause":
      return driver.pause("view");
    case "restart":
      return driver.restart("view");
    case "speed":
      return session.setSpeed(message.speed);
    case "scrub":
      return driver.scrub(message.to, message.released, "view");
    case "seek":
      return driver.seek(message.cursor, "view", message.constraint);
    case "select":
      return session.selector.selectAndReveal(message.item);
    case "toggleBreakpoint":
      return session.breakpoints.toggle(message.item);
    case "edit":
      return editing.apply(message.edit);
    case "carry":
      return session.revision ? driver.drags.hold(session.revision, message.node, message.to) : undefined;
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
      return host.save?.(`${editing.stem}.${message.format}`, message.bytes);
    default:
      return session.explaining.receive(message);
  }
}

function removeRun(session: Session, place: number): Promise<unknown> | void {
  const { revision, document, editing } = session;
  const source = revision?.runs.compared[place - 1]?.source;
  if (typeof source === "string") return document.removeRun(source);
  if (revision && source !== undefined) {
    return editing.apply({ type: "compare", variants: revision.scene.compare.toSpliced(source, 1) });
  }
}
