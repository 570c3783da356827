import "@vscode/codicons/dist/codicon.css";
import "./styles/base.css";
import type { PreviewFrame, HostMessage, Transport } from "../src/protocol";
import { describeMoment } from "./announcement";
import { createCommands, listenForShortcuts } from "./controls/commands";
import { Timeline } from "./controls/timeline";
import { createToolbar } from "./controls/toolbar";
import { html } from "./dom";
import { Layout } from "./layout";
import { createLiveRegion } from "./live-region";
import { Memory, type StateStorage } from "./memory";
import { Moments } from "./moments";
import { Messages } from "./panels/messages";
import { createPlots } from "./panels/plots";
import { createTabs } from "./panels/tab-list";
import { Tabs } from "./panels/tabs";
import { WorkingPanel } from "./panels/working/working-panel";
import type { Moment, ViewContext } from "./part";
import { Stage } from "./stage/stage";
import { readPalette, watchPalette } from "./stage/theme";
import { themeStandalonePage } from "./styles/standalone";

/** Numbers cannot be read any faster, so during play the panels leave the time to the stage. */
const PANEL_INTERVAL_MS = 125;

/** Fills `root` with the view of one session. Without `storage`, its own choices last as long as the page. */
export function mountView(root: HTMLElement, transport: Transport, storage?: StateStorage): void {
  themeStandalonePage();
  const listeners: ((message: HostMessage) => void)[] = [];
  const live = createLiveRegion();
  const stageArea = html("div", { class: "stage-area" });
  const send: ViewContext["send"] = (message) => transport.send(message);
  const memory = new Memory(storage);
  const stage: Stage = new Stage(stageArea, {
    send,
    onViewChange: () => memory.keep("stage", stage.viewState()),
  });
  stage.restore(memory.raw("stage"));
  const context: ViewContext = {
    send,
    listen: (listener) => listeners.push(listener),
    announce: live.say,
    stage,
    memory,
  };

  const moments = new Moments(readPalette());
  const timeline = new Timeline(context);
  const commands = createCommands(context, () => moments.current, timeline);
  const toolbar = createToolbar(context, commands);
  const messages = new Messages(context);
  const tabs = new Tabs(memory, createTabs(context), () => layout.arrange());
  const layout: Layout = new Layout(root, memory, {
    toolbar: toolbar.element,
    stage: html("div", { class: "stage-frame" }, stageArea, messages.element),
    timeline: timeline.element,
    working: new WorkingPanel(context),
    plots: createPlots(context),
    tabs,
  });
  root.append(live.element);
  listenForShortcuts(root, commands);

  let panelsUpdatedAt = -Infinity;
  const render = (moment: Moment | null): void => {
    if (!moment) return;
    for (const part of [toolbar, messages]) part.update(moment);
    if (!moments.previewed) timeline.update(moment);
    if (moment.playing && performance.now() - panelsUpdatedAt < PANEL_INTERVAL_MS) return;
    layout.update(moment);
    panelsUpdatedAt = performance.now();
  };
  watchPalette((palette) => render(moments.takePalette(palette)));

  // It waits for the next frame, and gives way to anything newer that comes first.
  let preview: PreviewFrame | null = null;
  const drawPreview = (): void => {
    const moment = preview && moments.takePreview(preview);
    preview = null;
    if (!moment) return;
    stage.setSnapshot(moment.snapshot, true);
    timeline.update(moment);
  };
  // The host hears of it once the frame has been painted, as no message is handled in the middle of one.
  const tellWhenDrawn = (): unknown => requestAnimationFrame(() => send({ type: "drawn" }));

  transport.listen((message) => {
    if (message.type === "scene") {
      moments.takeScene(message.scene);
    } else if (message.type === "snapshot") {
      // Asked for first: if drawing throws, the host must still send the next one.
      tellWhenDrawn();
      preview = null;
      const previous = moments.current;
      const moment = moments.takeSnapshot(message.snapshot);
      if (!moment) return;
      if (moment.scene !== previous?.scene) stage.setScene(moment.scene);
      stage.setSnapshot(moment.snapshot);
      render(moment);
      if (["step", "seek"].includes(moment.snapshot.cause)) live.say(describeMoment(moment));
    } else if (message.type === "preview") {
      tellWhenDrawn();
      preview = message.preview;
      requestAnimationFrame(drawPreview);
    } else if (message.type === "status") {
      const previous = moments.current;
      const moment = moments.takePlaying(message.status.playing);
      stage.setStatus(message.status);
      if (moment && moment !== previous) {
        render(moment);
        if (moment.playing) live.say("Playing.");
        else live.say(moments.previewed ? "Paused." : `Paused. ${describeMoment(moment)}`);
      }
    } else if (message.type === "showTab") {
      tabs.open(message.tab);
    }
    for (const listener of listeners) listener(message);
  });
  send({ type: "ready" });
}
