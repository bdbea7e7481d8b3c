import type { GambitMove, GambitView } from "../../api.gen";
import { Refusal, url, useTask } from "../../kit";
import type { Position } from "../../kit/game";
import { Guide, type Spots } from "../../table/guide/guide";
import type { Pace } from "../../table/guide/use-guide";
import { Board } from "./board";
import type { Move } from "./move-types";
import { playNow } from "./play-now";
import "./styles/guide.css";

const SPOTS: Spots = {
  own: ".place.south",
  hand: ".hand .suggested .playing-card",
  trade: ".place.open",
  recital: ".stage",
  miranda: '.place[data-seat="miranda"]',
};

const pace: Pace = ({ position }, last) => {
  const view = position.view as GambitView;
  const latest = view.events.findLast(({ kind }) => ["play", "trick", "pass", "request"].includes(kind));
  if (latest?.kind === "trick") return 1400;
  if (last) return 0;
  return view.request && !view.request.result ? 1400 : 650;
};

function Onward() {
  const { run, busy, error } = useTask();
  return (
    <>
      <button type="button" class="btn primary" disabled={busy} onClick={() => run(playNow)}>
        Play a real game
      </button>
      <a class="btn" href={url("new/gambit")}>
        Invite friends
      </a>
      <Refusal error={error} />
    </>
  );
}

export const GambitGuide = () => (
  <Guide
    game="gambit"
    title="Learn Miranda’s Gambit"
    pace={pace}
    spots={SPOTS}
    meanwhile="The game goes on…"
    onward={<Onward />}
  >
    {({ step, frame, settled, cut }, move) => {
      const { view, legal } = frame.position as Position<GambitView, GambitMove>;
      const asked = settled && step.awaits === "move";
      return (
        <Board
          key={cut}
          view={asked ? view : { ...view, bar: null }}
          legal={asked ? legal : []}
          suggest={asked ? (step.suggest as Move | null) : null}
          names={{ [step.seat]: "you" }}
          move={move}
        />
      );
    }}
  </Guide>
);
