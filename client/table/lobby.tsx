import { useEffect, useRef, useState } from "preact/hooks";
import type { GameFacts } from "../api.gen";
import {
  announce,
  api,
  cx,
  Headpiece,
  Icon,
  IconButton,
  listed,
  plural,
  Refusal,
  url,
  useTask,
} from "../kit";
import type { GameClient, Live, SeatView } from "../kit/game";
import type { Connection } from "./connection";
import { Invitation } from "./invitation";
import { useJoining } from "./joining";
import { partOf } from "./names";
import { isOffline, ProgramBadge, SeatStatus, Watchers } from "./players";
import { SettingsForm } from "./settings";
import { type Talk, TalkPanel } from "./talk";

interface Props {
  live: Live;
  facts: GameFacts;
  client: GameClient;
  connection: Connection;
  talk: Talk;
  onAskForSeat(): void;
}

function useArrivals(seats: SeatView[]) {
  const names = seats.flatMap((seat) => seat.name ?? []);
  const before = useRef(names);
  useEffect(() => {
    for (const name of names) if (!before.current.includes(name)) announce(`${name} has taken a seat.`);
    for (const name of before.current) if (!names.includes(name)) announce(`${name} has left.`);
    before.current = names;
  });
}

function Seats({ live, facts, client: { SeatNote }, connection, onAskForSeat }: Props) {
  const { table } = live;
  const seated = table.held.length > 0;
  const [adding, setAdding] = useState(false);
  const { join, field, error } = useJoining(live.id, !seated, (seat) => {
    setAdding(false);
    connection.reopen(seat);
  });
  useArrivals(table.seats);
  const joining = table.open && (!seated || adding);
  const taken = table.seats.filter((seat) => seat.name !== null || seat.bot).length;
  const stand = async (seat: string) => {
    if (await live.act({ do: "stand" }, { seat })) connection.reopen(null);
  };

  const seatRow = (seat: SeatView) => (
    <li key={seat.id} class={cx("chair", seat.name === null && "vacant")}>
      <div class="chair-who">
        <p class="row">
          {partOf(seat) && <span class="caps chair-part">{partOf(seat)}</span>}
          {seat.name === null ? (
            <span class="direction">
              {seat.bot ? "a bot" : facts.stand_ins ? "a bot, if nobody sits" : "empty"}
            </span>
          ) : (
            <bdi>{seat.name}</bdi>
          )}
          <ProgramBadge seat={seat} />
          <SeatStatus live={live} seat={seat} />
        </p>
        {SeatNote && (
          <div class="small muted">
            <SeatNote seat={seat.id} />
          </div>
        )}
      </div>
      {joining && seat.free && (
        <button
          type="button"
          class="btn small"
          aria-label={partOf(seat) ? `Sit as ${partOf(seat)}` : "Sit here"}
          onClick={() => join("seats", seat.id)}
        >
          Sit
        </button>
      )}
      {seated && seat.bot && (
        <IconButton
          icon="close"
          label="Remove this bot"
          title="Remove this bot"
          onClick={() => live.act({ do: "remove_bot", seat: seat.id })}
        />
      )}
      {seated &&
        !table.in_class &&
        !table.rounds &&
        !table.held.includes(seat.id) &&
        isOffline(live, seat) && (
          <button
            type="button"
            class="btn small"
            aria-label={`Clear ${seat.name}’s seat`}
            onClick={() => live.act({ do: "away", seat: seat.id })}
          >
            Clear
          </button>
        )}
      {table.held.includes(seat.id) && !(table.in_class && table.locked) && (
        <IconButton
          icon="door"
          label={`Give up ${seat.name}’s seat`}
          title="Give up this seat"
          onClick={() => stand(seat.id)}
        />
      )}
    </li>
  );

  return (
    <section class="framed stack lobby-seats" aria-labelledby="seats">
      <h2 id="seats">The names of the actors</h2>
      {joining && (
        <div class="stack tight">
          {field(() => join("seats"), adding)}
          <Refusal error={error} />
          <button type="button" class="btn primary" onClick={() => join("seats")}>
            Take a seat
          </button>
        </div>
      )}
      {table.seats.length > 0 ? (
        <ul class="bare-list">{table.seats.map(seatRow)}</ul>
      ) : (
        <p class="direction">Nobody has sat down yet.</p>
      )}
      {!seated && !table.open && <p class="notice">Every seat is taken. Stay, and you can watch the game.</p>}
      {seated && <Watchers live={live} />}
      {seated && <Start live={live} facts={facts} connection={connection} taken={taken} />}
      {seated && table.open && facts.bots && !facts.stand_ins && (
        <button type="button" class="btn quiet small" onClick={() => live.act({ do: "add_bot" })}>
          <Icon name="bot" />
          Add a bot
        </button>
      )}
      {seated && table.open && !table.roster && (
        <button type="button" class="btn quiet small" onClick={() => setAdding(!adding)}>
          <Icon name={adding ? "close" : "plus"} />
          {adding ? "Nobody else on this device" : "Add a player on this device"}
        </button>
      )}
      {!seated && table.seats.some((seat) => seat.name !== null) && (
        <button type="button" class="btn small" onClick={onAskForSeat}>
          One of these seats is mine
        </button>
      )}
    </section>
  );
}

