import type { GambitMove, GambitView } from "../../api.gen";
import { factsOf } from "../../kit";
import type { GameClient } from "../../kit/game";
import { Emblem } from "./card";
import { ClassAids } from "./class-aids";
import { LobbyExtra } from "./lobby";
import type { Seat } from "./names";
import { defaults, houseRules, OptionsForm } from "./options-form";
import { Screen } from "./screen";

const WISHES: Record<Seat, string> = {
  prospero: "Wants no spades",
  miranda: "Wants only hearts",
  ariel: "Wants no diamonds",
  caliban: "Wants only clubs",
};

function SeatNote({ seat }: { seat: string }) {
  return (
    <span class="gambit-wish">
      <Emblem seat={seat as Seat} /> {WISHES[seat as Seat]}
    </span>
  );
}

export default {
  Screen,
  OptionsForm,
  defaults,
  classDefaults: (last_act) => ({
    options: houseRules(factsOf("gambit").presets.balanced ?? {}),
    aids: { last_act },
  }),
  deals: true,
  settings: ["match", "post", "level", "pace", "hints", "turn_clock", "line_clock"],
  SeatNote,
  ClassAids,
  LobbyExtra,
} satisfies GameClient<GambitView, GambitMove>;
