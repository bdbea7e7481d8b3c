// Keeps the second half of a double tap, or a held key, from answering whatever is asked next.
// A control that is meant to be pressed again and again, such as "Next move", opts out with `data-repeat`.

/** Longer than a double tap, and shorter than it takes to read a new question and answer it. */
const GUARD_MS = 450;
/** A verdict takes a moment to come, and someone who doubts their tap is slower to repeat it. */
const AFTER_WAIT_MS = 1000;
/** How far apart, in pixels, the two taps of a double tap may land. */
const RADIUS = 22;

let last: { x: number; y: number; guard: Animation } | undefined;

/** Covers the last tap's spot afresh, for when what it asked for has come and other controls lie there. */
export function guardAfterWait(): void {
  last?.guard.effect?.updateTiming({ duration: AFTER_WAIT_MS });
  last?.guard.cancel();
  last?.guard.play();
}

const controlAt = (target: EventTarget | null) =>
  target instanceof Element ? target.closest("button, a[href], [role=button]") : null;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * After a tap on a control, `shield` covers that spot for a moment; the rest of the page stays live.
 * It is a real element, so a browser test waits for it to go instead of losing a click.
 */
export function guardSecondTaps(shield: HTMLElement): void {
  let tapped: Element | null = null;
  let keyed: EventTarget | null = null;

  function onClick(event: MouseEvent) {
    // A key, a screen reader or a script clicks with no count.
    if (event.detail === 0) return;
    const control = controlAt(event.target);
    const repeatable = control?.hasAttribute("data-repeat");
    // The system's own double click may be slower than the shield.
    const slowDouble = event.detail === 2 && tapped && control && !(repeatable && control === tapped);
    // Inside a sheet that is still sliding in, the shield slides too, so the place is checked as well.
    const { clientX: x, clientY: y } = event;
    const guarded = last?.guard.playState === "running" && Math.hypot(x - last.x, y - last.y) < RADIUS;
    if (event.target === shield || guarded || slowDouble) return swallow(event);
    tapped = control;
    if (!control || repeatable) return;
    shield.style.cssText = `left: ${x - RADIUS}px; top: ${y - RADIUS}px; padding: ${RADIUS}px`;
    last = { x, y, guard: shield.animate({ visibility: ["visible", "visible"] }, GUARD_MS) };
  }

  function onKeyDown(event: KeyboardEvent) {
    const control = controlAt(event.target);
    if (!event.repeat) keyed = event.target;
    else if (event.target === keyed && control?.hasAttribute("data-repeat")) return;
    else if ((event.key === "Enter" && !event.shiftKey) || (event.key === " " && control)) swallow(event);
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
  // The focus stays where the first tap left it.
  shield.addEventListener("mousedown", swallow);
}
