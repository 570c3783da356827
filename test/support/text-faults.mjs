/**
 * Reads every text that a page shows. Resolves to those, to a sentence for each that is cut off or lies on another, and to the
 * size of the smallest in the window's pixels. Only a list that is made to scroll may have text across its edge.
 */
export function readTexts(frame, ignored = ".spoken") {
  return frame.evaluate((ignored) => {
    const SCROLLS = ".table-scroller, .table-window, .tab-panel, .derivation-body:has(.equations)";
    const cut = (a, b) => ({
      left: Math.max(a.left, b.left),
      right: Math.min(a.right, b.right),
      top: Math.max(a.top, b.top),
      bottom: Math.min(a.bottom, b.bottom),
    });
    const isOver = (box, least) => box.right - box.left > least && box.bottom - box.top > least;
    const lost = (whole, part) =>
      Math.max(...Object.keys(part).map((side) => Math.abs(whole[side] - part[side])));
    const windowOf = (element) => {
      if (!element.ownerSVGElement) return element.getBoundingClientRect();
      // An inner svg's client rectangle is that of what it holds.
      const { x, y, width, height } = element.viewBox.baseVal;
      const [from, to] = [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map((point) =>
        point.matrixTransform(element.getScreenCTM()),
      );
      return { left: from.x, top: from.y, right: to.x, bottom: to.y };
    };

    const [shown, faults] = [[], []];
    let smallest = { size: Infinity, text: "" };
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode());) {
      const [text, parent] = [node.data.trim(), node.parentElement];
      if (
        !text ||
        parent.closest(ignored) ||
        !parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })
      )
        continue;
      const size = parseFloat(getComputedStyle(parent).fontSize) * parent.currentCSSZoom;
      const range = document.createRange();
      range.selectNodeContents(node);
      for (const { left, right, top, bottom } of range.getClientRects()) {
        // From the tops of the letters to their tails, without the line's air.
        const middle = (top + bottom) / 2;
        const whole = { left, right, top: middle - 0.4 * size, bottom: middle + 0.46 * size };
        let [box, cutter] = [whole, null];
        for (let around = parent; around; around = around.parentElement) {
          if (getComputedStyle(around).overflow === "visible" && around !== document.documentElement)
            continue;
          const part = cut(box, windowOf(around));
          const sideways = Math.max(part.left - box.left, box.right - part.right) > 1;
          const scrolls = around.matches(SCROLLS) || (around.matches(".plots-charts") && !isOver(part, 1));
          if (isOver(box, 1) && lost(box, part) > 1 && (sideways || !scrolls)) cutter ??= around;
          box = part;
        }
        if (cutter) faults.push(`"${text}" is cut off by ${cutter.localName}.${cutter.classList[0] ?? ""}`);
        if (!isOver(box, 1)) continue;
        for (const other of shown)
          if (other.node !== node && isOver(cut(box, other.box), 1))
            faults.push(`"${text}" lies on "${other.text}"`);
        shown.push({ node, text, box });
        if (size < smallest.size) smallest = { size, text };
      }
    }
    return { faults, smallest, count: shown.length, texts: shown.map(({ text }) => text) };
  }, ignored);
}

/** The stage's share of the page, and how much of the stage's width or height the scene and its ghosts span. */
export function measureStage(frame) {
  return frame.evaluate(() => {
    const stage = document.querySelector(".stage-root").getBoundingClientRect();
    const parts = "[data-particle], [data-body], [data-constraint], [data-ghost], [data-role=previous]";
    const boxes = [...document.querySelectorAll(parts)]
      .map((element) => element.getBoundingClientRect())
      .filter(({ width, height }) => width + height > 0);
    const span = (from, to) =>
      Math.max(...boxes.map((box) => box[to])) - Math.min(...boxes.map((box) => box[from]));
    return {
      share: (stage.width * stage.height) / (innerWidth * innerHeight),
      fill:
        boxes.length > 0
          ? Math.max(span("left", "right") / stage.width, span("top", "bottom") / stage.height)
          : null,
    };
  });
}
