/** Runs work that a page does in slices to its end, and gives its result. */
export function finish(steps) {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
