import { type Section, filledSections } from "../../llms-txt/plan.ts";
import { button, byId, element } from "../dom.ts";
import type { Draft } from "../draft.ts";
import { type Field, field } from "./field.ts";
import { LinkList } from "./link-list.ts";
import { say } from "./messages.ts";
import { removeLinks } from "./removal.ts";
import type { LlmsState } from "./state.ts";

type Card = {
  node: HTMLElement;
  refresh: (section: Section, place: number, count: number) => void;
};

/** A card for each section. Cards are kept and updated, so that typing keeps its place. */
export class SectionList {
  readonly #draft: Draft<LlmsState>;
  readonly #list = byId("sections", HTMLElement);
  readonly #cards = new Map<string, Card>();

  constructor(draft: Draft<LlmsState>) {
    this.#draft = draft;
  }

  refresh(): void {
    const sections = filledSections(this.#draft.state);
    const nodes = sections.map((section, place) => {
      const card = this.#cards.get(section.key) ?? this.#cardFor(section.key);
      this.#cards.set(section.key, card);
      card.refresh(section, place, sections.length);
      return card.node;
    });
    const { children } = this.#list;
    if (nodes.length === children.length && nodes.every((node, at) => node === children[at]))
      return;
    const focused = document.activeElement;
    this.#list.replaceChildren(...nodes);
    if (focused instanceof HTMLElement && this.#list.contains(focused)) focused.focus();
  }

  #change(key: string, change: Partial<Section>): void {
    const sections = this.#draft.state.sections.map((section) =>
      section.key === key ? { ...section, ...change } : section,
    );
    this.#draft.edit({ sections });
  }

  #move(key: string, step: number): void {
    const { sections } = this.#draft.state;
    const shown = filledSections(this.#draft.state);
    const place = shown.findIndex((section) => section.key === key);
    const [one, other] = [shown[place]!, shown[place + step]];
    if (!other) return;
    const swapped = sections.with(sections.indexOf(one), other).with(sections.indexOf(other), one);
    this.#draft.edit({ sections: swapped });
  }

  #cardFor(key: string): Card {
    const draft = this.#draft;
    const fieldFor = (part: "name" | "description"): Field =>
      field(part, say.section[part], (value) => this.#change(key, { [part]: value }));
    const [name, description] = [fieldFor("name"), fieldFor("description")];
    const up = button("up", say.up, () => this.#move(key, -1));
    const down = button("down", say.down, () => this.#move(key, 1));
    const remove = button("remove", say.remove, () => removeLinks(draft, draft.state.pages[key]!));
    const links = new LinkList(draft, key);
    const node = element(
      "li",
      "card section",
      name.node,
      description.node,
      element("div", "actions", up, down, remove),
      links.node,
    );
    return {
      node,
      refresh(section, place, count) {
        name.set(section.name);
        description.set(section.description);
        up.ariaDisabled = String(place === 0);
        down.ariaDisabled = String(place === count - 1);
        for (const action of [up, down, remove])
          action.ariaLabel = `${action.textContent}: ${section.name}`;
        links.refresh();
      },
    };
  }
}
