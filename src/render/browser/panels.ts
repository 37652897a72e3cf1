// Closed panels that only a style sheet gives away: a rule shows them in another state.

const STATE =
  /:(?:checked|target|hover)\b|\.(?:is-)?(?:open|opened|active|expanded|selected|show|shown|visible|current|present)(?![\w-])|\[(?:open|aria-(?:expanded|selected)="true"|data-state="(?:open|active)")\]/g;

function shows({ display, visibility, opacity, maxHeight }: CSSStyleDeclaration): boolean {
  const isDisplayed = display !== "" && display !== "none";
  return isDisplayed || visibility === "visible" || opacity === "1" || /^[1-9n]/.test(maxHeight);
}

function* styleRules(parent: CSSStyleSheet | CSSGroupingRule): Generator<CSSStyleRule> {
  for (const rule of parent.cssRules) {
    if (rule instanceof CSSStyleRule) yield rule;
    else if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) continue;
    else if (rule instanceof CSSGroupingRule) yield* styleRules(rule);
  }
}

/** Without its state, a selector must still name something: `div.open` would leave every div. */
function closedSelectors(sheet: CSSStyleSheet): string[] {
  try {
    return styleRules(sheet)
      .filter(({ style }) => shows(style))
      .flatMap(({ selectorText }) => selectorText.split(", "))
      .filter((selector) => selector.search(STATE) !== -1)
      .map((selector) => selector.replace(STATE, ""))
      .filter((selector) => /[.#[]/.test(selector) && CSS.supports(`selector(${selector})`))
      .toArray();
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/** The elements of a document or shadow root that some state of the page would show. */
export function panelsIn(root: Document | ShadowRoot): Element[] {
  const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(closedSelectors);
  return selectors.length > 0 ? [...root.querySelectorAll(selectors.join())] : [];
}
