import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { GambitView, SeatView } from "../../api.gen";
import { cx, useMedia } from "../../kit";
import type { AnyMove, Live } from "../../kit/game";
import { ActionBar } from "./action-bar";
import { Ending } from "./ending";
import { useFlight } from "./flight";
import { Hand } from "./hand";
import { useFollowingFocus } from "./keyboard";
import { SEATS, type Seat } from "./names";
import { useFullTrick, useStaged } from "./pacing";
import { PlayerArea } from "./player-area";
import { Recitation } from "./recitation";
import { Status } from "./status";
import { Story, useStory } from "./story";
import { useTrading } from "./trading";
import { Trick } from "./trick";
import "./styles/trick.css";
import "./styles/layout.css";
import "./styles/player-area.css";
import "./styles/hand.css";
import "./styles/recitation.css";
import "./styles/sheets.css";

export interface BoardProps {
  view: GambitView;
  legal?: AnyMove[];
  /** Without it the table is only looked at. A result of false means that the move was refused. */
  onMove?: (move: AnyMove) => unknown;
  /** Players' names, by seat. */
  names?: Record<string, string>;
  /** Hands to lay open, by seat. */
  hands?: Record<string, string[]>;
  /** Who sits nearest, where the view is no seat’s own. */
  behind?: Seat;
  /** A card or a trade to point out. */
  suggest?: AnyMove | null;
  seats?: SeatView[];
  live?: Live;
  /** Tells the story beside the table, where there is room. */
  book?: boolean;
  /** Drawn beside the prompt while the viewer has a choice of card or trade. */
  advice?: ComponentChildren;
  /** Drawn in the ending. */
  children?: ComponentChildren;
}

/** The card table, for a player, a spectator or a step of a record. */
export function Board({
  view,
  legal = [],
  onMove,
  names,
  hands,
  behind = "prospero",
  suggest,
  seats,
  live,
  book = false,
  ...slots
}: BoardProps) {
  const root = useRef<HTMLDivElement>(null);
  const roomy = useMedia("(min-width: 76rem)") && book;
  const playing = !!(onMove || live);
  const story = useStory(view);
  const full = useFullTrick(view);
  const [staged, clearStage] = useStaged(view, playing);
  const choice = useTrading(view, legal, suggest);
  useFlight(root);

  const send =
    onMove &&
    (async (move: AnyMove) => {
      if (staged?.result) clearStage();
      return (await onMove(move)) !== false;
    });
  const may = (name: string) => !!send && legal.some(({ move }) => move === name);
  const playable = (legal.find(({ move }) => move === "play")?.card ?? []) as string[];
  const trading = view.phase === "trade" && (may("trade") || may("pass")) && !full && !staged;
  const ending = staged ? null : view.ending;
  const lying = full ? (view.last_trick?.plays.map(({ card }) => card) ?? []) : [];
  const mine = !!send && (view.turn === view.seat || !!view.ending);
  useFollowingFocus(root, mine ? `${view.seat} ${view.events.at(-1)?.n} ${trading} ${staged?.n}` : null);

  // The two cards of a trade stay marked for a while after it, to show where they went.
  const { request } = view;
  const traded = request?.result === "made" && view.events.some(({ kind }) => kind === "trade");
  const stakes = request && (!request.result || traded) ? [request.give, request.take] : [];
  const marked = suggest ? [suggest.card, suggest.give, suggest.take] : stakes;
  const near = view.seat ?? behind;
  const aside = staged && staged.by !== near && staged.target !== near && !may("play");

  // Clockwise from the viewer's left, so that a screen reader ends at their own place.
  const start = SEATS.indexOf(near) + 1;
  const clockwise = [...view.players.slice(start), ...view.players.slice(0, start)];
  const places = clockwise.map((player) => (
    <PlayerArea
      key={player.seat}
      view={view}
      player={player}
      near={near}
      won={player.won.filter((card) => !lying.includes(card))}
      name={names?.[player.seat]}
      sitter={seats?.find(({ id }) => id === player.seat)}
      live={live}
      marked={marked}
      hand={player.seat === view.seat ? undefined : hands?.[player.seat]}
      picking={trading ? choice.picking(player.seat) : undefined}
      bar={trading ? view.target_bars[player.seat] : undefined}
    />
  ));
  const own = places.pop();

  return (
    <div
      ref={root}
      class={cx("gambit", trading && "trading", staged && "staging", playing && "playing", aside && "aside")}
      data-phase={view.phase}
    >
      {ending && (
        <Ending view={view} ending={ending} teach={!!live}>
          {slots.children}
        </Ending>
      )}
      <div class={cx("cloth on-cloth", ending && "ended")}>
        <Status view={view} story={roomy ? undefined : story} />
        <div class="table-grid">
          {trading && own}
          {places}
          <div class="centre-stage">
            {staged && (
              <Recitation
                view={view}
                request={staged}
                legal={legal}
                live={live}
                onMove={send}
                onClear={playing ? clearStage : undefined}
              />
            )}
            {(!staged || view.trick.length > 0) && <Trick view={view} near={near} full={full} />}
          </div>
          {!trading && own}
        </div>
        {view.turn && (
          <ActionBar
            view={view}
            trading={trading ? choice : undefined}
            mayPass={may("pass")}
            voting={!!live?.table.votes.some(({ kind }) => kind === "game")}
            suggest={suggest}
            onMove={send}
          >
            {(trading || may("play")) && slots.advice}
          </ActionBar>
        )}
        {view.hand.length > 0 && (
          <Hand
            view={view}
            playable={playable}
            suggested={suggest?.card}
            onPlay={
              send && !trading && (!staged || may("play"))
                ? (card) => send({ move: "play", card })
                : undefined
            }
          />
        )}
      </div>
      {roomy && !ending && (
        <section class="side-panel" aria-label="The prompt book">
          <h2>The prompt book</h2>
          <Story events={story} />
        </section>
      )}
    </div>
  );
}
