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
  const path = live && playing ? `api/tables/${live.id}/bookmark` : null;
  const [left, setLeft] = useState<{ seen: number } | null>();
  const moves = useRef(view.moves);
  moves.current = view.moves;
  const [hiddenAt, setHiddenAt] = useState<number | null>(document.hidden ? view.moves : null);

  useEffect(() => {
    if (!path) return;
    const arrivedAt = moves.current;
    api<{ moves: number }>(path).then(
      ({ moves: seen }) => setLeft(seen > 0 && seen < arrivedAt ? { seen } : null),
      () => setLeft(null),
    );
  }, [path]);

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
  const ready = path !== null && left !== undefined;
  useEffect(() => {
    if (!ready || !path || hiddenAt !== null) return;
    let saved = false;
    const save = () => {
      if (!saved) api(path, { moves: view.moves }, { method: "PUT" }).catch(() => {});
      saved = true;
    };
    const timer = setTimeout(save, SAVE_AFTER);
    document.addEventListener("visibilitychange", save);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", save);
    };
  }, [ready, path, view.moves, hiddenAt]);

  // The prologue shows every hero at once, so there is nothing to catch up on.
  useEffect(() => {
    if (left && !view.begun) setLeft(null);
  }, [left]);

  return { seen: left?.seen ?? null, forget: () => setLeft(null) };
}
