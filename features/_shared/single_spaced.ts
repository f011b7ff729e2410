/** A text with each run of white space as one space. */
export function singleSpaced(text: string): string {
  // Passing over a lone space makes this several times quicker on prose.
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}
