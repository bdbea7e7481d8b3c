// Sends a puzzle's moves to be judged, and plays what follows at a pace that can be followed.
import { useEffect, useRef, useState } from "preact/hooks";
import type { PuzzleFrame, PuzzleShown, PuzzleTry } from "../../api.gen";
import { api, toast } from "../../kit";
import type { Json } from "../../kit/game";
import type { AnyMove } from "../../kit/move-types";
import { choices, type LegalMove, type Move } from "./move-types";

const CARD_MS = 650;
const TRICK_MS = 1300;
const TRADE_MS = 2100;

function dwell({ view }: PuzzleFrame): number {
  const latest = view.events.findLast(({ kind }) => ["play", "trick", "pass", "trade"].includes(kind));
  return latest?.kind === "trade" ? TRADE_MS : latest?.kind === "trick" ? TRICK_MS : CARD_MS;
}

interface Play {
  /** The solver's moves that were right. */
  moves: Json[];
  /** From the position in which the last move was chosen. */
  frames: PuzzleFrame[];
  at: number;
  running: boolean;
  verdict?: PuzzleTry;
  /** Changes whenever play jumps, so that the table is drawn afresh. */
  cut: number;
}

export function usePuzzle({ number, frame: first }: PuzzleShown) {
  const start = { moves: [], frames: [first], at: 0, running: false };
  const [play, setPlay] = useState<Play>({ ...start, cut: 0 });
  const [hint, setHint] = useState<Move>();
  const asking = useRef(false);
  const { moves, frames, at, running, verdict, cut } = play;
  const frame = frames[at] as PuzzleFrame;
  const settled = at === frames.length - 1;
  const wrong = verdict?.right === false;
  const open = settled && !wrong && !verdict?.solved;
  const legal = open ? (frame.legal as LegalMove[]) : [];
  const path = { number };

  /** One request at a time, and a refusal or a lost connection leaves the position as it was. */
  async function ask(work: () => Promise<void>): Promise<boolean> {
    if (asking.current) return false;
    asking.current = true;
    try {
      await work();
      return true;
    } catch (error) {
      toast(error as Error);
      return false;
    } finally {
      asking.current = false;
    }
  }

  const move = (made: AnyMove) =>
    ask(async () => {
      const tried = [...moves, { ...made }];
      const judged = await api.post("/api/puzzles/{number}/tries", { path, body: { moves: tried } });
      setHint(undefined);
      const shown = { frames: [frame, ...judged.frames], at: 1, running: true, cut };
      setPlay({ ...shown, moves: judged.right ? tried : moves, verdict: judged });
    });

  const [card, another] = choices(legal, "play", "card");
  const forced = another ? undefined : card;
  useEffect(() => {
    const next = forced
      ? () => move({ move: "play", card: forced } as Move)
      : running && !settled && (() => setPlay({ ...play, at: at + 1 }));
    if (!next) return;
    const timer = setTimeout(next, dwell(frame));
    return () => clearTimeout(timer);
  }, [play]);

  const jump = (to: Omit<Play, "cut">) => {
    if (asking.current) return;
    setHint(undefined);
    setPlay({ ...to, cut: cut + 1 });
  };
  return {
    frame,
    legal,
    cut,
    hint,
    move,
    begun: !!verdict || moves.length > 0,
    choosing: legal.length > 0 && !forced,
    /** A win is told once it has been seen. */
    verdict: verdict?.solved && !settled ? undefined : verdict,
    back: wrong && at > 0 ? () => jump({ ...play, at: at - 1, running: false }) : undefined,
    on: wrong && !settled ? () => setPlay({ ...play, at: at + 1, running: false }) : undefined,
    retry: () => jump({ ...start, moves, frames: frames.slice(0, 1) }),
    restart: () => jump(start),
    showMe: () =>
      ask(async () =>
        setHint((await api.post("/api/puzzles/{number}/hints", { path, body: { moves } })) as Move),
      ),
  };
}
