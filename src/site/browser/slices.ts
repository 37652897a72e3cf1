/** About half a frame. */
const SLICE_MS = 8;
/** After slow work, the next waits for a pause in the typing. */
const PAUSE_MS = 150;

/**
 * Gives a function that starts `work` anew. Work that takes long gives way to the visitor at a
 * `yield`, and `target` is marked as busy until it is done.
 */
export function inSlices(target: HTMLElement, work: () => Iterator<void>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let spentMs = 0;

  const advance = (steps: Iterator<void>): void => {
    const start = performance.now();
    let isDone = false;
    while (!isDone && performance.now() - start < SLICE_MS) isDone = steps.next().done === true;
    spentMs += performance.now() - start;
    if (isDone) target.ariaBusy = "false";
    else timer = setTimeout(() => advance(steps));
  };
  const begin = (): void => {
    spentMs = 0;
    advance(work());
  };

  return () => {
    clearTimeout(timer);
    target.ariaBusy = "true";
    if (spentMs < SLICE_MS) begin();
    else timer = setTimeout(begin, PAUSE_MS);
  };
}
