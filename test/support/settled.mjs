/** Resolves once a frame has not changed for a moment, or has kept changing for a few seconds. */
export function settled(frame, quietMs = 400) {
  return frame.evaluate(
    (quietMs) =>
      new Promise((resolve) => {
        let timer = setTimeout(finish, quietMs);
        const observer = new MutationObserver(() => {
          clearTimeout(timer);
          timer = setTimeout(finish, quietMs);
        });
        function finish() {
          observer.disconnect();
          requestAnimationFrame(() => resolve());
        }
        observer.observe(document.body, {
          subtree: true,
          childList: true,
          attributes: true,
          characterData: true,
        });
        setTimeout(finish, 4000);
      }),
    quietMs,
  );
}
