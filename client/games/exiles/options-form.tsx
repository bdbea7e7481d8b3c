import type { ExilesOptions } from "../../api.gen";
import { Choice, capitalised, Toggle } from "../../kit";
import type { OptionsProps } from "../../kit/game";
import { GIFT_NAMES } from "./figures";
import { PlotChoice } from "./story";

export const defaults = {
  options: {
    attack_gifts: GIFT_NAMES,
    reluctant_tie: "challenger_pays",
    plot: "draw",
    short: false,
  } satisfies Required<ExilesOptions>,
  aids: {},
};

const RELUCTANT = [
  {
    value: "challenger_pays",
    label: "The challenger pays",
    hint: "The challenger must ascend after all, and wins.",
  },
  { value: "challenger_yields", label: "The challenger yields", hint: "The defender wins, and nobody pays." },
];

export function OptionsForm({ options, planned, onChange, ...given }: OptionsProps) {
  const disabled = given.disabled || planned;
  const { attack_gifts: gifts, reluctant_tie: reluctant } = { ...defaults.options, ...options };
  const toggle = (gift: string) =>
    onChange({
      options: { attack_gifts: GIFT_NAMES.filter((each) => gifts.includes(each) !== (each === gift)) },
    });
  return (
    <div class="stack">
      <PlotChoice
        draw
        value={(options.plot as string | undefined) ?? null}
        disabled={disabled}
        onChange={(plot) => onChange({ options: { plot } })}
      />
      <Toggle
        label="A short play"
        hint="One scene an act, in about twenty minutes."
        checked={options.short === true}
        disabled={disabled}
        onChange={(short) => onChange({ options: { short } })}
      />
      <fieldset class="choice" disabled={disabled}>
        <legend class="field-label">Gifts that may name a conflict</legend>
        <div class="choice-options">
          {GIFT_NAMES.map((gift) => (
            <label key={gift}>
              <input
                type="checkbox"
                checked={gifts.includes(gift)}
                disabled={gifts.length === 1 && gifts.includes(gift)}
                onChange={() => toggle(gift)}
              />
              {capitalised(gift)}
            </label>
          ))}
        </div>
        <p class="field-hint">
          A Divine of 4 is never beaten outright, so some tables allow only Blade and Policy.
        </p>
      </fieldset>
      <Choice
        label="When neither hero will pay for a tie"
        value={reluctant}
        options={RELUCTANT}
        disabled={disabled}
        onChange={(value) => onChange({ options: { reluctant_tie: value } })}
      />
    </div>
  );
}
