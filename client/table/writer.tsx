// The language model that a host may have named, to word the bots' speeches.
import type { WriterView } from "../api.gen";
import { Toggle, useLoad } from "../kit";

/** Empty until it is known, and on a server without one. */
export const useWriterHost = (): string => useLoad<WriterView>("api/writer").data?.host ?? "";

interface Props {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function WriterToggle(props: Props) {
  const host = useWriterHost();
  if (!host) return null;
  return (
    <Toggle
      label="A language model words the bots’ speeches"
      hint={`The scene, the heroes’ sheets and the lines and veils are sent to ${host}.`}
      {...props}
    />
  );
}
