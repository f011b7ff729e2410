const DATA_URL = /^data:[\w/+.-]{1,64};base64,/;

/** What stands before the base64 of a data URL. A payload has the URL where its context has the base64 alone. */
export function dataUrlPrefix(text: string): string | undefined {
  return DATA_URL.exec(text)?.[0];
}
