import type { ExilesMove, ExilesView } from "../../api.gen";
import type { GameClient } from "../../kit/game";
import { LobbyExtra } from "./lobby";
import { defaults, OptionsForm } from "./options-form";
import { Screen } from "./screen";
import "./styles/index.css";

/** How long a record that plays itself rests on a step: time enough to read its line. */
function dwell({ script, moves, begun }: ExilesView): number {
  const line = script.lines.at(-1);
  const length = line?.id === moves ? line.note.length + line.text.length : 0;
  return begun ? Math.min(12_000, 900 + 45 * length) : 900;
}

export default {
  Screen,
  OptionsForm,
  defaults,
  settings: ["meeting", "pace", "writer", "turn_clock"],
  LobbyExtra,
  dwell,
} satisfies GameClient<ExilesView, ExilesMove>;
