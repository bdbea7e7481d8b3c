// One character's place at the table: who plays it, its goal, and its won cards.

import type { GambitBar, GambitPlayer, SeatView } from "../../api.gen";
import { cx, Icon, listed, toast } from "../../kit";
import { Clock } from "../../table/clock";
import { Chip, Emblem, SuitSign } from "./card";
import { useScreen } from "./context";
import { rove } from "./keyboard";
import {
  bySuit,
  CARD_OF,
  cardName,
  nameOf,
  ofSuit,
  rankName,
  type Seat,
  SUIT_NAMES,
  SUITS,
  sideOf,
  suitOf,
} from "./names";

/** How a pile is picked from during the viewer's trade. */
export interface Picking {
  label: string;
  allowed: string[];
  chosen: string | null;
  suggested?: string;
  first: boolean;
  bar: GambitBar | null;
  onPick(card: string): void;
}

interface Props {
  player: GambitPlayer;
  near: Seat;
  /** Without any cards that still lie on the table. */
  won: string[];
  name?: string;
  occupant?: SeatView;
  hand?: string[];
  picking?: Picking;
  bar?: GambitBar;
  /** Cards to point out. */
  marked: string[];
}

function Pile({ player, won, marked }: { player: GambitPlayer; won: string[]; marked: string[] }) {
  return (
    <ul class="pile bare-list" aria-label={`${nameOf(player.seat)}’s won cards`}>
      {SUITS.map((suit) => {
        const cards = ofSuit(won, suit);
        return (
          <li key={suit} class={cx(suit === suitOf(CARD_OF[player.seat]) && "own-suit")}>
            <SuitSign suit={suit} />
            <span class="sr-only">{`${SUIT_NAMES[suit]}: ${listed(cards.map(rankName)) || "none"}`}</span>
            <span class="run">
              {cards.map((card) => (
                <span
                  key={card}
                  class={cx(marked.includes(card) && "marked")}
                  data-card={card}
                  data-zone={`won-${player.seat}`}
                >
                  <Chip card={card} />
                </span>
              ))}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Pick({ player, picking }: { player: GambitPlayer; picking: Picking }) {
  const cards = bySuit(player.won);
  const stop = picking.chosen ?? cards.find((card) => picking.allowed.includes(card));
  return (
    <div class="pile picking" role="toolbar" aria-label={picking.label} onKeyDown={rove}>
      {cards.map((card) => {
        const allowed = picking.allowed.includes(card);
        return (
          <button
            key={card}
            type="button"
            class={cx(card === picking.suggested && "suggested")}
            aria-label={cardName(card) + (card === picking.suggested ? ", suggested" : "")}
            aria-pressed={card === picking.chosen}
            aria-disabled={!allowed}
            tabIndex={card === stop ? 0 : -1}
            data-card={card}
            data-zone={`won-${player.seat}`}
            data-first={(picking.first && card === stop) || undefined}
            onClick={() =>
              allowed ? picking.onPick(card) : toast(picking.bar ?? "Not that card, just now.")
            }
          >
            <Chip card={card} />
          </button>
        );
      })}
    </div>
  );
}

export function PlayerArea({ player, near, won, name, occupant, hand, picking, bar, marked }: Props) {
  const { view, live, move } = useScreen();
  const { seat } = player;
  const mine = seat === view.seat;
  const winner = view.safe.includes(seat);
  const banned = view.players.find((one) => one.seat === view.seat)?.banned === seat;
  // The cards by which a goal is missed matter only to a score, and a stage, puzzle or lesson has none.
  const scored = live ? !live.table.stage : !move;
  const offline = occupant && !occupant.bot && live?.presence && !live.presence.online.includes(seat);
  const who = occupant?.bot ? (occupant.name ? `bot for ${occupant.name}` : "bot") : (name ?? occupant?.name);
  return (
    <section
      class={cx(
        "place",
        sideOf(seat, near),
        seat === view.turn && "to-move",
        winner && "winner",
        picking && "open",
      )}
      aria-label={nameOf(seat)}
      data-seat={seat}
    >
      <header>
        <Emblem seat={seat} />
        <h3>
          {nameOf(seat)}
          {seat === view.turn && <span class="sr-only">, to move</span>}
        </h3>
        <p class="sitter">
          {!mine && live && occupant?.deadline ? <Clock deadline={occupant.deadline} live={live} /> : null}
          <bdi>{mine && live ? "you" : who}</bdi>
          {occupant?.program && !occupant.bot && <i> program</i>}
          {offline && !mine && !occupant.program && <i> offline</i>}
        </p>
      </header>
      <p class="goal">
        <span>Goal: {player.goal.toLowerCase()}</span>
        <b class={cx(player.distance === 0 && "met")}>
          {winner && <Icon name="crown" />} {winner ? "Wins" : player.standing}
          {scored && player.distance === null && ((mine && view.tricks > 0) || !player.reachable) && (
            <span class="shortfall">, {player.shortfall}&nbsp;off</span>
          )}
        </b>
      </p>
      {picking ? (
        <>
          <p class="picking-label">{picking.label}</p>
          <Pick player={player} picking={picking} />
        </>
      ) : (
        <Pile player={player} won={won} marked={marked} />
      )}
      {bar ? (
        <p class="barred">{bar.message}</p>
      ) : (
        banned &&
        view.turn && (
          <p class="banned">
            <Icon name="lock" /> {move || live ? "You may not ask" : "May not be asked"}
          </p>
        )
      )}
      {hand && hand.length > 0 && (
        <p class="open-hand">
          <span class="caps">In hand</span>
          <span class="sr-only">{listed(bySuit(hand).map(cardName))}</span>
          {bySuit(hand).map((card) => (
            <span key={card} class={cx(marked.includes(card) && "marked")} data-card={card} data-zone="hand">
              <Chip card={card} />
            </span>
          ))}
        </p>
      )}
    </section>
  );
}
