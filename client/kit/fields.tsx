import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { cx } from "./words";

interface Labelled {
  label: ComponentChildren;
  hint?: ComponentChildren;
}

export function Field({ label, hint, children }: Labelled & { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
      {hint && <span class="field-hint">{hint}</span>}
    </label>
  );
}

interface Choosing<T> extends Labelled {
  value: T;
  options: readonly { value: T; label: ComponentChildren; hint?: ComponentChildren; disabled?: boolean }[];
  onChange: (value: T) => void;
  disabled?: boolean;
}

/** Radio buttons. Cards show every option's hint; a segmented row shows the chosen one's. */
export function Choice<T>({ cards, ...props }: Choosing<T> & { cards?: boolean }) {
  const name = useId();
  const hint = (!cards && props.options.find((option) => option.value === props.value)?.hint) || props.hint;
  return (
    <fieldset class={cx("choice", cards && "cards")} disabled={props.disabled}>
      <legend class="field-label">{props.label}</legend>
      <div class="choice-options">
        {props.options.map((option) => (
          <label key={String(option.value)}>
            <input
              type="radio"
              name={name}
              checked={option.value === props.value}
              disabled={option.disabled}
              onChange={() => props.onChange(option.value)}
            />
            {cards ? <b>{option.label}</b> : option.label}
            {cards && option.hint && <span class="field-hint">{option.hint}</span>}
          </label>
        ))}
      </div>
      {hint && <p class="field-hint">{hint}</p>}
    </fieldset>
  );
}

export function Select<T>({ label, hint, value, options, onChange, disabled }: Choosing<T>) {
  const id = useId();
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      <select
        id={id}
        value={options.findIndex((option) => option.value === value)}
        disabled={disabled}
        onChange={(event) => {
          const option = options[event.currentTarget.selectedIndex];
          if (option) onChange(option.value);
        }}
      >
        {options.map((option, index) => (
          <option key={String(option.value)} value={index} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
      {hint && <p class="field-hint">{hint}</p>}
    </div>
  );
}

interface Toggling extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Toggle({ label, hint, checked, onChange, disabled }: Toggling) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>
        <span class="field-label">{label}</span>
        {hint && <span class="field-hint">{hint}</span>}
      </span>
      <span class="toggle-track" />
    </label>
  );
}
