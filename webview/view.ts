import "@vscode/codicons/dist/codicon.css";
import "./styles/base.css";
import type { PreviewFrame, HostMessage, TabName, Transport } from "../src/protocol";
import type { ViewContext } from "./component";
import { createCommands, listenForShortcuts } from "./controls/commands";
import { showKeyList } from "./controls/key-list";
import { Timeline } from "./controls/timeline";
import { createToolbar } from "./controls/toolbar";
import { html } from "./dom";
import { Layout } from "./layout";
import { Modes } from "./modes";
import { ArithmeticPanels } from "./panels/derivation/arithmetic-panels";
import { createHeading } from "./panels/heading";
import { Messages } from "./panels/messages";
import { PlotsPanel } from "./panels/plots";
import { createTabs } from "./panels/tab-list";
import { Tabs } from "./panels/tabs";
import { PersistedState, type StateStorage } from "./persisted-state";
import { createLiveRegion, describeStep } from "./screen-reader";
import { readPalette, watchPalette } from "./stage/palette";
import { Stage } from "./stage/stage";
import { themeStandalonePage } from "./styles/standalone";
import { aboutRun, ViewStore, type ViewData } from "./view-data";

/** Numbers cannot be read any faster, so during play the panels leave the time to the stage. */
const PANEL_INTERVAL_MS = 125;

/** Fills `root` with the view of one session. Without `storage`, its own choices last as long as the page. */
export function mountView(root: HTMLElement, transport: Transport, storage?: StateStorage): void {
  themeStandalonePage();
  const listeners: ((message: HostMessage) => void)[] = [];
  const live = createLiveRegion();
  const stageArea = html("div", { class: "stage-area" });
  const send: ViewContext["send"] = (message) => transport.send(message);
  const persisted = new PersistedState(storage);
  const stage: Stage = new Stage(stageArea, {
    send,
    onViewChange: () => persisted.set("stage", stage.savedState()),
    onWhy: () => openTab("explain"),
  });
  stage.restore(persisted.raw("stage"));
  const context: ViewContext = {
    send,
    listen: (listener) => listeners.push(listener),
    announce: live.say,
    stage,
    persisted,
    moreFigures: [],
  };

  const store = new ViewStore(readPalette());
  const timeline = new Timeline(context);
  const modes = new Modes(
    context,
    () => layout,
    () => store.current?.scene.inEditor ?? true,
  );
  const commands = createCommands(context, () => store.current, {
    askWhere: () => timeline.askWhere(),
    toggleMode: (mode) => modes.toggle(mode),
    listKeys: () => showKeyList(root, commands),
  });
  modes.addButtons(commands);
  timeline.element.append(modes.buttons);
  const heading = createHeading();
  const toolbar = createToolbar(context, commands);
  const messages = new Messages(context);
  const tabs = new Tabs(persisted, createTabs(context), () => layout.arrange());
  const layout: Layout = new Layout(
    root,
    persisted,
    {
      toolbar: toolbar.element,
      heading: heading.element,
      stage: html("div", { class: "stage-frame" }, messages.notices, stageArea, modes.exit, messages.element),
      timeline: timeline.element,
      arithmetic: new ArithmeticPanels(context),
      plots: new PlotsPanel(context),
      tabs,
    },
    () => stage.isTall,
  );
  const openTab = (name: TabName): void => {
    modes.toggle("all");
    tabs.open(name);
  };
  root.append(live.element);
  listenForShortcuts(root, commands);

  let panelsUpdatedAt = -Infinity;
  const render = (data: ViewData | null): void => {
    if (!data) return;
    for (const component of [toolbar, heading, messages]) component.update(data);
    if (!store.previewed) timeline.update(data);
    if (data.playing && performance.now() - panelsUpdatedAt < PANEL_INTERVAL_MS) return;
    layout.update(data);
    panelsUpdatedAt = performance.now();
  };
  watchPalette((palette) => render(store.setPalette(palette)));

  // It waits for the next frame, and gives way to anything newer that comes first.
  let preview: PreviewFrame | null = null;
  const drawPreview = (): void => {
    const data = preview && store.applyPreview(preview);
    preview = null;
    if (!data) return;
    stage.show(data, true);
    timeline.update(data);
  };
  // The host hears of it once the frame has been painted, as no message is handled in the middle of one.
  const tellWhenDrawn = (): unknown => requestAnimationFrame(() => send({ type: "drawn" }));

  transport.listen((message) => {
    if (message.type === "scene") {
      store.setScene(message.scene);
    } else if (message.type === "snapshot") {
      // Asked for first: if drawing throws, the host must still send the next one.
      tellWhenDrawn();
      preview = null;
      const data = store.setSnapshot(message.snapshot);
      if (!data) return;
      stage.show(data);
      render(data);
      if (["step", "seek"].includes(data.snapshot.cause)) live.say(describeStep(aboutRun(data)));
    } else if (message.type === "preview") {
      tellWhenDrawn();
      preview = message.preview;
      requestAnimationFrame(drawPreview);
    } else if (message.type === "status") {
      const previous = store.current;
      const data = store.setStatus(message.status);
      stage.setStatus(message.status);
      if (data !== previous) render(data);
      if (data && data.playing !== previous?.playing) {
        if (data.playing) live.say("Playing.");
        else live.say(store.previewed ? "Paused." : `Paused. ${describeStep(data)}`);
      }
    } else if (message.type === "showTab") {
      const tab = message.tab === "modes" ? "plots" : message.tab;
      if (message.offered) tabs.offer(tab);
      else if (tab !== "plots" || !layout.showsPlots) openTab(tab);
    } else if (message.type === "textSize") layout.setTextSize(message.size);
    else if (message.type === "present") modes.toggle("present");
    for (const listener of listeners) listener(message);
  });
  send({ type: "ready" });
}
