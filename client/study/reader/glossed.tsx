import { useEffect, useState } from "preact/hooks";
import type { SceneGloss } from "../../api.gen";
import { announce, cx } from "../../kit";

/** The play's words. A tap on a hard one shows its meaning underneath, until the next tap anywhere. */
export function Glossed({ text, glosses }: { text: string; glosses: SceneGloss[] }) {
  const [open, setOpen] = useState<SceneGloss>();
  useEffect(() => {
    if (!open) return;
    const close = () => setOpen(undefined);
    addEventListener("click", close, true);
    addEventListener("keydown", close);
    return () => {
      removeEventListener("click", close, true);
      removeEventListener("keydown", close);
    };
  }, [open]);
  const tap = (event: MouseEvent, gloss: SceneGloss) => {
    event.stopPropagation();
    setOpen(gloss);
    announce(`${gloss.words}: ${gloss.meaning}`);
  };

  let done = 0;
  const pieces = glosses.flatMap((gloss) => {
    const before = text.slice(done, gloss.start);
    done = gloss.start + gloss.words.length;
    return [
      before,
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: Enter opens the line or direction, with all its glosses
      <span
        key={gloss.start}
        class={cx("glossed", !gloss.general && "hard", gloss === open && "open")}
        onClick={(event) => tap(event, gloss)}
      >
        {gloss.words}
      </span>,
      gloss === open && (
        <span key="tip" class="gloss-tip" translate>
          <b translate={false}>{gloss.words}</b> {gloss.meaning}
        </span>
      ),
    ];
  });
  return (
    <span translate={false}>
      {pieces}
      {text.slice(done)}
    </span>
  );
}
