// Toasts, live regions and the tap shield.
// A modal dialog makes the rest of a page inert, so they follow the topmost one.

import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton } from "./icon-button";
import { RefusalText, type Refused } from "./refusal";
import { cx } from "./words";

const made = (className: string, attributes: Record<string, string> = {}) => {
  const element = Object.assign(document.createElement("div"), { className });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
};

const polite = made("sr-only", { id: "announcer", role: "log", "aria-live": "polite", "aria-label": "News" });
const assertive = made("sr-only", { id: "urgent", "aria-live": "assertive" });
const shelf = made("toasts", { "aria-live": "polite" });
const overlays = made("overlays");
export const tapShield = made("tap-shield");
overlays.append(polite, assertive, shelf, tapShield);

const hosts: HTMLElement[] = [];

/** Holds the overlays in an element until the returned function is called. */
export function hostOverlays(host: HTMLElement): () => void {
  hosts.push(host);
  host.append(overlays);
  dispatchEvent(new Event("revels:sheets"));
  return () => {
    hosts.splice(hosts.indexOf(host), 1);
    hosts.at(-1)?.append(overlays);
    dispatchEvent(new Event("revels:sheets"));
  };
}

const sheetFoot = () => hosts.at(-1)?.closest("dialog")?.querySelector<HTMLElement>(".sheet-foot") ?? null;

/** The foot of the topmost open sheet, for what must stay within reach. */
export function useSheetFoot(): HTMLElement | null {
  const [foot, setFoot] = useState(sheetFoot);
  useLayoutEffect(() => {
    const hear = () => setFoot(sheetFoot());
    hear();
    addEventListener("revels:sheets", hear);
    return () => removeEventListener("revels:sheets", hear);
  }, []);
  return foot;
}

const KEPT_ANNOUNCEMENTS = 40;

/** Each announcement is a new node, so that repeats and bursts are all read out. */
export function announce(text: string, { urgent = false } = {}): void {
  const region = urgent ? assertive : polite;
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.childElementCount > KEPT_ANNOUNCEMENTS) region.firstElementChild?.remove();
}

interface Toast extends Refused {
  id: number;
  refused: boolean;
}

let toasts: Toast[] = [];
let lastId = 0;

function show(next: Toast[]) {
  toasts = next;
  render(
    toasts.map((one) => (
      <div key={one.id} class={cx("toast", one.refused && "refused")}>
        <p>
          <RefusalText error={one} />
        </p>
        <IconButton icon="close" label="Dismiss" onClick={() => dismiss(one.id)} />
      </div>
    )),
    shelf,
  );
}

const dismiss = (id: number) => show(toasts.filter((one) => one.id !== id));

/** Removes every announcement and toast, in case they repeat words that must no longer be shown. */
export function clearNews(): void {
  polite.replaceChildren();
  assertive.replaceChildren();
  show([]);
}

export function toast(news: string | Refused): void {
  const refused = typeof news !== "string";
  const { message, rule, line }: Refused = refused ? news : { message: news };
  const id = ++lastId;
  show([...toasts.filter((one) => one.message !== message).slice(-1), { id, message, rule, line, refused }]);
  const expire = () => (shelf.matches(":focus-within") ? setTimeout(expire, 2000) : dismiss(id));
  setTimeout(expire, (refused ? 6000 : 2500) + 30 * message.length);
}
