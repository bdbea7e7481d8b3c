import type { GambitAids } from "../../api.gen";
import { Select, Toggle } from "../../kit";
import type { ClassAidsProps } from "../../kit/game";
import { ACTS_STUDIED } from "../../study/lines/acts";

/** Which lines are offered. A table's options have it, and so does a lesson that is under way. */
export function ClassAids({ aids, disabled, onChange }: ClassAidsProps & { disabled?: boolean }) {
  const { last_act, sensitive } = aids as GambitAids;
  return (
    <>
      <Select
        label="Acts studied"
        hint="Prompted lines come only from these."
        value={last_act ?? 5}
        options={ACTS_STUDIED}
        disabled={disabled}
        onChange={(last_act) => onChange({ last_act } satisfies GambitAids)}
      />
      <Toggle
        label="Include sensitive passages"
        hint="Lines of sexual violence, coarse abuse and bawdy may be offered, and bots may recite them."
        checked={!!sensitive}
        disabled={disabled}
        onChange={(sensitive) => onChange({ sensitive } satisfies GambitAids)}
      />
    </>
  );
}
