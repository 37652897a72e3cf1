// Groups css-tree's tokens into rules, as CSS Syntax Level 3 prescribes. css-tree's own parser misses
// nested rules that do not start with `&`, and builds a tree many times the size of the sheet.

// A project that installs the package needs these types too, and only a reference brings them along.
// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./css-tree.d.ts" />
import { tokenTypes as Token, tokenize } from "css-tree/tokenizer";
import { KIB } from "../../policy/limits.ts";
import { appliesOnDesktop } from "./conditions.ts";
import { type Declaration, parseDeclaration } from "./declarations.ts";

/** A rule with the properties that we read. Its selectors stand alone, even if it was nested. */
export type SheetRule = {
  selectors: string;
  layer: string;
  declarations: Declaration[];
  /** Whether it depends on the size of a container, which only a browser knows. */
  isUncertain: boolean;
};

export type SheetHandler = {
  addRule(rule: SheetRule): void;
  /** Called where a cascade layer is named, which decides the layers' order. */
  addLayer(name: string): void;
};

/** What holds inside a pair of braces. Outside any style rule, `selectors` is undefined. */
type Scope = { selectors: string | undefined; layer: string; isUncertain: boolean };

/** Nesting multiplies the length of selectors. A rule with longer ones, or deeper than this, is skipped. */
const SELECTORS_MAX_CHARS = 32 * KIB;
const MAX_DEPTH = 32;
const MAX_OPEN_BRACKETS = 100_000;
const LAYER_MAX_CHARS = 1000;
/** A longer rule is handed on in parts. */
const MAX_DECLARATIONS = 1000;

const CLOSERS = new Map([
  [Token.Function, Token.RightParenthesis],
  [Token.LeftParenthesis, Token.RightParenthesis],
  [Token.LeftSquareBracket, Token.RightSquareBracket],
  [Token.LeftCurlyBracket, Token.RightCurlyBracket],
]);
const LAYER = /^@layer\b/i;
const SCOPE_ROOT = /^@scope\s{0,9}\(([^()]+)\)$/i;

/** Writes a nested rule's selectors out. One without `&` starts with it. */
function nest(selectors: string, outer: string): string | undefined {
  const parent = `:is(${outer})`;
  const list = [{ text: "", hasParent: false }];
  let depth = 0;
  let length = 0;
  tokenize(selectors, (type, start, end) => {
    const token = selectors.slice(start, end);
    const selector = list.at(-1)!;
    if (CLOSERS.has(type)) depth++;
    if (token === ")" || token === "]") depth--;
    if (type === Token.Comma && depth === 0) list.push({ text: "", hasParent: false });
    else selector.text += token === "&" ? parent : token;
    selector.hasParent ||= token === "&";
    length += token === "&" || type === Token.Comma ? parent.length : token.length;
  });
  if (length + parent.length > SELECTORS_MAX_CHARS) return undefined;
  return list.map(({ text, hasParent }) => (hasParent ? text : `${parent} ${text}`)).join();
}

class SheetReader {
  readonly #css: string;
  readonly #handler: SheetHandler;
  readonly #scopes: Scope[];
  /** The tokens that will close the open brackets, or a block that is skipped. */
  readonly #closers: number[] = [];
  #isSkipping = false;
  #declarations: Declaration[] = [];
  /** The open statement: its text before its latest comment, and where the rest starts. */
  #text = "";
  #start = 0;

  constructor(css: string, handler: SheetHandler, selectors?: string) {
    this.#css = css;
    this.#handler = handler;
    this.#scopes = [{ selectors, layer: "", isUncertain: false }];
  }

