// The view holds only the end of each list. The rest comes from the table, or from the open record.
import { useEffect, useRef, useState } from "preact/hooks";
import type { ScriptLine, ScriptPage } from "../../api.gen";
import { type ApiError, api, askOfRecord, toast } from "../../kit";
import type { Reply } from "../../kit/api";
import type { Context } from "./context";

type Paging = { before?: number; limit?: number; npc?: number };
const PAGE = 60;
const LARGEST_PAGE = 500;

export const canPage = ({ live, record }: Context) => Boolean(live ?? record);

type List = "script" | "oaths" | "cast";
type Page<L extends List> = Reply<"get", `/api/tables/{table_id}/${L}`>;

export function fetchPage<L extends List>({ live, record }: Context, list: L, paging: Paging) {
  const which: List = list;
  const page = live
    ? api.get(`/api/tables/{table_id}/${which}`, { ...live.at, query: paging })
    : askOfRecord(`/api/records/${which}`, record?.text ?? "", { step: record?.step, ...paging });
  return page as Promise<Page<L>>;
}

/** The lines before `before`: one page, or as many as reach back to the id `from`. */
async function fetchBack(context: Context, before: number, from?: number): Promise<ScriptPage> {
  let held: ScriptPage = { lines: [], earlier: true };
  do {
    const stop = held.lines[0]?.id ?? before;
    const limit = from === undefined ? PAGE : Math.max(1, Math.min(LARGEST_PAGE, stop - from));
    const page = await fetchPage(context, "script", { before: stop, limit });
    held = { lines: [...page.lines, ...held.lines], earlier: page.earlier };
  } while (held.earlier && from !== undefined && (held.lines[0]?.id ?? 0) > from);
  return held;
}

const upTo = (lines: ScriptLine[], id: number) => lines.filter((line) => line.id < id);

/** The script as far back as this page has read it, kept true through corrections, strikes and undos. */
export function useScript(context: Context) {
  const { view } = context;
  const tail = view.script;
  const start = tail.lines[0]?.id ?? 0;
  const past = context.live?.table.revision;
  const [, redraw] = useState(0);
  const held = useRef(tail);
  const last = useRef({ view, past });
  /** The oldest line asked for and not yet received. */
  const wanted = useRef<number>(undefined);
  const round = useRef(0);
  const stale = useRef(false);

  if (last.current.view !== view) {
    const was = last.current.view;
    const corrections = view.corrections - was.corrections;
    const inTail = corrections === 1 && view.corrected !== null && view.corrected >= start;
    const gap = start > (was.script.lines.at(-1)?.id ?? 0);
    const changed =
      gap || past !== last.current.past || view.moves < was.moves || (corrections !== 0 && !inTail);
    const older = tail.earlier && !(changed && !canPage(context)) ? upTo(held.current.lines, start) : [];
    stale.current ||= changed && (older.length > 0 || wanted.current !== undefined);
    held.current = {
      lines: [...older, ...tail.lines],
      earlier: older.length ? held.current.earlier : tail.earlier,
    };
    last.current = { view, past };
  }

  const load = async (before: number, from?: number) => {
    const mine = ++round.current;
    wanted.current = from ?? before - PAGE;
    let page: ScriptPage = { lines: [], earlier: true };
    try {
      page = await fetchBack(context, before, from);
    } catch (error) {
      toast(error as ApiError);
    }
    if (mine !== round.current) return;
    wanted.current = undefined;
    held.current = {
      ...page,
      lines: [...page.lines, ...held.current.lines.filter((line) => line.id >= before)],
    };
    redraw((n) => n + 1);
  };
  const oldest = () => held.current.lines[0]?.id ?? 0;

  useEffect(() => {
    if (!stale.current) return;
    stale.current = false;
    load(start, Math.min(oldest(), wanted.current ?? start));
  });

  return {
    lines: held.current.lines,
    earlier: held.current.earlier && canPage(context),
    /** Loads another page, or everything from the id `from`. */
    readBack: (from?: number) =>
      wanted.current === undefined
        ? load(oldest(), from)
        : load(start, Math.min(wanted.current, from ?? start)),
  };
}

/** The whole of a list, fetched once `open` and again whenever the game moves. */
export function useWhole<T>(context: Context, open: boolean, fetch: () => Promise<T>): T | undefined {
  const [whole, setWhole] = useState<T>();
  useEffect(() => {
    if (!open) return setWhole(undefined);
    let current = true;
    fetch().then(
      (list) => current && setWhole(list),
      (error) => {
        setWhole(undefined);
        toast(error);
      },
    );
    return () => {
      current = false;
    };
  }, [open, context.view.moves, context.live?.table.revision]);
  return whole;
}

export async function fetchAll<L extends "oaths" | "cast">(context: Context, list: L) {
  type T = Page<L>[number];
  let all: T[] = [];
  for (let page: T[] = []; !all.length || page.length === LARGEST_PAGE; ) {
    page = await fetchPage(context, list, { before: all[0]?.number, limit: LARGEST_PAGE });
    if (!page.length) break;
    all = [...page, ...all];
  }
  return all;
}
