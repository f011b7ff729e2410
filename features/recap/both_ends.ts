/** The start and the end of a long text: a question often follows a pasted log. */
export function bothEnds(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = Math.floor(length * 0.7);
  return `${text.slice(0, head)}\n…\n${text.slice(head - length + 3)}`.toWellFormed();
}
