// The characters who are not heroes: what each has said, and entering as one.
import { useState } from "preact/hooks";
import type { NpcView, ScriptPage } from "../api.gen";
import { DraftField, Refusal, Sheet } from "../kit";
import { Figure } from "./figures";
import { LIMITS, useHouse, useSheetMove, useWords } from "./house";
import { Inspire } from "./inspire";
import { canPage, fetchAll, fetchPage, useWhole } from "./pages";

function useCast() {
  const house = useHouse();
  const [open, setOpen] = useState(false);
  const cast = useWhole(house, open, () => fetchAll<NpcView>(house, "cast")) ?? house.view.cast;
  const more = cast.length < house.view.cast_count && canPage(house) && (
    <button type="button" class="btn" onClick={() => setOpen(true)}>
      All {house.view.cast_count} characters
    </button>
  );
  return { cast, more };
}

function Npc({ npc }: { npc: NpcView }) {
  const house = useHouse();
  const [open, setOpen] = useState(false);
  const all = useWhole(house, open, () =>
    fetchPage<ScriptPage>(house, "script", { npc: npc.number, limit: 500 }),
  );
  const sayings = all?.lines.map((line) => line.text) ?? npc.sayings;
  return (
    <div class="entry stack tight">
      <div class="hero-head">
        <Figure view={house.view} seat="" npc={npc.number} />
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
      {!open && npc.said > sayings.length && canPage(house) && (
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
  const { view, show } = useHouse();
  const draft = useWords("npc");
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
