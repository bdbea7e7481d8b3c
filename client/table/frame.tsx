// Everything round a game at a live table.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Snapshot } from "../api.gen";
import {
  announce,
  Empty,
  factsOf,
  Icon,
  IconButton,
  type IconName,
  Refusal,
  Sheet,
  toast,
  url,
  useLoad,
  useMedia,
  Waiting,
} from "../kit";
import type { Live, LoadGame, Position, SendMove } from "../kit/game";
import type { AnyMove } from "../kit/move-types";
import { useAttention } from "./attention";
import { Banners, Reconnecting } from "./banners";
import { Bar, GameArea, NeedsReload } from "./bar";
import { CallsOffer } from "./calls";
import { Clock } from "./clock";
import type { Connection } from "./connection";
import { TableIsFull } from "./full";
import { FreedSeat } from "./joining";
import { LessonNotice } from "./lesson-notice";
import { Lobby } from "./lobby";
import { type MenuPage, TableSheet } from "./menu";
import { isSolo, useRematch, useRounds } from "./series";
import { LatestTalk, type Talk, TalkPanel, useTalk } from "./talk";
import { useGameClient } from "./use-game-client";
import { useTable } from "./use-table";
import { Votes } from "./votes";
import "./frame.css";
import "./lobby.css";

interface ToolProps {
  icon: IconName;
  word: string;
  label: string;
  count?: number;
  onClick(): void;
}

function Tool({ icon, word, label, count, onClick }: ToolProps) {
  return (
    <button type="button" class="btn quiet icon worded" aria-label={label} onClick={onClick}>
      <Icon name={icon} />
      <span class="word">{word}</span>
      {count ? <span class="unread">{Math.min(count, 99)}</span> : null}
    </button>
  );
}

/** Beside the game where there is room, so that one can talk and play at once. */
function TalkWindow({ live, talk, onClose }: { live: Live; talk: Talk; onClose(): void }) {
  const roomy = useMedia("(min-width: 60rem)");
  const panel = <TalkPanel live={live} talk={talk} focus={roomy} />;
  if (!roomy) {
    return (
      <Sheet title="Table talk" onClose={onClose}>
        {panel}
      </Sheet>
    );
  }
  const close = () => {
    onClose();
    document.querySelector<HTMLElement>(".table-bar [aria-label^='Table talk']")?.focus();
  };
  return (
    <section
      class="talk-window"
      aria-label="Table talk"
      onKeyDown={(event) => event.key === "Escape" && !event.isComposing && close()}
    >
      <div class="sheet-head">
        <h2>Table talk</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <div class="sheet-body">{panel}</div>
    </section>
  );
}

/** Says what happened when the game begins, or this device's seat is voted to it or from it. */
function useNews({ table }: Live) {
  const { started } = table;
  const seated = table.held.length > 0;
  const before = useRef({ started, seated });
  useEffect(() => {
    const was = before.current;
    before.current = { started, seated };
    if (started && !was.started) {
      scrollTo(0, 0);
      announce("The game begins.");
    } else if (started && seated !== was.seated) {
      toast(seated ? "The seat is yours." : "This device no longer holds your seat. You are watching now.");
    }
  }, [started, seated]);
}

interface Props {
  connection: Connection;
  snapshot: Snapshot;
  live: Live;
  move: SendMove;
  loadGame: LoadGame;
}

