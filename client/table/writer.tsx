import { Toggle, useLoad } from "../kit";

/** Empty until it is known, and on a server without one. */
export const useWriterHost = (): string => useLoad("/api/writer").data?.host ?? "";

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
