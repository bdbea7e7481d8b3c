// Dates, by the calendar of this device.
const MINUTE_MS = 60_000;

const offset = () => -new Date().getTimezoneOffset();

export const today = (): string => new Date(Date.now() + offset() * MINUTE_MS).toISOString().slice(0, 10);

export const dayBefore = (date: string): string =>
  new Date(Date.parse(date) - 24 * 60 * MINUTE_MS).toISOString().slice(0, 10);

/** The query of a route that counts days. */
export const ownZone = () => ({ utc_offset: offset() });

export const dailyAt = (date: string) => ({ path: { date }, query: ownZone() });

export const spokenDate = (date: string): string =>
  new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

/** Of a moment in seconds since 1970. */
export const spokenMoment = (moment: number): string =>
  new Date(moment * 1000).toLocaleString("en-GB", { weekday: "long", hour: "2-digit", minute: "2-digit" });
