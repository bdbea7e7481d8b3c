// The strip above the table: how far the game has come, and the two events that change the rules.

import { useState } from "preact/hooks";
import type { GambitEvent, GambitView } from "../../api.gen";
import { cx, IconButton, plural, Sheet, Toggle } from "../../kit";
import { Card } from "./card";
import { useScreen } from "./context";
import { StageGoal } from "./journey/at-table";
import { CARD_OF, nameOf } from "./names";
import { fameCounts } from "./options-form";
import { useForcedCards, useFourColours, useGuessing, useSound } from "./preferences";
import { isByPost } from "./shortcuts";
import { sound } from "./sound";
import { Story } from "./story";
import { TradeRequest } from "./trade-request";

function progress(view: GambitView): [string, string] {
  const limit = view.options.act3_turns;
  if (view.phase === "over") return ["Finis", ""];
  if (view.safe.length) return ["Act III", "Last turns"];
  if (view.act === 3) return ["Act III", `Turn ${view.turns + 1}${limit === null ? "" : ` of ${limit}`}`];
  return ["Act II", `Trick ${view.tricks + (view.phase === "play" ? 1 : 0)} of 12`];
}

const DEALS = {
  random: "",
  set: "This deal was set by whoever made the table.",
  picked: "This deal was picked to be worth playing.",
  daily: "This is a daily deal: one try, with no undo and no hints.",
  round: "This is a deal of a round: one try, with no undo and no hints.",
};

function Notes({ view, story }: { view: GambitView; story?: GambitEvent[] }) {
  const { live } = useScreen();
  const deal = DEALS[live?.table.deal ?? "random"];
  const [, rememberGuessing] = useGuessing();
  const [four, setFour] = useFourColours();
  const [forced, setForced] = useForcedCards();
  const [audible, setAudible] = useSound();
  return (
    <div class="gambit-notes stack">
      {live?.table.stage && <StageGoal live={live} />}
      <ul class="cast bare-list">
        {view.players.map(({ seat, goal, banned }) => (
          <li key={seat}>
            <Card card={CARD_OF[seat]} />
            <p>
              <b>{nameOf(seat)}</b> wants {goal.toLowerCase()}, and may not ask {nameOf(banned)}.
            </p>
          </li>
        ))}
      </ul>
      {Number(view.options.least_tricks) > 0 && (
        <p>Nobody wins with fewer than {plural(Number(view.options.least_tricks), "trick")}.</p>
      )}
      {view.options.sole_winner === true && (
        <p>You win only as your own turn in Act III ends, and you win alone.</p>
      )}
      {fameCounts(view.options) && (
        <p>A famous line trades up to three cards each way, in the two suits asked for.</p>
      )}
      <p>
        {view.hearts_broken
          ? "Hearts are broken, so they may be led."
          : "Hearts may not be led until one has been played on another’s lead."}
      </p>
      <p>
        {view.ferdinand
          ? "Ferdinand has reached Miranda, so only she may ask for hearts."
          : "Once Ferdinand, the jack of hearts, reaches Miranda’s won cards, only she may ask for hearts."}
      </p>
      {!live?.table.stage && (
        <p>
          Win or lose, you score by how few cards off your goal you end, beside bots who held your cards. A
          trick that you lack counts as four. {deal}
        </p>
      )}
      {view.warning && <p class="notice">{view.warning.message}</p>}
      {live && view.seat && view.turn && view.options.recitation === "prompted" && !live.table.in_class && (
        <Toggle
          label="Guess along"
          hint="Everyone here may guess the next line when it is put to someone else."
          checked={live.table.aids.guessing === true}
          onChange={async (guessing) => {
            if (await live.act({ do: "configure", aids: { guessing } })) rememberGuessing(guessing);
          }}
        />
      )}
      {!isByPost(live) && (
        <Toggle
          label="Play forced cards"
          hint="When only one card may be played, it is played for you."
          checked={forced}
          onChange={setForced}
        />
      )}
      <Toggle
        label="Four-colour deck"
        hint="Green clubs and blue diamonds."
        checked={four}
        onChange={setFour}
      />
      <Toggle
        label="Sound"
        checked={audible}
        onChange={(on) => {
          setAudible(on);
          sound("trade");
        }}
      />
      {view.request?.result && view.request.line && (
        <>
          <h3>The last recitation</h3>
          <div class="gambit-recap on-cloth">
            <TradeRequest view={view} request={view.request} />
          </div>
        </>
      )}
      {story && (
        <>
          <h3>The story so far</h3>
          <Story events={story} />
        </>
      )}
    </div>
  );
}

export function Status({ story }: { story?: GambitEvent[] }) {
  const { view, live } = useScreen();
  const [open, setOpen] = useState(false);
  const [act, step] = progress(view);
  return (
    <div class="status">
      <h2>
        {/* The game’s acts would be taken for the play’s. */}
        <span class="caps">{live?.table.stage && step ? "" : act}</span> <span class="step">{step}</span>
      </h2>
      <ul class="omens bare-list">
        <li class={cx(view.hearts_broken && "come")}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path
              d={
                view.hearts_broken
                  ? "M10.5 21C6 15.5 1.5 12 1.5 8a4.7 4.7 0 0 1 9-1.8L8 10.5l3.5 3ZM14 21l1-8-3-3 2-4a4.7 4.7 0 0 1 8.5 2c0 4-4.5 7.5-8.5 13Z"
                  : "M12 21C7 15.5 2.5 12 2.5 8A4.8 4.8 0 0 1 12 7a4.8 4.8 0 0 1 9.5 1c0 4-4.5 7.5-9.5 13Z"
              }
            />
          </svg>
          Hearts {view.hearts_broken ? "broken" : "unbroken"}
        </li>
        <li class={cx(view.ferdinand && "come")}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M6 22c0-6 5-7 5.5-11L7 13.5l-3.5-3L8 5l1-3.5 2.5 3C18 5 20.5 12 18.5 22Z" />
          </svg>
          Ferdinand {view.ferdinand ? "has reached Miranda" : "not yet with Miranda"}
        </li>
      </ul>
      <IconButton icon="settings" label="Goals, deck and sound" onClick={() => setOpen(true)} />
      {open && (
        <Sheet title="At this table" class="gambit-sheet" onClose={() => setOpen(false)}>
          <Notes view={view} story={story} />
        </Sheet>
      )}
    </div>
  );
}
