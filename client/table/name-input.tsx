import type { ComponentProps } from "preact";
import { LONGEST_NAME } from "./names";

type Props = Pick<ComponentProps<"input">, "autocomplete" | "placeholder" | "required"> & {
  value: string;
  onChange: (name: string) => void;
};

/** For the name of a person, a class or a lesson, in any script. */
export function NameInput({ onChange, ...rest }: Props) {
  return (
    <input
      type="text"
      dir="auto"
      maxLength={LONGEST_NAME}
      onInput={(event) => onChange(event.currentTarget.value)}
      {...rest}
    />
  );
}
