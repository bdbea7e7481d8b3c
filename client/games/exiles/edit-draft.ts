// A draft that starts from words already in the play.
import { useEffect } from "preact/hooks";
import { type Draft, stored, useStored } from "../../kit";
import type { Context } from "./context";

interface Edits {
  /** The table's revision when they were typed. */
  revision?: number;
  texts: Record<string, string | undefined>;
}

const storageKey = ({ live }: Context) => `${live?.id ?? "exiles"}:edits`;
const useEdits = (context: Context) => useStored<Edits | undefined>(storageKey(context), undefined);

/** Shows `original` until it is changed, and keeps the change until it is sent. */
export function useEditDraft(context: Context, name: string, original: string): Draft & { original: string } {
  const [edits, keep] = useEdits(context);
  const key = `${context.seat}:${name}`;
  const text = edits?.texts[key] ?? original;
  const latest = () => stored<Edits | undefined>(storageKey(context), undefined);
  const set = (next?: string) =>
    keep({ revision: context.live?.table.revision, texts: { ...latest()?.texts, [key]: next } });
  return {
    original,
    text,
    set,
    clear: () => set(undefined),
    async send(deliver) {
      const sent = (await deliver(text.trim())) === true;
      if (sent) set(undefined);
      return sent;
    },
  };
}

/** An unsent correction may hold words that have since been struck, so a strike or an undo drops them all. */
export function useEditsDroppedOnStrike(context: Context) {
  const [edits, keep] = useEdits(context);
  const outdated = edits !== undefined && edits.revision !== context.live?.table.revision;
  useEffect(() => {
    if (outdated) keep(undefined);
  }, [outdated]);
}
