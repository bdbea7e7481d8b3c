export const listed = (items: readonly string[], joint = "and"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const cx = (...names: unknown[]): string => names.filter(Boolean).join(" ");

/** How long since a moment, given in seconds since 1970. */
export function ago(moment: number): string {
  const minutes = Math.floor((Date.now() / 1000 - moment) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${plural(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 24 ? plural(hours, "hour") : plural(Math.floor(hours / 24), "day")} ago`;
}
