import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Calls `measure` now and whenever the element is resized. It stands in for container queries, which iOS 15 lacks. */
export function useResize(ref: RefObject<HTMLElement | null>, measure: (element: HTMLElement) => void): void {
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    let frame = 0;
    // Resizing other boxes from inside an observer is reported as an error.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => measure(element));
    });
    measure(element);
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);
}
