import { Icon } from "../../kit";
import { textOf } from "./file";

/** Takes a record's file, chosen or dropped. `onChoose` is given the function that reads it. */
export function RecordChooser({ onChoose }: { onChoose: (read: () => Promise<string>) => void }) {
  return (
    <label class="framed record-drop">
      <input
        type="file"
        onChange={({ currentTarget: input }) => {
          const file = input.files?.[0];
          // Emptied, so that the same file can be chosen again once it is mended.
          if (file) onChoose(() => textOf(file).finally(() => Object.assign(input, { value: "" })));
        }}
      />
      <span class="btn primary">
        <Icon name="upload" />
        Choose a record
      </span>
      <span class="small muted">or drop its file here</span>
    </label>
  );
}
