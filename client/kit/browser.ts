// What browsers offer only sometimes: on a plain-HTTP network, or with storage blocked.
import { useCallback, useEffect, useState } from "preact/hooks";

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(9)), (n) => n.toString(16).padStart(2, "0")).join("");

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    holder.className = "sr-only";
    // Outside an open dialog nothing can be selected.
    (focused?.closest("dialog") ?? document.body).append(holder);
    holder.select();
    holder.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    holder.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

export function download(name: string, content: string | Blob, type = "text/plain;charset=utf-8"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const unsaved = new Map<string, unknown>();

export function stored<T>(key: string, initial: T): T {
  if (unsaved.has(key)) return (unsaved.get(key) as T | undefined) ?? initial;
  try {
    const text = localStorage.getItem(`revels:${key}`);
    return text === null ? initial : JSON.parse(text);
  } catch {
    return initial;
  }
}

/** Keeps a value in this browser; undefined forgets it. */
export function store(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`revels:${key}`);
    else localStorage.setItem(`revels:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  dispatchEvent(new CustomEvent("revels:stored", { detail: key }));
}

/** The event by which a page learns that someone has signed in or out in another tab. */
export const CHANGED_HANDS = "revels:changed-hands";

/** Forgets everything but the choice of theme, and tells the other tabs that the browser has changed hands. */
export function forgetStored(): void {
  try {
    localStorage.setItem(CHANGED_HANDS, "1");
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("revels:") && key !== "revels:theme") localStorage.removeItem(key);
    }
  } catch {
    unsaved.clear();
  }
}

/** State that outlives the page, shared by every component that names the same key. */
export function useStored<T>(key: string, initial: T): [T, (value: T) => void] {
  const [, redraw] = useState(0);
  const set = useCallback(
    (value: T) => {
      store(key, value);
      redraw((n) => n + 1);
    },
    [key],
  );
  useEffect(() => {
    const hear = (event: Event) => (event as CustomEvent).detail === key && redraw((n) => n + 1);
    addEventListener("revels:stored", hear);
    return () => removeEventListener("revels:stored", hear);
  }, [key]);
  return [stored(key, initial), set];
}

/** A link's secret follows the #, where no server logs it. What a chat program left after it is dropped. */
export const secretInAddress = (name: string): string | undefined =>
  new URLSearchParams(location.hash.slice(1)).get(name)?.match(/[\w-]+/)?.[0];

export function useMedia(query: string): boolean {
  const [, redraw] = useState(0);
  useEffect(() => {
    const media = matchMedia(query);
    const hear = () => redraw((n) => n + 1);
    media.addEventListener("change", hear);
    return () => media.removeEventListener("change", hear);
  }, [query]);
  return matchMedia(query).matches;
}

export const reducedMotion = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether this is a home-screen app, which has no address bar. iOS says so in its own way. */
export const isInstalled = (): boolean =>
  matchMedia("(display-mode: standalone)").matches ||
  ("standalone" in navigator && navigator.standalone === true);
