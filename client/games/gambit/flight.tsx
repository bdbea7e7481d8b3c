// Cards fly from where they lay to where they now lie: hand to trick, trick to pile, pile to pile.
import { type RefObject, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { reducedMotion } from "../../kit";
import { Card } from "./card";

const WIDTH = 100;
const MOST_AT_ONCE = 8;

interface Spot {
  zone: string;
  box: DOMRect;
  element: HTMLElement;
}

function survey(root: HTMLElement | null): Map<string, Spot> {
  const spots = new Map<string, Spot>();
  for (const element of root?.querySelectorAll<HTMLElement>("[data-zone]") ?? []) {
    const { card = "", zone = "" } = element.dataset;
    spots.set(card, { zone, box: element.getBoundingClientRect(), element });
  }
  return spots;
}

const at = (x: number, y: number, width: number) =>
  `translate(${x - WIDTH / 2}px, ${y - WIDTH * 0.7}px) scale(${width / WIDTH})`;
const middle = (box: DOMRect) => [box.x + box.width / 2, box.y + box.height / 2] as const;

function fly(card: string, from: DOMRect, to: Spot, traded: boolean) {
  if (!from.width || !to.box.width) return;
  const ghost = Object.assign(document.createElement("div"), {
    className: "flying-card",
    ariaHidden: "true",
  });
  render(<Card card={card} />, ghost);
  document.body.append(ghost);
  const [x0, y0] = middle(from);
  const [x1, y1] = middle(to.box);
  const path = [at(x0, y0, from.width), at(x1, y1, to.box.width)];
  // Two traded cards swell and pass each other, each on its own side.
  if (traded) path.splice(1, 0, at((x0 + x1) / 2 + (y1 - y0) / 7, (y0 + y1) / 2 - (x1 - x0) / 7, 72));
  const duration = traded ? 1100 : 380;
  const frames = path.map((transform) => ({ transform, easing: "ease-in-out" }));
  const flight = ghost.animate(frames, { duration });
  flight.onfinish = flight.oncancel = () => ghost.remove();
  to.element.animate({ opacity: [0, 0] }, duration);
}

/** Animates every element with `data-card` whose `data-zone` this render changes. */
export function useFlight(root: RefObject<HTMLElement | null>): void {
  const before = reducedMotion() || document.hidden ? null : survey(root.current);
  useLayoutEffect(() => {
    if (!before?.size) return;
    const moved = [...survey(root.current)].filter(([card, spot]) => before.get(card)?.zone !== spot.zone);
    if (moved.length > MOST_AT_ONCE) return;
    for (const [card, spot] of moved) {
      const was = before.get(card);
      const player = root.current?.querySelector(`[data-seat="${spot.element.dataset.from}"] .card-emblem`);
      const from = was?.box ?? player?.getBoundingClientRect();
      if (from) fly(card, from, spot, !!was?.zone.startsWith("won") && spot.zone.startsWith("won"));
    }
  });
}
