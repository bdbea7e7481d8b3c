import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./art";

type Props = Omit<ComponentProps<"button">, "type" | "class" | "children"> & {
  icon: IconName;
  label: string;
};

/** A button that shows only an icon. `label` names it for a screen reader. */
export function IconButton({ icon, label, ...rest }: Props) {
  return (
    <button type="button" class="btn quiet icon" aria-label={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
