import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { SeatView } from "../../api.gen";
import { cx, useMedia } from "../../kit";
import { ActionBar } from "./action-bar";
import { type Context, ScreenContext } from "./context";
import { Ending } from "./ending";
import { useFlight } from "./flight";
import { Hand } from "./hand";
import { useFollowingFocus } from "./keyboard";
import { useClothSize } from "./measure";
import { cardsOf, type LegalMove, type Move, offered } from "./move-types";
import { SEATS, type Seat } from "./names";
import { concerns, useFullTrick, useStaged } from "./pacing";
import { PlayerArea } from "./player-area";
import { Recitation } from "./recitation";
import { finishing, isAlone, useForcedCard, useHurry } from "./shortcuts";
import { Status } from "./status";
import { Story, useStory } from "./story";
import { useTrading } from "./trading";
import { Trick } from "./trick";
import "./styles/index.css";

export interface BoardProps extends Omit<Context, "legal"> {
  legal?: LegalMove[];
  /** Players' names, by seat. */
  names?: Record<string, string>;
  /** Hands to lay open, by seat. */
  hands?: Record<string, string[]>;
  /** Who sits nearest, where the view is no seat’s own. */
  behind?: Seat;
  seats?: SeatView[];
  /** Tells the story beside the table, where there is room. */
  sidePanel?: boolean;
  /** Drawn beside the prompt while the viewer has a choice of card or trade. */
  advice?: ComponentChildren;
  /** Drawn in the ending. */
  children?: ComponentChildren;
}

/** The card table, for a player, a spectator or a step of a record. */
export function Board({
  view,
  legal = [],
  move,
  names,
  hands,
  behind = "prospero",
  suggest,
  seats,
  live,
  sidePanel = false,
  ...slots
}: BoardProps) {
  const root = useRef<HTMLDivElement>(null);
  const roomy = useMedia("(min-width: 76rem)") && sidePanel;
  const playing = !!(move || live);
  const story = useStory(view);
  const full = useFullTrick(view);
  const alone = isAlone({ view, live });
  const patient = alone && live?.table.aids.guessing === true && view.options.recitation === "prompted";
  const silent = alone && view.options.recitation === "off";
  const { hurry, hurrying } = useHurry({ view, live }, patient || silent);
  const [staged, clearStage] = useStaged(view, playing, hurrying, patient);
  const choice = useTrading(view, legal, suggest);
  const { cloth, centre } = useClothSize();
  useFlight(root);

  const context: Context = {
    view,
    legal,
    live,
    suggest,
    move:
      move &&
      ((...made) => {
        if (staged?.result) clearStage();
        return move(...made);
      }),
  };
  const forced = useForcedCard(context, silent || (!staged && (alone || !full)));
  const may = (name: Move["move"]) => !!move && offered(legal, name);
  const trading = view.phase === "trade" && (may("trade") || may("pass")) && !full && !staged;
  const ending = staged ? null : view.ending;
  const lying = full ? (view.last_trick?.plays.map(({ card }) => card) ?? []) : [];
  const mine = !!move && (view.turn === view.seat || !!view.guess?.open || !!view.ending);
  useFollowingFocus(root, mine ? `${view.seat} ${view.events.at(-1)?.n} ${trading} ${staged?.n}` : null);

  // The cards of a trade stay marked for a while after it, to show where they went.
  const { request } = view;
  const traded = request?.result === "made" && view.events.some(({ kind }) => kind === "trade");
  const stakes =
    request && (!request.result || traded)
      ? [request.give, request.take, ...(request.extra ?? []).flat()]
      : [];
  const marked = suggest ? cardsOf(suggest) : stakes;
  const near = view.seat ?? behind;
  const aside = staged && !concerns(staged, near) && !view.guess?.open && !may("play");

  // Clockwise from the viewer's left, so that a screen reader ends at their own place.
  const start = SEATS.indexOf(near) + 1;
  const clockwise = [...view.players.slice(start), ...view.players.slice(0, start)];
  const places = clockwise.map((player) => (
    <PlayerArea
      key={player.seat}
      player={player}
      near={near}
      won={player.won.filter((card) => !lying.includes(card))}
      name={names?.[player.seat]}
      occupant={seats?.find(({ id }) => id === player.seat)}
      marked={marked}
      hand={player.seat === view.seat && !trading ? undefined : hands?.[player.seat]}
      picking={trading ? choice.picking(player.seat) : undefined}
      bar={trading ? view.target_bars[player.seat] : undefined}
    />
  ));
  const own = places.pop();

  return (
    <ScreenContext.Provider value={context}>
      <div
        ref={root}
        class={cx(
          "gambit",
          trading && "trading",
          staged && "staging",
          playing && "playing",
          aside && "aside",
        )}
        data-phase={view.phase}
      >
        {ending && <Ending ending={ending}>{slots.children}</Ending>}
        <div ref={cloth} class={cx("cloth on-cloth", ending && "ended")}>
          <Status story={roomy ? undefined : story} />
          <div class="table-grid">
            {trading && own}
            {places}
            <div ref={centre} class="centre-stage">
              {staged && <Recitation request={staged} onClear={playing ? clearStage : undefined} />}
              {(!staged || view.trick.length > 0) && <Trick near={near} full={full} />}
            </div>
            {!trading && own}
          </div>
          <div class="near-edge">
            {view.turn && (
              <ActionBar
                trading={trading ? choice : undefined}
                forced={forced}
                onHurry={hurry}
                onFinish={finishing(context)}
              >
                {(trading || may("play")) && !forced && slots.advice}
              </ActionBar>
            )}
            {view.hand.length > 0 && <Hand active={!trading && (!staged || may("play"))} />}
          </div>
        </div>
        {roomy && !ending && (
          <section class="side-panel" aria-label="The prompt book">
            <h2>The prompt book</h2>
            <Story events={story} />
          </section>
        )}
      </div>
    </ScreenContext.Provider>
  );
}
