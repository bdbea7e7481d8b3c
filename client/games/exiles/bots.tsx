// What a person needs when bots are in the company.
import { useEffect, useState } from "preact/hooks";
import type { ScriptLine } from "../../api.gen";
import type { Live } from "../../kit/game";
import { awaitsMe } from "../../table/votes";
import { leadsBots, useScreen } from "./context";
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

/**
 * Between scenes the bots leave a lone person to read. This gives the way to let them go on, while they wait.
 * If they have finished with the act, going on agrees to end it, which is all that they propose between scenes.
 */
export function useInterval(): (() => void) | undefined {
  const context = useScreen();
  const { view, seat, live } = context;
  const interval = view.phase === "play" && view.scene === null ? `${view.act}:${view.scenes}` : undefined;
  const [released, release] = useState<string>();
  const going = interval !== undefined && released === interval;
  const vote = live?.table.votes.find(awaitsMe);
  useEffect(() => release(undefined), [interval]);
  useEffect(() => {
    if (going && vote?.kind === "game" && leadsBots(context))
      live?.act({ do: "vote", vote: vote.id, agree: true });
  }, [going, vote?.id]);
  const theirs = view.awaited.length !== 1 || view.awaited[0] !== seat;
  return interval && leadsBots(context) && theirs && !going && !vote ? () => release(interval) : undefined;
}

/** Bots never close a person's scene, so the button is in sight once they have finished with it. */
export function BotButtons() {
  const { view, legal, move } = useScreen();
  const close = useClosing(() => move?.({ move: "close" }));
  const rewordable = useRewordable();
  const last = view.script.lines.findLast((line) => line.text);
  const again = last && rewordable(last) && last.act === view.act && last.scene === view.scene;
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
          Close the scene
        </button>
      )}
    </div>
  );
}
