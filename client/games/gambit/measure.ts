// Tells the style sheets how much room the cloth has, which depends on what lies beside it.
import { useRef } from "preact/hooks";
import { useResize } from "../../kit";

/** The least width, in rem, for each word of the root's `data-cloth`. */
const WIDTHS = { medium: 34, large: 44, wide: 53 };
/** As in styles/sideways.css, which lays a phone's small pieces out in a row. */
const SIDEWAYS = "(max-height: 30rem) and (min-width: 34rem)";

/** Gives refs for the cloth and for its centre. */
export function useClothSize() {
  const cloth = useRef<HTMLDivElement>(null);
  const centre = useRef<HTMLDivElement>(null);
  useResize(cloth, ({ style, clientWidth }) => {
    const root = document.documentElement;
    const rems = matchMedia(SIDEWAYS).matches
      ? 0
      : clientWidth / Number.parseFloat(getComputedStyle(root).fontSize);
    const reached = Object.entries(WIDTHS).filter(([, least]) => rems >= least);
    root.dataset.cloth = reached.map(([word]) => word).join(" ");
    style.setProperty("--cloth-width", `${clientWidth}px`);
  });
  useResize(centre, ({ style, clientHeight }) => style.setProperty("--centre-height", `${clientHeight}px`));
  return { cloth, centre };
}