function Start({
  live,
  facts,
  connection,
  taken,
}: Pick<Props, "live" | "facts" | "connection"> & { taken: number }) {
  const { run, error } = useTask();
  const bots = facts.stand_ins ? live.table.seats.length - taken : 0;
  const note = live.table.ready
    ? bots > 0 && `${bots === 1 ? "A bot takes the empty chair" : `Bots take the ${bots} empty chairs`}.`
    : `It takes ${facts.fewest} to ${facts.most}: waiting for ${plural(facts.fewest - taken, "more player")}.`;
  return (
    <div class="stack tight lobby-start">
      <button
        type="button"
        class="btn primary big"
        disabled={!live.table.ready}
        onClick={() => run(() => connection.ask(api.post("/api/tables/{table_id}/start", live.asSeat)))}
      >
        Start the game
      </button>
      <Refusal error={error} />
      {note && <p class="small muted">{note}</p>}
    </div>
  );
}

export function Lobby(props: Props) {
  const { live, facts, client, talk } = props;
  const { table } = live;
  const disabled = table.held.length === 0;
  const hosts = disabled && table.open ? table.seats.flatMap((seat) => seat.name ?? []) : [];
  return (
    <div class="lobby">
      <div class="title-block">
        <Headpiece />
        <p class="lede">{facts.tagline}</p>
        {hosts.length > 0 && (
          <p class="direction lobby-welcome">
            <bdi>{listed(hosts)}</bdi> {hosts.length > 1 ? "have" : "has"} kept a seat for you.
          </p>
        )}
        <p class="row centre small">
          {table.held.length > 0 && !table.roster && (
            <a class="btn quiet small lobby-jump" href="#invite">
              <Icon name="users" />
              Invite
            </a>
          )}
          <a class="btn quiet small" href={url(`rules/${table.game}`)} target="_blank" rel="noopener">
            <Icon name="book" />
            Rules
          </a>
          <a class="btn quiet small" href={url(`learn/${table.game}`)} target="_blank" rel="noopener">
            <Icon name="sparkle" />
            Learn it
          </a>
        </p>
      </div>
      <Seats {...props} />
      <div class="stack">
        {!table.roster && (
          <section class="panel stack" aria-labelledby="invite">
            <h2 id="invite">Invite your friends</h2>
            <Invitation id={live.id} />
          </section>
        )}
        {client.LobbyExtra && (
          <div class="panel lobby-extra">
            <client.LobbyExtra live={live} />
          </div>
        )}
      </div>
      <section class="panel stack" aria-labelledby="talk">
        <h2 id="talk">Table talk</h2>
        <TalkPanel live={live} talk={talk} />
      </section>
      <details class="panel lobby-options">
        <summary>
          <h2>Rules and settings</h2>
        </summary>
        <div class="stack">
          {table.in_class && <p class="small muted">Your teacher has chosen these.</p>}
          {disabled && !table.in_class && <p class="small muted">Anyone with a seat can change these.</p>}
          <client.OptionsForm
            options={table.options}
            aids={table.aids}
            seats={table.seats}
            disabled={disabled}
            planned={table.in_class}
            onChange={(change) => live.act({ do: "configure", ...change })}
          />
          <hr />
          <SettingsForm
            shown={client.settings}
            settings={table.settings}
            disabled={disabled || table.in_class}
            inClass={table.in_class}
            onChange={(settings) => live.act({ do: "configure", settings })}
          />
        </div>
      </details>
    </div>
  );
}
