const SHOWN_ISSUES = 5;
const ISSUE_MAX_CHARS = 300;

type Issue = { path: PropertyKey[]; message: string };

/** One sentence that names each field at fault. `whole` names the value itself. */
export function describeIssues(issues: Issue[], whole = "request"): string {
  const described = issues.slice(0, SHOWN_ISSUES).map(({ path, message }) => {
    const field = path
      .map((part) => (typeof part === "number" ? `[${part}]` : String(part)))
      .join("");
    return `${field || whole}: ${message}`.slice(0, ISSUE_MAX_CHARS);
  });
  return `${described.join("; ")}.`;
}
