// A session with the prompter is kept in this browser, so that a reload or a locked phone loses nothing.
import type { PrompterEnding, PrompterVerdict, Ruling } from "../../api.gen";
import { ApiError, announce, api, useStored, useTask } from "../../kit";
import type { Part } from "../lines";

export interface Round {
  asked: { character: Part; line: string; strict: boolean; spent: number[][] };
  verdict: PrompterVerdict;
  /** The referee accepted the line, or the table overruled it. */
  stands: boolean;
  ending?: PrompterEnding;
}

interface Evening {
  character: Part;
  strict: boolean;
  once: boolean;
  /** The spans of each line that was accepted. */
  used: number[][][];
  round?: Round;
}

const FRESH: Evening = { character: "prospero", strict: false, once: false, used: [] };
const MOST_USED = 200;

export const tradeMade = ({ stands, ending }: Round): boolean => stands && !ending?.verdict?.ruling.accepted;

/** A refusal that costs nothing is shown beside the field, with the words still in it. */
function counted(ruling: Ruling | undefined) {
  if (ruling?.retry) throw new ApiError(ruling.message, 422, ruling.reason, ruling.rule);
  if (ruling) announce(`${ruling.accepted ? "Accepted" : "Refused"}. ${ruling.message}`);
}

export function useSession() {
  const [session, keep] = useStored("prompter:1", FRESH);
  const task = useTask();
  const change = (changes: Partial<Evening>) => keep({ ...session, ...changes });
  const { character, strict, once, used, round } = session;

  const recite = (line: string) =>
    task.run(async () => {
      const asked = { character, line, strict, spent: once ? used.flat().slice(-2000) : [] };
      const verdict = await api<PrompterVerdict>("api/prompter/lines", asked);
      counted(verdict.ruling);
      change({ round: { asked, verdict, stands: verdict.ruling.accepted } });
    });

  const finish = (answer: string | null) =>
    task.run(async () => {
      if (!round) return;
      const ending = await api<PrompterEnding>("api/prompter/answers", { ...round.asked, answer });
      counted(ending.verdict?.ruling);
      if (ending.sequel) announce(`The next line is: ${ending.sequel.text}`);
      change({
        round: { ...round, ending },
        used: round.stands ? [...used, ending.spans].slice(-MOST_USED) : used,
      });
    });

  return { ...session, change, recite, finish, error: task.error };
}
