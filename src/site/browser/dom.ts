/** Strings become text nodes, so nothing that a visitor pastes is ever read as markup. */
export function element(
  tag: string,
  className: string,
  ...children: Array<Node | string>
): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} #${id}`);
  return found;
}
