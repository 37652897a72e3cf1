import { type Label, nameFor } from "../../llms-txt/plan.ts";
import { button, code, element } from "../dom.ts";
import type { Draft } from "../draft.ts";
import { common } from "../messages.ts";
import { type Field, field } from "./field.ts";
import { say } from "./messages.ts";
import { removeLinks } from "./removal.ts";
import type { LlmsState } from "./state.ts";

/** A section can hold 50,000 links, so rows come this many at a time. */
const ROWS = 20;

type Row = { link: string; node: HTMLElement; name: Field; note: Field; remove: HTMLElement };

/** One section's links, to search, label and prune. Nothing is drawn until it is unfolded. */
export class LinkList {
  readonly node = element("details", "links") as HTMLDetailsElement;
  readonly #draft: Draft<LlmsState>;
  readonly #key: string;
  readonly #summary = element("summary", "");
  readonly #list = element("ul", "");
  readonly #filter = field("filter", say.filter, () => this.#draw());
  readonly #removeFound = button("remove-found", "", () => removeLinks(this.#draft, this.#found));
  readonly #keepFound = button("keep-found", "", () => this.#removeOthers());
  readonly #more = button("more", "", () => this.#showMore());
  #links: string[] = [];
  #found: string[] = [];
  #rows: Row[] = [];
  #shown = ROWS;

  constructor(draft: Draft<LlmsState>, key: string) {
    this.#draft = draft;
    this.#key = key;
    const actions = element("div", "actions", this.#removeFound, this.#keepFound);
    this.node.append(this.#summary, this.#filter.node, actions, this.#list, this.#more);
    this.node.addEventListener("toggle", () => this.#draw());
  }

  refresh(): void {
    const links = this.#draft.state.pages[this.#key]!;
    if (links === this.#links) return this.#showLabels();
    this.#links = links;
    this.#summary.textContent = say.links(links.length);
    this.#draw();
  }

  #showLabels(): void {
    for (const { link, name, note } of this.#rows) {
      const label = this.#draft.state.labels[link];
      name.set(label?.name ?? nameFor(link));
      note.set(label?.note ?? "");
    }
  }

  #draw(): void {
    if (!this.node.open) return;
    const wanted = this.#filter.input.value.trim().toLowerCase();
    const spellings = [wanted, encodeURI(wanted.toWellFormed()).toLowerCase()];
    const isFound = (link: string): boolean =>
      spellings.some((text) => link.toLowerCase().includes(text));
    this.#found = wanted ? this.#links.filter(isFound) : this.#links;

    const focused = this.#rows.findIndex(({ remove }) => remove === document.activeElement);
    this.#rows = this.#found.slice(0, this.#shown).map((link) => this.#rowFor(link));
    this.#showLabels();
    this.#list.replaceChildren(...this.#rows.map(({ node }) => node));
    if (focused !== -1) (this.#rows[focused] ?? this.#rows.at(-1))?.remove.focus();

    const count = this.#found.length;
    this.#removeFound.textContent = say.removeLinks(count);
    this.#keepFound.textContent = say.keepOnly(count);
    this.#removeFound.parentElement!.hidden = count === 0 || count === this.#links.length;
    this.#more.textContent = common.showMore(count - this.#rows.length);
    this.#more.hidden = count === this.#rows.length;
  }

  #showMore(): void {
    const next = this.#rows.length;
    this.#shown += ROWS;
    this.#draw();
    this.#rows[next]?.name.input.focus();
  }

  #removeOthers(): void {
    removeLinks(this.#draft, [...new Set(this.#links).difference(new Set(this.#found))]);
  }

  #rowFor(link: string): Row {
    const draft = this.#draft;
    const fieldFor = (part: keyof Label): Field =>
      field(`link-${part}`, say.link[part], (value) => {
        const { labels } = draft.state;
        draft.edit({ labels: { ...labels, [link]: { ...labels[link], [part]: value } } });
      });
    const [name, note] = [fieldFor("name"), fieldFor("note")];
    const remove = button("remove-link", say.remove, () => removeLinks(draft, [link]));
    remove.ariaLabel = `${say.remove}: ${link}`;
    const node = element("li", "link", code(link), name.node, note.node, remove);
    return { link, node, name, note, remove };
  }
}
