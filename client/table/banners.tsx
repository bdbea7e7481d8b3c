// The strips under the bar. Each appears only while it asks something of the player.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameFacts } from "../api.gen";
import { announce, cx, Icon, IconButton, Sheet, url } from "../kit";
import type { Live, SeatView } from "../kit/game";
import type { Connection } from "./connection";
import { nameOf } from "./names";
import { awayLabel, isOffline } from "./players";
import { expiresSoon, expiryDate } from "./series";

/** Long enough that a reload or a brief loss of signal bothers nobody. */
const ABSENCE_NOTICED = 8000;

export function Banner({
  text,
  kind,
  children,
}: {
  text: string;
  kind?: string;
  children?: ComponentChildren;
}) {
  useEffect(() => announce(text), [text]);
  return (
    <div class={cx("banner", kind)}>
      <p class="banner-text">{text}</p>
      {children}
    </div>
  );
}

export function Reconnecting({ connection }: { connection: Connection }) {
  useEffect(() => () => (connection.status === "live" ? announce("Connected again.") : undefined), []);
  const { status, trouble, unsent } = connection;
  const cause = status === "crowded" ? "The server has too many visitors just now." : trouble?.message;
  const text = `Reconnecting… ${cause ?? (unsent ? "What you did will be sent." : "Your game is safe.")}`;
  return (
    <Banner text={text} kind="reconnecting">
      <button type="button" class="btn small" onClick={() => connection.wake()}>
        Try now
      </button>
    </Banner>
  );
}

function Absent({ live, facts, seat }: { live: Live; facts: GameFacts; seat: SeatView }) {
  const [noticed, setNoticed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticed(true), ABSENCE_NOTICED);
    return () => clearTimeout(timer);
  }, []);
  if (!noticed) return null;
  return (
    <Banner text={`Waiting for ${nameOf(seat)}, who is not connected.`}>
      <button type="button" class="btn small" onClick={() => live.act({ do: "away", seat: seat.id })}>
        {awayLabel(facts, nameOf(seat))}
      </button>
    </Banner>
  );
}

/** Several players on one device. Where hands are secret, a sheet hides the cards while it is passed on. */
function HeldSeats({ live, facts }: { live: Live; facts: GameFacts }) {
  const { seats, held, seat: shown } = live.table;
  const [next, setNext] = useState<SeatView>();
  useEffect(() => setNext(undefined), [shown]);
  return (
    <nav class="held-seats" aria-label="Seats on this device">
      {seats
        .filter((seat) => held.includes(seat.id))
        .map((seat) => (
          <button
            key={seat.id}
            type="button"
            class={cx("btn small", seat.waiting && "waited")}
            aria-pressed={seat.id === shown}
            onClick={() => seat.id === shown || (facts.secret ? setNext(seat) : live.switchSeat(seat.id))}
          >
            {seat.waiting && <Icon name="bell" />}
            <bdi>{nameOf(seat)}</bdi>
            {seat.waiting && <span class="sr-only">, to move</span>}
          </button>
        ))}
      {next && (
        <Sheet
          title={`Pass the device to ${nameOf(next)}`}
          class="curtain"
          onClose={() => setNext(undefined)}
        >
          <div class="stack">
            <button type="button" class="btn primary big" data-focus onClick={() => live.switchSeat(next.id)}>
              Show my hand
            </button>
          </div>
        </Sheet>
      )}
    </nav>
  );
}

interface Props {
  live: Live;
  facts: GameFacts;
  over: boolean;
  onAskForSeat(): void;
}

function Expiring({ live }: { live: Live }) {
  const { expires, held } = live.table;
  if (!expiresSoon(expires)) return null;
  return (
    <Banner text={`This table will be deleted on ${expiryDate(expires)}, unless someone uses it.`}>
      {held.length > 0 && (
        <button type="button" class="btn small" onClick={() => live.act({ do: "keep" })}>
          Keep it
        </button>
      )}
    </Banner>
  );
}

function awayText(live: Live, seat: SeatView): string {
  if (!live.table.started) return "You are marked away.";
  if (live.table.deserted) return "Everyone is away, so the game is paused.";
  return seat.bot ? "A bot is standing in for you." : "You are offstage.";
}

export function Banners(props: Props) {
  const { table } = props.live;
  return (
    <>
      <Expiring live={props.live} />
      {table.room_paused && !props.over && <Banner text="Your teacher has paused the room." kind="calling" />}
      {table.muted && <Banner text="Your teacher has muted you: the others see no words of yours." />}
      {table.rounds > 0 && (props.over || !table.started || !table.seat) && (
        <Banner text={`This table is playing round ${table.rounds}, each in their own time.`}>
          <a class="btn small primary" href={url(`t/${table.series}/rounds`)}>
            To the round
          </a>
        </Banner>
      )}
      <GameBanners {...props} />
    </>
  );
}

function GameBanners({ live, facts, over, onAskForSeat }: Props) {
  const { table } = live;
  const [justWatching, setJustWatching] = useState(false);
  const seated = table.held.length > 0;
  const away = table.seats.find((seat) => seat.id === table.seat && seat.away);
  const back = away && (
    <Banner text={awayText(live, away)} kind="calling">
      <button type="button" class="btn small primary" onClick={() => live.act({ do: "back" })}>
        I’m back
      </button>
    </Banner>
  );
  if (!table.started) return back || null;
  if (table.rematch) {
    return (
      <Banner
        text={table.latest === table.rematch ? "A rematch is on." : "This is an earlier game."}
        kind="calling"
      >
        <a class="btn small primary" href={url(`t/${table.latest}`)}>
          Go to the latest game
        </a>
      </Banner>
    );
  }
  if (over) {
    if (seated || !table.open) return null;
    return (
      <Banner text="This game is over, and a seat is free for the next.">
        <button type="button" class="btn small" onClick={onAskForSeat}>
          Join in
        </button>
      </Banner>
    );
  }
  const asking = table.votes.some((vote) => vote.kind === "claim" && vote.yours);
  const awaited = table.seats.find((seat) => seat.waiting && !seat.away && isOffline(live, seat));
  const patient = table.settings.meeting === "post" || table.votes.some((vote) => vote.kind === "away");
  return (
    <>
      {!seated && !justWatching && !asking && (
        <Banner text={table.deserted ? "The game is paused until a player returns." : "You are watching."}>
          <button type="button" class="btn small" onClick={onAskForSeat}>
            {table.open ? "Join in" : "Ask for a seat"}
          </button>
          <IconButton icon="close" label="Just watch" onClick={() => setJustWatching(true)} />
        </Banner>
      )}
      {back}
      {seated && awaited && !patient && !table.room_paused && (
        <Absent key={awaited.id} live={live} facts={facts} seat={awaited} />
      )}
      {table.held.length > 1 && <HeldSeats live={live} facts={facts} />}
    </>
  );
}
