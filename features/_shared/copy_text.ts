/** A copy of a text, because a slice keeps all that it was cut from alive. `structuredClone` gives the slice back. */
export function copyText(text: string): string {
  return JSON.parse(JSON.stringify(text));
}