  get #scope(): Scope {
    return this.#scopes.at(-1)!;
  }

  read(): void {
    tokenize(this.#css, (type, start, end) => {
      if (type === Token.Comment || type === Token.CDO || type === Token.CDC)
        this.#omit(start, end);
      else if (this.#closers.length > 0) this.#readInBrackets(type, end);
      else this.#readToken(type, start, end);
    });
    // The end of a sheet closes what was left open.
    if (!this.#isSkipping) this.#endStatement(this.#take(this.#css.length, this.#css.length));
    this.#flush();
  }

  #readToken(type: number, start: number, end: number): void {
    if (type === Token.LeftCurlyBracket) {
      this.#openBlock(this.#take(start, end));
    } else if (type === Token.RightCurlyBracket && this.#scopes.length > 1) {
      this.#endStatement(this.#take(start, end));
      this.#flush();
      this.#scopes.pop();
    } else if (type === Token.Semicolon) {
      const statement = this.#take(start, end);
      // Between rules, a semicolon is part of the next selector, and makes it invalid.
      if (this.#scope.selectors === undefined && !statement.startsWith("@")) this.#text = ";";
      else this.#endStatement(statement);
    } else if (CLOSERS.has(type)) {
      this.#closers.push(CLOSERS.get(type)!);
    }
  }

  #readInBrackets(type: number, end: number): void {
    const closers = this.#closers;
    if (type === closers.at(-1)) closers.pop();
    else if (CLOSERS.has(type) && closers.length < MAX_OPEN_BRACKETS)
      closers.push(CLOSERS.get(type)!);
    if (!this.#isSkipping) return;
    this.#start = end;
    this.#isSkipping = closers.length > 0;
  }

  #omit(start: number, end: number): void {
    if (!this.#isSkipping && this.#text.length <= SELECTORS_MAX_CHARS)
      this.#text += this.#css.slice(this.#start, start);
    this.#start = end;
  }

  /** Gives the open statement, which ends at `end`. The next starts at `next`. */
  #take(end: number, next: number): string {
    const statement = this.#text + this.#css.slice(this.#start, end);
    this.#text = "";
    this.#start = next;
    return statement.trim();
  }

  #endStatement(statement: string): void {
    if (LAYER.test(statement)) {
      const names = statement.slice("@layer".length, LAYER_MAX_CHARS).split(",");
      for (const name of names) this.#layerNamed(name);
    }
    const declaration = this.#scope.selectors !== undefined && parseDeclaration(statement);
    if (declaration && this.#declarations.push(declaration) === MAX_DECLARATIONS) this.#flush();
  }

  #openBlock(prelude: string): void {
    this.#flush();
    const isTooLarge = prelude.length > SELECTORS_MAX_CHARS || this.#scopes.length > MAX_DEPTH;
    const scope = isTooLarge ? undefined : this.#scopeAfter(prelude);
    if (scope) this.#scopes.push(scope);
    else this.#closers.push(Token.RightCurlyBracket);
    this.#isSkipping = !scope;
  }

  /** Undefined for a block that does not apply. */
  #scopeAfter(prelude: string): Scope | undefined {
    const { selectors: outer } = this.#scope;
    if (!prelude.startsWith("@")) {
      const selectors = outer === undefined ? prelude : nest(prelude, outer);
      return selectors === undefined ? undefined : { ...this.#scope, selectors };
    }
    if (LAYER.test(prelude))
      return { ...this.#scope, layer: this.#layerNamed(prelude.slice("@layer".length)) };
    if (/^@container\b/i.test(prelude)) return { ...this.#scope, isUncertain: true };
    const root = SCOPE_ROOT.exec(prelude)?.[1];
    if (root) return this.#scopeAfter(`:where(${root})`);
    return appliesOnDesktop(prelude) ? this.#scope : undefined;
  }

  /** A layer without a name is known by its place. */
  #layerNamed(written: string): string {
    const name = `${this.#scope.layer}.${written.trim() || this.#start}`.slice(0, LAYER_MAX_CHARS);
    this.#handler.addLayer(name);
    return name;
  }

  #flush(): void {
    if (this.#declarations.length === 0) return;
    const { selectors = "", layer, isUncertain } = this.#scope;
    this.#handler.addRule({ selectors, layer, isUncertain, declarations: this.#declarations });
    this.#declarations = [];
  }
}

/** Hands on the rules of a sheet that apply on a desktop's screen, in their order. */
export function readSheet(css: string, handler: SheetHandler): void {
  new SheetReader(css, handler).read();
}

/** The declarations of a `style` attribute. */
export function readInlineStyle(style: string): Declaration[] {
  const all: Declaration[] = [];
  const own = "*";
  const addRule = ({ selectors, declarations }: SheetRule): void => {
    if (selectors === own && all.length < MAX_DECLARATIONS) all.push(...declarations);
  };
  new SheetReader(style, { addRule, addLayer() {} }, own).read();
  return all;
}
