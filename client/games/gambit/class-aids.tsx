import type { GambitAids } from "../../api.gen";
import { Select } from "../../kit";
import type { ClassAidsProps } from "../../kit/game";
import { ACTS_STUDIED } from "../../study/lines/acts";

export function ClassAids({ aids, onChange }: ClassAidsProps) {
  return (
    <Select
      label="Acts studied"
      hint="Prompted lines come only from these."
      value={(aids as Required<GambitAids>).last_act}
      options={ACTS_STUDIED}
      onChange={(last_act) => onChange({ last_act } satisfies GambitAids)}
    />
  );
}
