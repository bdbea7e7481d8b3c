// Arrow keys within a row of cards, and focus that follows the turn.
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

let keyed = false;
addEventListener("keydown", () => (keyed = true), true);
addEventListener("pointerdown", () => (keyed = false), true);

/** For a toolbar of buttons, of which one is in the tab order. */
export function rove(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const here = buttons.indexOf(event.target as HTMLButtonElement);
  const step = STEPS[event.key];
  const next = step ? (here + step) % buttons.length : { Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  buttons.at(next)?.focus();
}

/** When `prompt` changes, focuses its first control, unless the player is busy with something else. */
export function useFollowingFocus(root: RefObject<HTMLElement | null>, prompt: string | null): void {
  useEffect(() => {
    const now = document.activeElement;
    const idle = !now || now === document.body || now.tagName === "MAIN" || now.closest(".hand, .pile");
    if (!prompt || !idle) return;
    // A focus ring on a card would look like advice to someone who is not using the keys.
    const controls = `.stage textarea, .stage input${keyed ? ", [data-first]" : ""}`;
    root.current?.querySelector<HTMLElement>(controls)?.focus({ preventScroll: !keyed });
  }, [prompt]);
}
