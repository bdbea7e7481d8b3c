import { useEffect, useRef, useState } from "preact/hooks";
import type { ClassCode, ClassView } from "../api.gen";
import { loadGame } from "../games/registry";
import {
  type ApiError,
  api,
  download,
  enterScreen,
  factsOf,
  go,
  Icon,
  leaveScreen,
  listed,
  plural,
  Refusal,
  request,
  Sheet,
  toast,
  url,
  useHistory,
  Waiting,
} from "../kit";
import type { ClassAidsProps } from "../kit/game";
import { WhoCanReach } from "../table/invitation";
import { useGame } from "../table/use-game";
import { ClassLink, keyHeaders } from "./class-link";
import { Codes } from "./codes";
import { type ClassAction, type Confirmation, TableCard } from "./table-card";

const REFRESH = 3000;

function Aids({ game, ...props }: ClassAidsProps & { game: string }) {
  const { client } = useGame(game, loadGame);
  return client?.ClassAids ? <client.ClassAids {...props} /> : null;
}

function useClass(id: string, key: string) {
  const path = `api/classes/${id}`;
  const headers = keyHeaders(key);
  const [view, setView] = useState<ClassView>();
  const [error, setError] = useState<ApiError>();
  // Counts changes, so that a slow poll never overwrites what the teacher has just done.
  const changes = useRef(0);
  useEffect(() => {
    let timer = 0;
    const look = async () => {
      const before = changes.current;
      try {
        const seen = await api<ClassView>(path, undefined, { headers, timeout: 15_000 });
        if (before === changes.current) setView(seen);
        setError(undefined);
      } catch (caught) {
        setError(caught as ApiError);
        if ([403, 404].includes((caught as ApiError).status)) return setView(undefined);
      }
      timer = setTimeout(look, REFRESH);
    };
    look();
    return () => clearTimeout(timer);
  }, []);
  const act = (action: ClassAction) =>
    api<ClassView>(`${path}/actions`, action, { headers }).then((changed) => {
      changes.current++;
      setView(changed);
    }, toast);
  return { view, error, act, path, headers };
}

export function Overview({ id, classKey }: { id: string; classKey: string }) {
  const { view, error, act, path, headers } = useClass(id, classKey);
  const [codes, setCodes] = useState<ClassCode[]>();
  useHistory(() => setCodes(undefined));
  const [confirmation, confirm] = useState<Confirmation>();
  useEffect(() => {
    if (view) document.title = `${view.title} · Revels`;
  }, [view?.title]);

  if (!view) {
    return (
      <div class="stack narrow title-block">
        <h1>Your class</h1>
        {error ? <Refusal error={error} /> : <Waiting>Calling the register…</Waiting>}
        {error && (
          <a class="btn" href={url("class")}>
            Your classes, or a new one
          </a>
        )}
      </div>
    );
  }

  const facts = factsOf(view.game);
  if (codes) {
    return (
      <div class="stack">
        <div class="stack no-print">
          <div class="row spread">
            <h1>QR codes</h1>
            <div class="row">
              <button type="button" class="btn" onClick={leaveScreen}>
                <Icon name="back" />
                Back to the class
              </button>
              <button type="button" class="btn primary" ref={focusOnce} onClick={() => print()}>
                <Icon name="print" />
                Print
              </button>
            </div>
          </div>
          <WhoCanReach reach={view.reach} />
        </div>
        <Codes codes={codes} title={view.title} game={facts.title} />
      </div>
    );
  }

  const players = view.tables.flatMap(({ game }) => game?.seats.filter((seat) => seat.name !== null) ?? []);
  const halted = view.tables.filter(({ paused }) => paused).map(({ number }) => `${number}`);
  const allLocked = view.tables.length > 0 && view.tables.every(({ game }) => game?.locked ?? true);
  const showCodes = () =>
    api<ClassCode[]>(`${path}/codes`, undefined, { headers }).then((fetched) => {
      enterScreen();
      setCodes(fetched);
    }, toast);
  const saveScripts = () =>
    request((response) => response.blob(), `${path}/scripts`, undefined, { headers }).then(
      (archive) => download(`${view.title} scripts.zip`, archive, "application/zip"),
      toast,
    );
  const disband = () =>
    confirm({
      question: "Delete the whole class?",
      warning:
        "Every table and every game will be erased for ever. Download the scripts first if you want them.",
      button: "Delete everything",
      carryOut: () => api(path, undefined, { method: "DELETE", headers }).then(() => go("class"), toast),
    });

  return (
    <div class="stack">
      <div class="title-block class-title">
        <h1>
          <bdi>{view.title}</bdi>
        </h1>
        <p class="lede">
          {facts.title}: {plural(view.tables.length, "table")}, {plural(players.length, "player")}
        </p>
        <div class="class-tools">
          <button type="button" class="btn primary" onClick={showCodes}>
            <Icon name="print" />
            QR codes
          </button>
          <button type="button" class="btn" onClick={saveScripts}>
            <Icon name="download" />
            Every script
          </button>
          <button type="button" class="btn" onClick={() => act({ do: "lock", locked: !allLocked })}>
            <Icon name="lock" />
            {allLocked ? "Unlock all" : "Lock all"}
          </button>
        </div>
        <ClassLink id={id} classKey={classKey} />
      </div>
      {view.reach === "computer" && <WhoCanReach reach={view.reach} />}
      <Refusal error={error} />
      {halted.length > 0 && (
        <p class="notice" role="status">
          The X-card is up at {halted.length > 1 ? "tables" : "table"} {listed(halted)}.
        </p>
      )}
      <div class="desks">
        {view.tables.map((desk) => (
          <TableCard key={desk.number} desk={desk} act={act} confirm={confirm} />
        ))}
      </div>
      <div class="row spread class-foot">
        <Aids game={view.game} aids={view.aids} onChange={(aids) => act({ do: "aids", aids })} />
        <div class="row">
          <button type="button" class="btn" onClick={() => act({ do: "add" })}>
            <Icon name="plus" />
            Add a table
          </button>
          <button type="button" class="btn danger" onClick={disband}>
            Delete the class
          </button>
        </div>
      </div>
      {confirmation && (
        <Sheet title={confirmation.question} onClose={() => confirm(undefined)}>
          <div class="stack">
            <p>{confirmation.warning}</p>
            <div class="row">
              <button
                type="button"
                class="btn primary"
                onClick={() => {
                  confirm(undefined);
                  confirmation.carryOut();
                }}
              >
                {confirmation.button}
              </button>
              <button type="button" class="btn" data-focus onClick={() => confirm(undefined)}>
                Leave it
              </button>
            </div>
          </div>
        </Sheet>
      )}
    </div>
  );
}

const focusOnce = (element: HTMLElement | null): void => element?.focus();
