// The characters who are not heroes: what each has said, and entering as one.
import { useState } from "preact/hooks";
import type { NpcView } from "../../api.gen";
import { DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Figure } from "./figures";
import { Inspire } from "./inspire";
import { canPage, fetchAll, fetchPage, useWhole } from "./script-paging";

function useCast() {
  const context = useScreen();
  const [open, setOpen] = useState(false);
  const cast = useWhole(context, open, () => fetchAll(context, "cast")) ?? context.view.cast;
  const more = cast.length < context.view.cast_count && canPage(context) && (
    <button type="button" class="btn" onClick={() => setOpen(true)}>
      All {context.view.cast_count} characters
    </button>
  );
  return { cast, more };
}

function Npc({ npc }: { npc: NpcView }) {
  const context = useScreen();
  const [open, setOpen] = useState(false);
  const all = useWhole(context, open, () => fetchPage(context, "script", { npc: npc.number, limit: 500 }));
  const sayings = all?.lines.map((line) => line.text) ?? npc.sayings;
  return (
    <div class="entry stack tight">
      <div class="hero-head">
        <Figure view={context.view} seat="" npc={npc.number} />
        <div>
          <h3 dir="auto">{npc.name}</h3>
          <p class="small muted">
            {npc.score} in every gift. {npc.played_by ? "On stage." : !npc.appeared && "Not yet seen."}
          </p>
        </div>
      </div>
      {sayings.map((saying, place) => (
        <blockquote key={place} class="quoted" dir="auto">
          {saying}
        </blockquote>
      ))}
      {!open && npc.said > sayings.length && canPage(context) && (
        <button type="button" class="btn small" onClick={() => setOpen(true)}>
          All that {npc.name} has said
        </button>
      )}
    </div>
  );
}

export function Cast() {
  const { cast, more } = useCast();
  return (
    <div class="stack">
      <p class="direction">Nobody owns them. They are what they have been made to say.</p>
      {cast.map((npc) => (
        <Npc key={npc.number} npc={npc} />
      ))}
      {more}
    </div>
  );
}

export function EntranceSheet() {
  const { view, show } = useScreen();
  const draft = useSeatDraft("npc");
  const { send, error } = useSheetMove();
  const { cast, more } = useCast();
  const enter = (name: string) => send({ move: "enter", as: name });
  return (
    <Sheet title="Enter as…" onClose={() => show(null)}>
      <div class="stack tight">
        {cast
          .filter((npc) => !npc.played_by)
          .map((npc) => (
            <button key={npc.number} type="button" class="option part" onClick={() => enter(npc.name)}>
              <Figure view={view} seat="" npc={npc.number} />
              <span>
                <b dir="auto">{npc.name}</b>{" "}
                <span class="option-text" dir="auto">
                  {npc.sayings.length ? `“${npc.sayings.at(-1)}”` : `${npc.score} in every gift`}
                </span>
              </span>
            </button>
          ))}
        {more}
        <DraftField draft={draft} label="Someone new" maxLength={LIMITS.name} send="Enter" onSend={enter}>
          <Inspire draft={draft} from={["npcs"]} compact />
        </DraftField>
        <Refusal error={error} />
      </div>
    </Sheet>
  );
}
