import type { GambitAids } from "../../api.gen";
import { Select } from "../../kit";
import type { ClassAidsProps } from "../../kit/game";

const ACTS = [1, 2, 3, 4, 5].map((value) => ({
  value,
  label: value === 1 ? "Act 1" : value === 5 ? "The whole play" : `Acts 1 to ${value}`,
}));

export function ClassAids({ aids, onChange }: ClassAidsProps) {
  return (
    <Select
      label="Acts studied"
      hint="Prompted lines come only from these."
      value={(aids as Required<GambitAids>).last_act}
      options={ACTS}
      onChange={(last_act) => onChange({ last_act } satisfies GambitAids)}
    />
  );
}
