/** Sorts problems by the place of their kind in `kinds`, and then by line. */
export function gravestFirst<Problem extends { kind: string; line: number }>(
  problems: Problem[],
  kinds: readonly Problem["kind"][],
): Problem[] {
  const ranks = new Map(kinds.map((kind, rank) => [kind, rank]));
  return problems.toSorted(
    (one, other) => ranks.get(one.kind)! - ranks.get(other.kind)! || one.line - other.line,
  );
}
