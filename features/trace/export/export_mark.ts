/** Stands near the start of every export, and tells it from any other page. */
export const EXPORT_MARK = '<meta name="generator" content="pi-logbook export">';
