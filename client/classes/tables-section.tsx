import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ClassCode } from "../api.gen";
import { loadGame } from "../games/registry";
import {
  api,
  Confirm,
  download,
  enterScreen,
  factsOf,
  Icon,
  listed,
  plural,
  toast,
  useHistory,
} from "../kit";
import type { ClassAidsProps } from "../kit/game";
import { WhoCanReach } from "../table/invitation";
import { useGameClient } from "../table/use-game-client";
import { Codes } from "./codes";
import type { SectionProps } from "./section";
import { type Confirmation, TableCard } from "./table-card";

function Aids({ game, ...props }: ClassAidsProps & { game: string }) {
  const { client } = useGameClient(game, loadGame);
  return client?.ClassAids ? <client.ClassAids {...props} /> : null;
}

interface Props extends SectionProps {
  /** The lesson's. */
  title: string;
  note: string;
  ended: boolean;
  controls: ComponentChildren;
  /** Pupils reach their tables by their own codes. */
  rostered: boolean;
  /** Drawn below the tables. */
  children: ComponentChildren;
}

export function TablesSection({ view, act, at, title, note, ended, controls, rostered, children }: Props) {
  const [codes, setCodes] = useState<ClassCode[]>();
  useHistory(() => setCodes(undefined));
  const [confirmation, confirm] = useState<Confirmation>();
  const facts = factsOf(view.game);
  if (codes) return <Codes codes={codes} view={view} />;

  const players = view.tables.flatMap(({ game }) => game?.seats.filter((seat) => seat.name !== null) ?? []);
  const halted = view.tables.filter(({ paused }) => paused).map(({ number }) => `${number}`);
  const allLocked = view.tables.length > 0 && view.tables.every(({ game }) => game?.locked ?? true);
  const showCodes = () =>
    api.get("/api/classes/{class_id}/codes", at).then((fetched) => {
      enterScreen();
      setCodes(fetched);
    }, toast);
  const saveScripts = () =>
    api
      .get("/api/classes/{class_id}/scripts", at)
      .then((archive) => download(`${view.title} scripts.zip`, archive, "application/zip"), toast);

  return (
    <div class="stack">
      <div class="title-block">
        <h2 class="lesson-name">
          <bdi>{title}</bdi>
        </h2>
        <p class="lede">
          {facts.title}: {plural(view.tables.length, "table")}, {plural(players.length, "player")}
          {note}
        </p>
        <div class="class-tools">
          {controls}
          {!(rostered && allLocked) && (
            <button type="button" class={players.length ? "btn" : "btn primary"} onClick={showCodes}>
              <Icon name="print" />
              QR codes
            </button>
          )}
          <button type="button" class="btn" onClick={saveScripts}>
            <Icon name="download" />
            Every script
          </button>
          <button type="button" class="btn" onClick={() => act({ do: "lock", locked: !allLocked })}>
            <Icon name="lock" />
            {allLocked ? "Unlock all" : "Lock all"}
          </button>
        </div>
      </div>
      {ended && (
        <p class="notice" role="status">
          This lesson has ended. Pupils who met too few lines have their questions.
        </p>
      )}
      {view.reach === "computer" && <WhoCanReach reach={view.reach} />}
      {halted.length > 0 && (
        <p class="notice" role="status">
          The X-card is up at {halted.length > 1 ? "tables" : "table"} {listed(halted)}.
        </p>
      )}
      <div class="desks">
        {view.tables.map((table) => (
          <TableCard key={table.number} table={table} act={act} confirm={confirm} />
        ))}
      </div>
      <div class="row spread class-foot">
        <Aids game={view.game} aids={view.aids} onChange={(aids) => act({ do: "aids", aids })} />
        <div class="row">
          <button type="button" class="btn" onClick={() => act({ do: "add" })}>
            <Icon name="plus" />
            Add a table
          </button>
        </div>
      </div>
      {children}
      {confirmation && (
        <Confirm
          title={confirmation.question}
          button={confirmation.button}
          onConfirm={confirmation.carryOut}
          onClose={() => confirm(undefined)}
        >
          <p>{confirmation.warning}</p>
        </Confirm>
      )}
    </div>
  );
}
