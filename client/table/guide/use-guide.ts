// Asks the server for each step of a guide, and plays its frames at a pace that can be followed.
import { useEffect, useRef, useState } from "preact/hooks";
import type { GuideFrame, GuideStep, GuideTurns, paths } from "../../api.gen";
import { ApiError, api, toast } from "../../kit";
import type { AnyMove } from "../../kit/move-types";

/** A move, or null for "Go on". */
type Turn = AnyMove | null;

export interface Shown {
  step: GuideStep;
  frame: GuideFrame;
  /** The frames are over, and the prompt is up. */
  settled: boolean;
  /** Changes whenever play jumps, so that the screen starts afresh. */
  cut: number;
}

/** Milliseconds for which a frame stays before the next one, or before the prompt if it is the last. */
export type Pace = (frame: GuideFrame, last: boolean) => number;

type GameOf<R> = R extends `/api/guides/${infer Game}` ? Game : never;
/** The games that have a guide. */
export type Guided = GameOf<keyof paths>;

const SKIP_MS = 1900;

/** The turns live in the page's history entry: a reload keeps them, and a new visit starts again. */
const savedTurns = (): Turn[] => (Array.isArray(history.state?.turns) ? history.state.turns : []);

export function useGuide(game: Guided, pace: Pace) {
  const [shown, setShown] = useState<Shown>();
  const [error, setError] = useState<ApiError>();
  const run = useRef({ turns: [] as Turn[], round: 0, cut: 0, asking: false, timer: 0 }).current;

  function play(step: GuideStep, index: number) {
    const frame = step.frames[index] as GuideFrame;
    const last = index === step.frames.length - 1;
    if (frame.skipped) run.cut++;
    const now = { step, frame, cut: run.cut };
    const wait = frame.skipped ? SKIP_MS : pace(frame, last);
    setShown({ ...now, settled: last && !wait });
    if (last && !wait) return;
    run.timer = setTimeout(() => (last ? setShown({ ...now, settled: true }) : play(step, index + 1)), wait);
  }

  async function reach(turns: Turn[], { jump = false } = {}): Promise<ApiError | undefined> {
    const round = ++run.round;
    run.asking = true;
    try {
      const step = await api.post(`/api/guides/${game}`, { body: { turns } as GuideTurns });
      if (round !== run.round) return;
      clearTimeout(run.timer);
      run.turns = turns;
      history.replaceState({ turns }, "");
      setError(undefined);
      const frame = step.frames.at(-1) as GuideFrame;
      const onlyRead = turns.at(-1) === null && step.frames.length === 1 && !frame.skipped;
      if (jump) run.cut++;
      if (jump || onlyRead) setShown({ step, frame, settled: true, cut: run.cut });
      else play(step, 0);
    } catch (refusal) {
      if (!(refusal instanceof ApiError)) throw refusal;
      // Only a nudge, which says again what to do, may take the prompt's place.
      const nudge = refusal.status === 422 && !refusal.rule && shown?.step.awaits === "move";
      if (nudge || !shown) setError(refusal);
      else toast(refusal);
      return refusal;
    } finally {
      if (round === run.round) run.asking = false;
    }
  }

  async function resume() {
    // Turns kept from an older release may no longer fit the guide.
    if ((await reach(savedTurns(), { jump: true }))?.status === 422) await reach([], { jump: true });
  }
  useEffect(() => {
    resume();
    return () => clearTimeout(run.timer);
  }, []);

  return {
    shown,
    error,
    begun: run.turns.length > 0,
    resume,
    /** Resolves to whether the turn was taken. */
    take: async (turn: Turn) => !run.asking && !!shown?.settled && !(await reach([...run.turns, turn])),
    back: () => reach(run.turns.slice(0, -1), { jump: true }),
    restart: () => reach([], { jump: true }),
  };
}
