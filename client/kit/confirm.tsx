import type { ComponentChildren } from "preact";
import { Refusal } from "./refusal";
import { Sheet } from "./sheet";
import { useTask } from "./task";

interface Props {
  title: string;
  button: string;
  disabled?: boolean;
  /** The sheet closes once this has gone through, and shows why if it is refused. */
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** Asks before something that is hard to undo. Focus starts on the safe answer. */
export function Confirm({ title, button, disabled, onConfirm, onClose, children }: Props) {
  const { run, busy, error } = useTask();
  const confirm = async () => (await run(onConfirm)) && onClose();
  return (
    <Sheet title={title} onClose={onClose}>
      <div class="stack">
        {children}
        <Refusal error={error} />
        <div class="row">
          <button type="button" class="btn primary" disabled={disabled} aria-busy={busy} onClick={confirm}>
            {button}
          </button>
          <button type="button" class="btn" data-focus onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
    </Sheet>
  );
}
