// A Markdown file as its parser reads it, given line by line, since llms.txt has one link a line.

import MarkdownIt, { type Token } from "markdown-it";

/** Stands for a link in a line's text. */
export const LINK = "\ufffc";

export type WrittenLink = { name: string; address: string };

/**
 * `item` is the first line of a list item and `note` a further, indented one. `unclosed` opens a
 * block that hides the rest of the file, and `unread` is a line that the parser gave up on.
 */
export type Role = "heading" | "item" | "note" | "quote" | "text" | "code" | "unclosed" | "unread";

export type Line = {
  number: number;
  source: string;
  role: Role;
  /** What makes it a heading or an item, such as `##`, `=` or `-`. */
  marker: string;
  /** What is shown, with `LINK` for each of `links`, and without code and escaped brackets. */
  text: string;
  links: WrittenLink[];
  /** The addresses of pictures and of HTML elements. */
  embedded: string[];
};

type Inline = Pick<Line, "text" | "links" | "embedded">;
/** `start` and `end` are indexes of the file's lines. */
type Block = { role: Role; marker: string; content: string; start: number; end: number };

// The programs that read an llms.txt know only links that have their address in place.
const markdown = new MarkdownIt("commonmark").disable("reference");
// Nothing is rendered, and the checker judges each address as it was written.
markdown.normalizeLink = (address) => address;
markdown.validateLink = () => true;

const COMMENT = /<!--[^]*?(?:-->|$)/g;
const HTML_ADDRESS = /\s(?:href|src)=["']?([^\s"'>]*)/gi;

const lineBreaksIn = (text: string): string => text.replace(/[^\n]/g, "");

function shownText({ type, content, markup }: Token): string {
  if (type === "text") return content.replaceAll(LINK, " ");
  if (type === "text_special") return content.replace(/[[\]()\ufffc]/, "\\");
  return type === "code_inline" ? "`" : markup;
}

/** The lines of one block's text. */
function inlineLines(content: string): Inline[] {
  const tokens: Token[] = [];
  markdown.inline.parse(content, markdown, {}, tokens);
  const lines: Inline[] = [{ text: "", links: [], embedded: [] }];
  let openLink: WrittenLink | undefined;
  for (const token of tokens) {
    const line = lines.at(-1)!;
    const { type } = token;
    if (token.markup === "autolink") line.text += " ";
    else if (type === "link_open") {
      openLink = { name: "", address: String(token.attrGet("href")) };
      line.links.push(openLink);
      line.text += LINK;
    } else if (type === "link_close") openLink = undefined;
    else if (openLink) openLink.name += token.content;
    else line.text += shownText(token);

    if (type === "image") line.embedded.push(String(token.attrGet("src")));
    if (type === "html_inline" && !token.content.startsWith("<!--"))
      for (const [, address] of token.content.matchAll(HTML_ADDRESS)) line.embedded.push(address!);
    const breaks = type.endsWith("break") ? 1 : lineBreaksIn(token.content).length;
    for (let added = 0; added < breaks; added++) lines.push({ text: "", links: [], embedded: [] });
  }
  return lines;
}

/** `parents` are the open tokens around it, and `isFirst` tells that it opens their content. */
function roleOfText(parents: Token[], isFirst: boolean): Pick<Block, "role" | "marker"> {
  const leaf = parents.at(-1)!;
  if (leaf.type === "heading_open") return { role: "heading", marker: leaf.markup };
  const container = parents.at(-2);
  if (container?.type === "list_item_open")
    return { role: isFirst ? "item" : "note", marker: container.markup };
  return { role: container ? "quote" : "text", marker: "" };
}

function* blocksOf(file: string): Generator<Block> {
  const tokens: Token[] = [];
  markdown.block.parse(file, markdown, {}, tokens);
  const parents: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 1) parents.push(token);
    if (token.nesting === -1) parents.pop();
    if (token.nesting !== 0) continue;

    const { type, content } = token;
    const [start, end] = token.map!;
    const block: Block = { role: "text", marker: "", content, start, end };
    if (type === "inline") {
      const isFirst = tokens[index - 2] === parents.at(-2);
      yield { ...block, ...roleOfText(parents, isFirst) };
    } else if (type === "fence") {
      const isClosed = lineBreaksIn(content).length === end - start - 2;
      // The line break stands for the line that opens the block.
      yield { ...block, role: isClosed ? "code" : "unclosed", content: `\n${content}` };
    } else if (content.lastIndexOf("<!--") > content.lastIndexOf("-->")) {
      yield { ...block, role: "unclosed" };
    } else {
      // HTML and indented code, where a link is no link to a reader, but was meant as one.
      yield { ...block, content: content.replace(COMMENT, lineBreaksIn) };
    }
  }
}

function roleOfLine({ role }: Block, offset: number, source: string): Role {
  if (offset === 0) return role;
  // Markdown adds a line that is not indented to the item above it, which its author did not mean.
  if (role === "item" || role === "note") return /^\s/.test(source) ? "note" : "text";
  return role === "unclosed" || role === "heading" ? "text" : role;
}

/** Every line that shows something, in order. */
export function* markdownLines(file: string): Generator<Line> {
  // With a last line break, the last line of a code block counts like the others.
  const sources = `${file.replace(/^\ufeff/, "")}\n`.split(/\r\n?|\n/);
  let next = 0;

  function* unreadUpTo(end: number): Generator<Line> {
    for (; next < end; next++) {
      const source = sources[next]!;
      if (!/\p{L}/u.test(source)) continue;
      yield { number: next + 1, source, role: "unread", marker: "", ...inlineLines(source)[0]! };
    }
  }

  for (const block of blocksOf(sources.join("\n"))) {
    yield* unreadUpTo(block.start);
    for (const [offset, inline] of inlineLines(block.content).entries()) {
      const index = block.start + offset;
      const source = sources[index] ?? "";
      const role = roleOfLine(block, offset, source);
      const isEmpty = inline.text.trim() === "" && inline.embedded.length === 0;
      if (isEmpty && (role === "text" || role === "code")) continue;
      yield { number: index + 1, source, role, marker: block.marker, ...inline };
    }
    next = block.end;
  }
  yield* unreadUpTo(sources.length);
}
