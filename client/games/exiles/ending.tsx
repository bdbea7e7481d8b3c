// The crowning, the epilogues and the curtain call.

import { useState } from "preact/hooks";
import type { Crown } from "../../api.gen";
import { cx, DraftField, Fleuron, Icon, listed } from "../../kit";
import { AfterGame } from "../../table/after-game";
import { LIMITS, useDeciding, useScreen, useSeatDraft } from "./context";
import { Downloads } from "./downloads";
import { Figure } from "./figures";
import { displayName, heroAt, playerAt } from "./names";

/** In the order of the cast. */
const RULERS = [
  { value: "duke", label: "Duke Orsino" },
  { value: "amanda", label: "Amanda" },
] as const;

export function Crowning() {
  const { view, move } = useScreen();
  const [ruler, setRuler] = useState<Crown["ruler"] | undefined>(view.story.ending?.ruler);
  const deciding = useDeciding("Give the crown");
  const [line, setLine] = useState<string[]>([]);
  const toggle = (seat: string) =>
    setLine(view.seats.filter((each) => line.includes(each) !== (each === seat)));
  return (
    <div class="crowning stack tight">
      <fieldset>
        <legend class="sr-only">The crown goes to</legend>
        <div class="likenesses rulers">
          {RULERS.map(({ value, label }, npc) => (
            <label key={value} class="option">
              <input type="radio" name="ruler" checked={ruler === value} onChange={() => setRuler(value)} />
              <Figure view={view} seat="" npc={npc} />
              {label}
              {ruler === value && <Icon name="crown" />}
            </label>
          ))}
        </div>
      </fieldset>
      <fieldset>
        <legend class="direction">Which heroes, if any, now stand in the ducal line?</legend>
        <div class="likenesses">
          {view.heroes
            .filter((hero) => hero.in_play)
            .map(({ seat, name, fallen, dead }) => (
              <label key={seat} class={cx("option", dead && "dead")}>
                <input type="checkbox" checked={line.includes(seat)} onChange={() => toggle(seat)} />
                <Figure view={view} seat={seat} />
                <span dir="auto">{name}</span>
                {fallen && (
                  <i class="fate">
                    fallen<span class="sr-only">, so cannot win</span>
                  </i>
                )}
                {line.includes(seat) && <Icon name="check" />}
              </label>
            ))}
        </div>
      </fieldset>
      <button
        type="button"
        class="btn primary"
        disabled={!ruler}
        onClick={() => ruler && move?.({ move: "crown", ruler, line })}
      >
        <Icon name="crown" />
        {deciding}
      </button>
    </div>
  );
}

export function Epilogue() {
  const { move, view } = useScreen();
  const draft = useSeatDraft("epilogue");
  const words = view.offers?.words;
  return (
    <DraftField
      draft={draft}
      label="Your epilogue"
      hideLabel
      placeholder="Your hero’s last word…"
      multiline
      verse
      rows={1}
      maxLength={LIMITS.text}
      send="Speak"
      onSend={(text) => move?.({ move: "epilogue", text })}
    >
      {words && !draft.text && (
        <button type="button" class="btn" onClick={() => draft.set(words)}>
          My deeds
        </button>
      )}
    </DraftField>
  );
}

/** The table stops offering a choice of seats once the game is over, but each may still have its say. */
export function Speakers() {
  const context = useScreen();
  const { live, seat } = context;
  if (!live || live.table.held.length < 2) return null;
  return (
    <select
      aria-label="Whose epilogue"
      value={seat ?? ""}
      onChange={({ currentTarget }) => live.switchSeat(currentTarget.value)}
    >
      {live.table.held.map((held) => (
        <option key={held} value={held}>
          {displayName(context, held)}
        </option>
      ))}
    </select>
  );
}

export function CurtainCall() {
  const context = useScreen();
  const { view } = context;
  if (!view.curtain) return null;
  const verdicts = [...view.curtain.verdicts].sort((a, b) => Number(b.won) - Number(a.won));
  const winners = verdicts.filter(({ won }) => won).map(({ seat }) => heroAt(view, seat)?.name ?? "");
  return (
    <div class="curtain-call stack">
      <div class="framed stack">
        <div class="title-block">
          <p class="caps muted">{view.story.ending?.title ?? "The curtain call"}</p>
          <h3>
            {winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}` : "Nobody wins"}
          </h3>
          <p class="direction">{view.curtain.ruler} rules the isle.</p>
          <Fleuron />
        </div>
        <ul class="bare-list stack tight">
          {verdicts.map(({ seat, won, why, reckoning }) => (
            <li key={seat} class={cx("hero-head", !won && "muted", heroAt(view, seat)?.dead && "dead")}>
              <Figure view={view} seat={seat} />
              <p>
                <span class={cx("badge", won && "gold")}>{won ? "Wins" : "Loses"}</span> {why} {reckoning}{" "}
                {playerAt(context, seat) && <i class="muted">Played by {playerAt(context, seat)}.</i>}
              </p>
            </li>
          ))}
        </ul>
      </div>
      <Downloads />
      <AfterGame live={context.live} />
    </div>
  );
}
