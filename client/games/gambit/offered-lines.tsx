// The lines, or the sequels, that a prompted player picks from.

import { useId } from "preact/hooks";
import type { GambitView } from "../../api.gen";
import "./styles/offered-lines.css";

const FAMILIARITY = { famous: "Famous", known: "Fairly well known", obscure: "Little known" };

export function OfferedLines({ view, onPick }: { view: GambitView; onPick: (text: string) => void }) {
  const id = useId();
  return (
    <>
      {view.offer_speakers && (
        <p class="offer-speakers" id={id}>
          {view.offer_speakers}
        </p>
      )}
      {view.offer.map((text, i) => {
        const familiarity = view.offer_familiarity[i];
        // The focus starts on the first choice, so a screen reader hears who is speaking with it.
        const note = familiarity ? `${id}-${i}` : view.offer_speakers && !i ? id : undefined;
        return (
          <button
            key={text}
            type="button"
            class="btn line offered"
            data-first={!i || undefined}
            aria-describedby={note}
            onClick={() => onPick(text)}
          >
            <span translate={false} data-say={text}>
              {text}
            </span>
            {familiarity && (
              <small id={note} aria-hidden="true">
                {FAMILIARITY[familiarity]}
                {view.offer_heard.includes(text) && ", and heard already"}
              </small>
            )}
          </button>
        );
      })}
    </>
  );
}
