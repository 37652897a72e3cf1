/** What is drawn inside a node: an open shadow root instead of its children, and a slot's content. */
export function drawnChildren(node: Element): Iterable<Node> {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (node.shadowRoot ?? node).childNodes;
}
