import { url } from "./api";
import { allGames } from "./facts";

export interface Refused {
  message: string;
  rule?: string | null;
  line?: number | null;
}

const REFEREE_LETTER = "R";

/** The rules page of a rule, found by the letter with which its number begins. */
const pageOf = (letter: string) =>
  letter === REFEREE_LETTER ? "referee" : allGames().find(({ rule_letter }) => rule_letter === letter)?.name;

/** Opens beside the game, so that nobody loses their place. */
export function RuleLink({ rule }: { rule: string }) {
  const page = pageOf(rule.charAt(0));
  if (!page) return null;
  return (
    <a class="rule-link" href={url(`rules/${page}#${rule}`)} target="_blank" rel="noopener">
      Rule {rule}
    </a>
  );
}

export function RefusalText({ error }: { error: Refused }) {
  const place = error.line && !/\bline \d/i.test(error.message) ? `Line ${error.line}: ` : "";
  return (
    <>
      {place}
      {error.message} {error.rule && <RuleLink rule={error.rule} />}
    </>
  );
}

export function Refusal({ error }: { error?: Refused | null }) {
  if (!error) return null;
  return (
    <p class="refusal" role="alert">
      <RefusalText error={error} />
    </p>
  );
}
