// Tells the table when this person is busy, so that the bots wait.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Context, leadsBots } from "./context";

const LOOK_EVERY = 250;
/** An open sheet, a script that has been scrolled back, or a control that asks for the bots to wait. */
const OCCUPIED = "dialog[open], .exiles .catch-up, .exiles [data-holds-bots]";

function isBusy(screen: HTMLElement | null): boolean {
  const fields = screen?.querySelectorAll<HTMLInputElement>(".action-bar :is(textarea, input[type=text])");
  return Boolean(document.querySelector(OCCUPIED)) || [...(fields ?? [])].some(({ value }) => value.trim());
}

/** A lone person holds the bots for as long as they like. In company, only typing does. */
export function useHolding(context: Context, screen: RefObject<HTMLElement | null>) {
  const typing = context.live?.typing;
  const holds = leadsBots(context);
  const look = useRef(() => {});
  look.current = () => holds && typing?.(isBusy(screen.current));
  useLayoutEffect(() => void look.current());
  useEffect(() => {
    const timer = setInterval(() => look.current(), LOOK_EVERY);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    const element = screen.current;
    const hear = ({ target }: Event) => {
      const field = target as HTMLInputElement;
      // Nobody is to know who sets a line or a veil.
      if (field.matches("textarea, [type=text]") && !field.closest(".boundaries"))
        typing?.(field.value !== "");
    };
    element?.addEventListener("input", hear);
    return () => element?.removeEventListener("input", hear);
  }, [typing]);
}