function Frame({ connection, snapshot, live, move, loadGame }: Props) {
  const { table, over } = snapshot;
  const facts = factsOf(table.game);
  const { client, failed } = useGameClient(table.game, loadGame);
  const [page, open] = useState<MenuPage | null>(null);
  const [talking, setTalking] = useState(false);
  const talk = useTalk(live, talking || !table.started);
  useAttention(table, facts.title);
  useNews(live);
  useRematch(live, connection.shared);
  useRounds(live);

  const mine = table.seats.find((seat) => seat.id === table.seat);
  const tools = (
    <>
      <Clock deadline={mine?.deadline} live={live} warn />
      {table.locked && (
        <>
          <Icon name="lock" />
          <span class="sr-only">The table is locked.</span>
        </>
      )}
      {mine && table.started && !over && !isSolo(table) && (
        <Tool icon="undo" word="Undo" label="Undo my last move" onClick={() => live.act({ do: "undo" })} />
      )}
      {table.started && (
        <Tool
          icon="talk"
          word="Talk"
          label={talk.unread ? `Table talk, ${talk.unread} unread` : "Table talk"}
          count={talk.unread}
          onClick={() => setTalking(!talking)}
        />
      )}
      <Tool icon="menu" word="Table" label="Table menu" onClick={() => open("menu")} />
    </>
  );
  const askForSeat = () => open("seat");

  return (
    <>
      <Bar title={facts.title} tools={tools}>
        {connection.interrupted && <Reconnecting connection={connection} />}
        <Votes live={live} />
        {!connection.shared && <Banners live={live} facts={facts} over={over} onAskForSeat={askForSeat} />}
        {mine && !over && table.settings.meeting === "post" && (
          <CallsOffer live={live} onExplain={() => open("calls")} />
        )}
        {table.in_class && <LessonNotice live={live} over={over} />}
        {!over && !facts.secret && <TableIsFull live={live} />}
        {talk.latest && <LatestTalk key={talk.latest.id} line={talk.latest} />}
        {talking && <TalkWindow live={live} talk={talk} onClose={() => setTalking(false)} />}
      </Bar>
      <GameArea>
        {failed && <NeedsReload />}
        {!failed && !client && <Waiting>Setting the table…</Waiting>}
        {client && !table.started && (
          <Lobby
            live={live}
            facts={facts}
            client={client}
            connection={connection}
            talk={talk}
            onAskForSeat={askForSeat}
          />
        )}
        {client && table.started && (
          <client.Screen
            position={snapshot as unknown as Position<unknown, AnyMove>}
            seat={table.seat}
            seats={table.seats}
            move={move}
            live={live}
          />
        )}
      </GameArea>
      {page && (
        <TableSheet
          page={page}
          live={live}
          facts={facts}
          shownSettings={client?.settings ?? []}
          over={over}
          open={open}
          onSeated={(seat) => connection.reopen(seat)}
        />
      )}
    </>
  );
}

function Unavailable({ connection }: { connection: Connection }) {
  const { status, snapshot } = connection;
  const pupil = useLoad("/api/you", { when: status === "locked" }).data?.pupil;
  const moved = pupil && !!snapshot?.table.in_class;
  useEffect(() => {
    if (moved) location.replace(url("pupil"));
  }, [moved]);
  const home = (
    <a class="btn primary" href={url()}>
      To the home page
    </a>
  );
  if (status === "gone") {
    return (
      <Empty title={snapshot ? "This table has been deleted" : "There is no such table"}>
        <p class="lede">
          {snapshot
            ? "Its games and its talk are melted into air, into thin air."
            : "It may have been deleted, or the link may have been cut short."}
        </p>
        {home}
      </Empty>
    );
  }
  if (status === "locked" && connection.trouble?.code === "pupils_only") {
    return (
      <Empty title="This table is for one class">
        <p class="lede">Only its pupils can see it, once they have typed the code on their slip.</p>
        <a class="btn primary" href={url("join")}>
          Type my code
        </a>
      </Empty>
    );
  }
  if (status === "locked") {
    return (
      <Empty title="This table is locked">
        <p class="lede">
          Only its players can see it. A player’s rejoin link works for as long as they hold the seat, and so
          does the private link from their You page. Otherwise ask for it to be unlocked, and this page will
          let you in.
        </p>
        <FreedSeat id={connection.id} onSeated={(seat) => connection.reopen(seat)} />
        {pupil ? (
          <a class="btn primary" href={url("pupil")}>
            Find my table
          </a>
        ) : (
          home
        )}
      </Empty>
    );
  }
  return <Waiting>{status === "connecting" ? "Finding your table…" : "Reconnecting…"}</Waiting>;
}

export function Table({ id, loadGame }: { id: string; loadGame: LoadGame }) {
  const { connection, live, move } = useTable(id);
  const { snapshot, status, trouble } = connection;
  useEffect(() => {
    if (status === "gone") announce("The table is gone.");
    if (status === "locked") announce("The table is locked.");
  }, [status]);
  if (snapshot && live && status !== "gone" && status !== "locked") {
    return <Frame connection={connection} snapshot={snapshot} live={live} move={move} loadGame={loadGame} />;
  }
  return (
    <>
      <Bar title="Revels">{status !== "gone" && status !== "locked" && <Refusal error={trouble} />}</Bar>
      <Unavailable connection={connection} />
    </>
  );
}
