// Swearing, demanding and questioning oaths.
import { useState } from "preact/hooks";
import type { OathView } from "../../api.gen";
import { DraftField, listed, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { choices, offered } from "./move-types";
import { displayName } from "./names";
import { canPage, fetchAll, useWhole } from "./script-paging";

export function OathSheet() {
  const context = useScreen();
  const { view, show } = context;
  const draft = useSeatDraft("swear");
  const { send, error } = useSheetMove();
  const hearers = view.offers?.would_believe ?? [];
  const targets = choices(context.legal, "demand", "target");
  const swear = (text: string) => send({ move: "swear", text });
  return (
    <Sheet title="An oath" onClose={() => show(null)}>
      <div class="stack">
        {offered(context.legal, "swear") || draft.text ? (
          <>
            <DraftField
              draft={draft}
              label="What do you swear?"
              hint="Its exact words are kept. If it proves broken or false, your Divine falls."
              multiline
              verse
              focus={!context.aloud}
              maxLength={LIMITS.text}
              onSend={swear}
            />
            <p>
              {hearers.length
                ? `For this scene, ${listed(hearers)} must believe it.`
                : "Nobody here has lower Divine than you, so nobody is bound to believe it."}
            </p>
            <button type="button" class="btn primary" onClick={() => draft.send(swear)}>
              Swear it
            </button>
          </>
        ) : (
          <p>{view.offers?.barred.swear?.message}</p>
        )}
        <Refusal error={error} />
        {targets.length > 0 && (
          <p class="muted">Your Divine is the higher, so you may ask others to swear.</p>
        )}
        {targets.map((target) => (
          <button key={target} type="button" class="btn" onClick={() => send({ move: "demand", target })}>
            Demand an oath of {displayName(context, target)}
          </button>
        ))}
      </div>
    </Sheet>
  );
}

function Questioning({ oath }: { oath: OathView }) {
  const { seat, show } = useScreen();
  const { send, error } = useSheetMove();
  const own = oath.seat === seat;
  const findings = [
    { how: "broken", meaning: "A promise that was not kept.", divine: oath.if_broken },
    { how: "false", meaning: "A lie when it was sworn.", divine: oath.if_false },
  ] as const;
  return (
    <Sheet title={own ? "Confess" : `Accuse ${oath.name}`} onClose={() => show(null)}>
      <div class="stack">
        <Sworn oath={oath} />
        <p>{own ? "A confession needs no vote." : "The table will decide."}</p>
        <div class="options">
          {findings.map(({ how, meaning, divine }) => (
            <button
              key={how}
              type="button"
              class="option"
              onClick={() => send({ move: "forsworn", oath: oath.number, how })}
            >
              <b>It was {how}</b>{" "}
              <span class="option-text">
                {meaning} Divine would be {divine}.
              </span>
            </button>
          ))}
        </div>
        <Refusal error={error} />
      </div>
    </Sheet>
  );
}

function Sworn({ oath }: { oath: OathView }) {
  const words = oath.text ? `“${oath.text}”` : oath.struck ? "The words were struck." : "It was sworn aloud.";
  return (
    <blockquote class="quoted" dir="auto">
      {oath.found ? <s>{words}</s> : words}
    </blockquote>
  );
}

export function Oaths() {
  const context = useScreen();
  const { view, seat, playing, show } = context;
  const [open, setOpen] = useState(false);
  const oaths = useWhole(context, open, () => fetchAll(context, "oaths")) ?? view.oaths;
  if (!oaths.length) {
    return (
      <p class="direction">
        No oath has been sworn. When a hero swears one, all on stage with lower Divine must believe it for
        that scene.
      </p>
    );
  }
  return (
    <div class="stack">
      {[...oaths].reverse().map((oath) => (
        <div key={oath.number} class="entry stack tight">
          <h3>
            <span class="count">{oath.number}.</span> <bdi>{oath.name}</bdi>{" "}
            {oath.found && <span class="badge accent">{oath.found}</span>}
          </h3>
          <Sworn oath={oath} />
          <p class="small muted">
            {oath.hearers.length ? `${listed(oath.hearers)} had to believe it.` : "Nobody had to believe it."}
          </p>
          {playing && oath.if_broken !== null && (
            <button type="button" class="btn small" onClick={() => show(<Questioning oath={oath} />)}>
              {oath.seat === seat ? "Confess" : "Accuse"}
              <span class="sr-only">: oath {oath.number}</span>
            </button>
          )}
        </div>
      ))}
      {oaths.length < view.oath_count && canPage(context) && (
        <button type="button" class="btn" onClick={() => setOpen(true)}>
          All {view.oath_count} oaths
        </button>
      )}
    </div>
  );
}
