declare module "css-tree/tokenizer" {
  type TokenName =
    | "Function"
    | "Comment"
    | "CDO"
    | "CDC"
    | "Comma"
    | "Semicolon"
    | `${"Left" | "Right"}${"Parenthesis" | "SquareBracket" | "CurlyBracket"}`;
  export const tokenTypes: Record<TokenName, number>;
  export function tokenize(
    css: string,
    onToken: (type: number, start: number, end: number) => void,
  ): void;
}

declare module "css-tree/utils" {
  export const ident: { decode(escaped: string): string };
}
