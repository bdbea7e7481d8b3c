import { cx, plural } from "../../../kit";
import "./journey.css";

function Star({ earned }: { earned: boolean }) {
  return (
    <svg class={cx("star", earned && "earned")} viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 2.5l2.8 6.3 6.9.7-5.2 4.6 1.5 6.8-6-3.5-6 3.5 1.5-6.8L2.3 9.5l6.9-.7Z" />
    </svg>
  );
}

export function Stars({ stars }: { stars: boolean[] }) {
  return (
    <span class="stars" role="img" aria-label={plural(stars.filter(Boolean).length, "star")}>
      {stars.map((earned, n) => (
        <Star key={n} earned={earned} />
      ))}
    </span>
  );
}

/** What each star asks. `before` are those that an earlier try has earned. */
export function Terms({ terms, stars, before }: { terms: string[]; stars: boolean[]; before?: boolean[] }) {
  return (
    <ul class="star-terms bare-list" aria-label="Stars">
      {terms.map((text, n) => (
        <li key={text}>
          <Star earned={!!stars[n]} />
          <span>
            {stars[n] && <span class="sr-only">Earned: </span>}
            {text}
            {!stars[n] && before?.[n] && <span class="muted"> You have this star already.</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}
