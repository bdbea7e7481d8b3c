import type { GambitView } from "../api.gen";
import type { GameClient } from "../kit/game";
import { Argument } from "./Argument";
import { Emblem } from "./Card";
import type { Seat } from "./cast";
import { defaults, OptionsForm } from "./OptionsForm";
import { Screen } from "./Screen";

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
  SeatNote,
  LobbyExtra: Argument,
} satisfies GameClient<GambitView>;
