// What a person needs when bots are in the company.
import type { ScriptLine } from "../../api.gen";
import type { Live } from "../../kit/game";
import { useScreen } from "./context";
import { offered } from "./move-types";
import { useClosing } from "./telling";

export function WriterNotice({ live }: { live?: Live }) {
  if (!live?.table.writer) return null;
  return (
    <p class="small muted">
      A language model words the bots’ speeches. The play, the sheets and the lines and veils go to{" "}
      <bdi>{live.table.writer}</bdi>.
    </p>
  );
}

export function useRewordable(): (line: ScriptLine) => boolean {
  const { seats } = useScreen();
  return (line) => line.rewordable && seats.some(({ id, bot }) => bot && id === line.seat);
}

/** Bots never close a person's scene, so the button is in sight once they have finished with it. */
export function BotButtons() {
  const { view, legal, move } = useScreen();
  const close = useClosing(() => move?.({ move: "close" }));
  const rewordable = useRewordable();
  const last = view.script.lines.findLast((line) => line.text);
  const again = last && rewordable(last) && last.act === view.act && view.phase === "play";
  const mayClose = view.scene_done && offered(legal, "close");
  if (!again && !mayClose) return null;
  return (
    <div class="row bot-buttons">
      {again && (
        <button type="button" class="btn small" onClick={() => move?.({ move: "reword", line: last.id })}>
          Ask for another line
        </button>
      )}
      {mayClose && (
        <button type="button" class="btn small primary" onClick={close}>
          End the scene
        </button>
      )}
    </div>
  );
}
