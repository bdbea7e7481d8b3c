// A session with the prompter is kept in this browser, so that a reload or a locked phone loses nothing.
import type { PrompterEnding, PrompterVerdict, Ruling } from "../../api.gen";
import { ApiError, announce, api, useStored, useTask } from "../../kit";
import type { Part } from "../lines";

type Span = [number, number];

export interface Round {
  asked: { character: Part; line: string; strict: boolean; spent: Span[] };
  verdict: PrompterVerdict;
  /** The referee accepted the line, or the table overruled it. */
  stands: boolean;
  ending?: PrompterEnding;
  /** The table's verdict on an answer that the referee refused, or could not judge. */
  answered?: boolean;
}

interface Session {
  character: Part;
  strict: boolean;
  once: boolean;
  /** The spans of each line that was accepted under "No line twice". */
  used: Span[][];
  /** When the last of them was used, in milliseconds. */
  usedAt?: number;
  round?: Round;
}

const FRESH: Session = { character: "prospero", strict: false, once: false, used: [] };
const UNJUDGED: PrompterEnding = { verdict: null, place: null, sequel: null, spans: [] };
const MOST_USED = 200;
/** After this long with no line, the game in which the lines were used is taken to be over. */
const LONGEST_PAUSE = 2 * 60 * 60 * 1000;

export const tradeMade = ({ stands, ending, answered }: Round): boolean =>
  stands && !answered && !ending?.verdict?.ruling.accepted;

/** A refusal that costs nothing is shown beside the field, with the words still in it. */
function counted(ruling: Ruling | undefined) {
  if (ruling?.retry) throw new ApiError(ruling.message, 422, ruling.reason, ruling.rule);
  if (ruling) announce(`${ruling.accepted ? "Accepted" : "Refused"}. ${ruling.message}`);
}

export function useSession() {
  const [session, keep] = useStored("prompter:1", FRESH);
  const task = useTask();
  const change = (changes: Partial<Session>) => keep({ ...session, ...changes });
  const { character, strict, once, round } = session;
  // A page can stay open overnight, so this is asked afresh for each line.
  const used = () => (once && Date.now() - (session.usedAt ?? 0) < LONGEST_PAUSE ? session.used : []);

  const recite = (line: string) =>
    task.run(async () => {
      const asked = { character, line, strict, spent: used().flat().slice(-2000) };
      const verdict = await api.post("/api/prompter/lines", { body: asked });
      counted(verdict.ruling);
      change({ round: { asked, verdict, stands: verdict.ruling.accepted } });
    });

  const finish = (answer: string | null) =>
    task.run(async () => {
      if (!round) return;
      const ending = await api.post("/api/prompter/answers", { body: { ...round.asked, answer } });
      counted(ending.verdict?.ruling);
      if (ending.sequel) announce(`The next line is: ${ending.sequel.whole ?? ending.sequel.text}`);
      change({
        round: { ...round, ending },
        ...(once &&
          round.stands && {
            used: [...used(), ending.spans as Span[]].slice(-MOST_USED),
            usedAt: Date.now(),
          }),
      });
    });

  const settle = (answered: boolean) =>
    round &&
    change({
      round: { ...round, answered, ending: round.ending ?? UNJUDGED },
    });

  return { ...session, used: used(), settle, change, recite, finish, error: task.error };
}
