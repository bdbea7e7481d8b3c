import type { Live } from "../../kit/game";
import { WriterNotice } from "./bots";
import { Boundaries } from "./safety";

export function LobbyExtra({ live }: { live: Live }) {
  return (
    <div class="stack tight">
      <h2>Lines and veils</h2>
      <Boundaries live={live} />
      <p class="small muted">
        In play, anyone can raise the X-card to pause the scene and strike words from it.
      </p>
      <WriterNotice live={live} />
    </div>
  );
}
