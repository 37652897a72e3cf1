import { element, setValue } from "../dom.ts";

export type Field = { node: HTMLElement; input: HTMLInputElement; set: (value: string) => void };

/** One line of text, with its label. */
export function field(className: string, label: string, onType: (value: string) => void): Field {
  const input = element("input", className) as HTMLInputElement;
  // Spell checkers can send what is typed to a server.
  Object.assign(input, { type: "text", spellcheck: false, autocomplete: "off" });
  input.addEventListener("input", () => onType(input.value));
  return {
    node: element("label", "field", label, input),
    input,
    set: (value) => setValue(input, value),
  };
}
