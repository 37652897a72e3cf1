// A selector can ask about things that markup does not tell: the pointer, and classes that scripts
// set. Each such part is replaced by one that always or never matches, for two states of the page:
// as it has loaded, and once a visitor has opened what can be opened.

import {
  type AttributeSelector,
  type Selector as Token,
  SelectorType,
  isTraversal,
  parse,
} from "css-what";

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** The pseudo-classes that css-select answers as a browser does. */
const STRUCTURAL =
  words(`root empty host lang link any-link checked disabled enabled required optional
  read-only read-write first-child last-child only-child first-of-type last-of-type only-of-type
  nth-child nth-last-child nth-of-type nth-last-of-type`);
/** Those that hold for no element of a page that has just loaded. */
const NOT_YET = words(`hover active focus focus-visible focus-within target visited valid invalid
  user-valid user-invalid in-range out-of-range indeterminate default placeholder-shown autofill modal
  popover-open fullscreen dir state host-context scope`);
/** A visitor brings these about. The second set counts on the hidden element too, and not only near it. */
const VISITOR_STATES = words("hover active focus focus-visible focus-within checked target open");
const OWN_VISITOR_STATES = words("checked target open");

/** Classes and attributes that scripts take away as soon as they run, and that font loaders and AMP add. */
const BEFORE_SCRIPTS = /cloak|no-?js|wf-loading/i;
const AFTER_SCRIPTS = /^(?:wf-active|fonts?-loaded|i-amphtml-(?:element|built))$/;
/** How the names end that a script sets when a visitor opens something, or when its own work is done. */
const OPENED_NAME =
  /(?:open(?:ed)?|expanded|loaded|ready|init(?:ialized)?|hydrated|animated|revealed|in-?view|^js)(?: true| 1)?$/i;
/** These may also tell one notice from another, so they count only in a rule that asks for them. */
const OTHER_STATE_NAME =
  /(?:(?<!in)(?:active|visible)|show(?:n|ing)?|selected|checked|current|focus(?:ed)?|hover(?:ed)?|toggled|expand|animate|(?:^|[-_ ])(?:in|on))(?: true| 1)?$|^aria-hidden false$/i;
/** A build tool's name for a class, such as `_1xtzH`, which does not tell what it means. */
const GENERATED_NAME = /^(?=.{0,40}[A-Z])(?=.{0,40}\d)[\w-]{5,40}$/;
const CLOSED_ATTRIBUTE = /^(?:aria-expanded false|data-state (?:closed|inactive))$/;

const ALWAYS: Token = { type: SelectorType.Universal, namespace: null };
export const NEVER: Token = { type: SelectorType.Pseudo, name: "not", data: [[ALWAYS]] };

/** Where a token stands, and in which state of the page it is judged. */
type Context = {
  isOpened: boolean;
  /** Whether it is about the styled element itself. */
  isSubject: boolean;
  isNegated: boolean;
  isInHas: boolean;
};

const nameOf = ({ name, value }: AttributeSelector): string =>
  name === "class" ? value : `${name} ${value}`.trim();

/** Whether a class that no element has may still count as there. */
export function mayBeSetByScript(name: string): boolean {
  return [OPENED_NAME, OTHER_STATE_NAME, AFTER_SCRIPTS, GENERATED_NAME].some((each) =>
    each.test(name),
  );
}

/** A generated class is taken for a state where it is added to another class. */
function isState(token: Token, before: Token | undefined): boolean {
  if (token.type !== SelectorType.Attribute || token.name === "id") return false;
  const name = nameOf(token);
  if (OPENED_NAME.test(name) || OTHER_STATE_NAME.test(name)) return true;
  return before?.type === SelectorType.Attribute && GENERATED_NAME.test(name);
}

function settleAttribute(token: AttributeSelector, context: Context, isItsState: boolean): Token {
  const name = nameOf(token);
  if (BEFORE_SCRIPTS.test(name)) return NEVER;
  if (AFTER_SCRIPTS.test(name)) return ALWAYS;
  if (!context.isOpened) return token;
  if (CLOSED_ATTRIBUTE.test(name)) return NEVER;
  const isSetByThen = context.isNegated ? OPENED_NAME.test(name) : isItsState;
  return isSetByThen ? ALWAYS : token;
}

/** In `:has(a b)`, css-select lets the element itself be the `a`. It does not in `:has(> a b, > * a b)`. */
function belowAnchor(tokens: Token[]): Token[][] {
  if (tokens.findIndex(isTraversal) <= 0) return [tokens];
  const child: Token = { type: SelectorType.Child };
  return [
    [child, ...tokens],
    [child, ALWAYS, { type: SelectorType.Descendant }, ...tokens],
  ];
}

/** Throws for a pseudo-class that a browser does not know, which voids the whole rule. */
function settlePseudoClass(token: Token & { type: SelectorType.Pseudo }, context: Context): Token {
  const { name, data } = token;
  if (name === "has" && context.isInHas) throw new SyntaxError(":has() does not nest");
  if (Array.isArray(data) && /^(?:is|where|not|has)$/.test(name)) {
    const inner = {
      isOpened: context.isOpened,
      isSubject: context.isSubject && name !== "has",
      isNegated: context.isNegated !== (name === "not"),
      isInHas: context.isInHas || name === "has",
    };
    const list = name === "has" ? data.flatMap(belowAnchor) : data;
    return { ...token, data: list.map((tokens) => settle(tokens, inner)) };
  }
  const states = context.isSubject ? OWN_VISITOR_STATES : VISITOR_STATES;
  if (name === "defined" || (context.isOpened && states.has(name))) return ALWAYS;
  if (name === "open") return parse("[open]")[0]![0]!;
  if (STRUCTURAL.has(name)) return Array.isArray(data) ? NEVER : token;
  if (NOT_YET.has(name) || name.startsWith("-webkit-")) return NEVER;
  throw new SyntaxError(`Unknown pseudo-class :${name}`);
}

function settle(tokens: Token[], context: Context): Token[] {
  const subjectStart = tokens.findLastIndex(isTraversal) + 1;
  const states = tokens.map((token, at) => isState(token, tokens[at - 1]));
  const lastName = tokens.findLastIndex(
    ({ type }, at) => type === SelectorType.Attribute && !states[at],
  );
  return tokens.map((token, at) => {
    const isLast = at >= subjectStart;
    const here = { ...context, isSubject: context.isSubject && isLast };
    // A state is assumed only beside another class or id. If `.open` alone were, it would match every element.
    const hasOwner = lastName >= (isLast ? subjectStart : 0);
    if (token.type === SelectorType.Attribute)
      return settleAttribute(token, here, states[at]! && hasOwner);
    if (token.type === SelectorType.Pseudo) return settlePseudoClass(token, here);
    return token.type === SelectorType.PseudoElement ? NEVER : token;
  });
}

export function inState(tokens: Token[], state: "loaded" | "opened"): Token[] {
  return settle(tokens, {
    isOpened: state === "opened",
    isSubject: true,
    isNegated: false,
    isInHas: false,
  });
}
