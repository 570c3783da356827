import { formatCount } from "../../src/math/format";
import type { Notice, Status } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { progressBar } from "../controls/progress-bar";
import { iconButton } from "../controls/toolkit";
import { fill, html, icon, setText, show } from "../dom";
import "./messages.css";

const ICONS: Record<Notice["tone"], string> = { info: "info", success: "pass", problem: "error" };

export class Messages implements Component {
  /** What floats over the stage while that is out of date. It takes no room, so nothing moves as one types. */
  readonly element: HTMLElement;
  /** A row of its own above the stage, so that it covers nothing. */
  readonly notices = html("div", { class: "notices", role: "status" });
  private readonly stale = html("div", { role: "alert" });
  private readonly bar = progressBar("Replay");
  private readonly task = html("span");
  private readonly progress = html(
    "div",
    { class: "message progress", hidden: "" },
    this.task,
    this.bar.element,
  );
  private readonly waiting = html("p", { class: "empty" }, "Reading the scene…");
  private shown = { stale: "null", notice: "null" };
  private hasScene = false;

  constructor(private readonly context: ViewContext) {
    const stop = html("button", { class: "link" }, "Stop here");
    stop.addEventListener("click", () => context.send({ type: "pause" }));
    this.progress.append(stop);
    this.element = html("div", { class: "messages" });
    this.element.append(this.stale, this.progress, this.waiting);
    context.listen((message) => {
      if (message.type === "status") this.showStatus(message.status);
    });
  }

  update(): void {
    this.hasScene = true;
    show(this.waiting, false);
  }

  private showStatus({ stale, notice, progress }: Status): void {
    const now = { stale: JSON.stringify(stale), notice: JSON.stringify(notice) };
    if (now.stale !== this.shown.stale) fill(this.stale, stale && this.staleMessage(stale));
    if (now.notice !== this.shown.notice) fill(this.notices, notice && this.noticeMessage(notice));
    this.shown = now;
    setText(
      this.waiting,
      !stale
        ? "Reading the scene…"
        : stale.file
          ? "The game appears here once you have fixed and saved it."
          : "The scene appears here once its text has no errors.",
    );
    show(this.progress, progress !== null);
    if (!progress) return;
    setText(this.task, progress.title);
    this.bar.set(progress.share);
  }

  private staleMessage({ message, line, errors, file }: NonNullable<Status["stale"]>): HTMLElement {
    const reveal = html(
      "button",
      { class: "link", title: "Go to the error" },
      file ? `${file}:${line}` : `Line ${line}`,
    );
    reveal.addEventListener("click", () => this.context.send({ type: "revealError" }));
    const trouble = file
      ? "The game as saved does not start."
      : `The text has ${formatCount(errors, "error")}.`;
    const headline = this.hasScene
      ? [html("b", {}, "Stale: "), `this is the last good ${file ? "run" : "scene"}. ${trouble}`]
      : [trouble];
    const text = html(
      "div",
      {},
      html("div", {}, ...headline),
      html("div", { class: "detail" }, reveal, `: ${message}`),
    );
    return html("div", { class: "message stale" }, icon("warning"), text);
  }

  private noticeMessage({ tone, text }: Notice): HTMLElement {
    const dismiss = iconButton("close", "Dismiss", () => fill(this.notices));
    return html("div", { class: `message ${tone}` }, icon(ICONS[tone]), html("div", {}, text), dismiss);
  }
}
