/** In lowercase. Scripts without spaces give one word for each character. */
export const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\u3040-\u9fff]|[^\s\p{P}\p{S}\u3040-\u9fff]+/gu) ?? [];
