import { url } from "./api";

export interface Refused {
  message: string;
  rule?: string | null;
  line?: number | null;
}

const RULE_PAGES: Record<string, string> = { G: "gambit", X: "exiles", R: "referee" };

/** Opens beside the game, so that nobody loses their place. */
export function RuleLink({ rule }: { rule: string }) {
  const page = RULE_PAGES[rule.charAt(0)];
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
