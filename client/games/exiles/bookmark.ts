import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../kit";
import type { Context } from "./context";

const SAVE_AFTER = 1500;

export interface Bookmark {
  /** The number of moves that this device had seen when it last left, if play has gone on since. */
  seen: number | null;
  forget(): void;
}

export function useBookmark({ live, view, playing }: Context): Bookmark {
  const table_id = live && playing ? live.id : null;
  const [left, setLeft] = useState<{ seen: number } | null>();
  const moves = useRef(view.moves);
  moves.current = view.moves;
  const [hiddenAt, setHiddenAt] = useState<number | null>(document.hidden ? view.moves : null);

  useEffect(() => {
    if (!table_id) return;
    const arrivedAt = moves.current;
    api.get("/api/tables/{table_id}/bookmark", { path: { table_id } }).then(
      ({ moves: seen }) => setLeft(seen > 0 && seen < arrivedAt ? { seen } : null),
      () => setLeft(null),
    );
  }, [table_id]);

  useEffect(() => {
    const hear = () => {
      if (document.hidden) return setHiddenAt(moves.current);
      if (hiddenAt !== null && hiddenAt < moves.current) setLeft((old) => old ?? { seen: hiddenAt });
      setHiddenAt(null);
    };
    document.addEventListener("visibilitychange", hear);
    return () => document.removeEventListener("visibilitychange", hear);
  }, [hiddenAt]);

  // Not before the old mark has been read, and never for moves that arrived unseen.
  const ready = table_id !== null && left !== undefined;
  useEffect(() => {
    if (!ready || !table_id || hiddenAt !== null) return;
    let saved = false;
    const save = () => {
      const call = { path: { table_id }, body: { moves: view.moves } };
      if (!saved) api.put("/api/tables/{table_id}/bookmark", call).catch(() => {});
      saved = true;
    };
    const timer = setTimeout(save, SAVE_AFTER);
    document.addEventListener("visibilitychange", save);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", save);
    };
  }, [ready, table_id, view.moves, hiddenAt]);

  // The prologue shows every hero at once, so there is nothing to catch up on.
  useEffect(() => {
    if (left && !view.begun) setLeft(null);
  }, [left]);

  return { seen: left?.seen ?? null, forget: () => setLeft(null) };
}
