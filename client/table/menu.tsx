import type { GameFacts } from "../api.gen";
import { go, href, Icon, type IconName, Sheet, switchTheme, TextSettings, Toggle, url } from "../kit";
import type { GameClient, Live } from "../kit/game";
import { Calls } from "./calls";
import { Invitation } from "./invitation";
import { AskForSeat, type Seated } from "./joining";
import { BorrowedSeat, RejoinLink, shownName } from "./lending";
import { Players } from "./players";
import { ReportWords } from "./report";
import { expiryDate, isSolo, SeriesGames } from "./series";
import { SettingsForm } from "./settings";

export type MenuPage =
  | "menu"
  | "invite"
  | "rejoin"
  | "borrowed"
  | "lock"
  | "seat"
  | "games"
  | "settings"
  | "calls"
  | "text"
  | "report"
  | "delete";

interface Props {
  page: MenuPage;
  live: Live;
  facts: GameFacts;
  shownSettings: GameClient["settings"];
  over: boolean;
  open(page: MenuPage | null): void;
  onSeated: Seated;
}

const othersSeated = ({ table }: Live) =>
  table.seats.some((seat) => seat.name !== null && !table.held.includes(seat.id));

function Menu({ live, facts, over, open }: Props) {
  const { table } = live;
  const seated = table.held.length > 0;
  const borrowed = table.seat !== null && table.borrowed.includes(table.seat);
  const secondSeat = borrowed && table.held.length > table.borrowed.length;
  const playing = table.started && !over;
  const away = table.seats.some((seat) => seat.id === table.seat && seat.away);
  const item = (icon: IconName, label: string, onClick: () => void) => (
    <button type="button" class="btn quiet" onClick={onClick}>
      <Icon name={icon} />
      {label}
    </button>
  );
  const stepAway = () => live.act({ do: "away" }).then((done) => done && open(null));
  return (
    <div class="stack">
      {table.started && <Players live={live} facts={facts} playing={playing} onDone={() => open(null)} />}
      <div class="menu">
        {(table.number > 1 || table.rematch) && item("first", "Earlier games", () => open("games"))}
        {!isSolo(table) && !table.roster && item("users", "Invite", () => open("invite"))}
        {(table.rounds > 0 || table.round_of) && (
          <a class="btn quiet" href={url(`t/${table.round_of ?? table.series}/rounds`)}>
            <Icon name="users" />
            The round
          </a>
        )}
        <a class="btn quiet" href={url(`rules/${table.game}`)} target="_blank" rel="noopener">
          <Icon name="book" />
          The rules
        </a>
        {seated && !borrowed && !table.roster && item("link", "Rejoin link", () => open("rejoin"))}
        {borrowed && item("link", "Borrowed seat", () => open("borrowed"))}
        {!table.rematch &&
          (!seated || (playing && !facts.secret && !table.roster)) &&
          item("user", seated ? "Another seat" : "Ask for a seat", () => open("seat"))}
        {seated && playing && !away && item("door", "Step away", stepAway)}
        {seated && !table.rematch && item("settings", "Settings", () => open("settings"))}
        {seated && !isSolo(table) && item("bell", "Notifications", () => open("calls"))}
        {seated && (
          <a class="btn quiet" href={url(`t/${table.latest}?screen`)} target="_blank" rel="noopener">
            <Icon name="eye" />
            Shared screen
          </a>
        )}
        {item("sound", "Text and voice", () => open("text"))}
        {item("moon", "Light or dark", switchTheme)}
        {table.started && (over || !facts.secret) && !table.daily && (
          <a
            class="btn quiet"
            href={href("/api/tables/{table_id}/record", live.at)}
            download={`${table.game}.jsonl`}
          >
            <Icon name="download" />
            The record
          </a>
        )}
        {seated && table.in_class && item("bell", "Report words", () => open("report"))}
        {seated && !secondSeat && !table.in_class && item("trash", "Delete the table", () => open("delete"))}
      </div>
      {table.expires !== null && (
        <p class="small muted">
          This server deletes tables that nobody uses. This one is kept until {expiryDate(table.expires)}, and
          longer with every move or remark.
        </p>
      )}
    </div>
  );
}

function Settings({ live, facts, shownSettings, open }: Props) {
  const { table } = live;
  return (
    <div class="stack">
      <Toggle
        label="Lock the table"
        hint={
          table.in_class
            ? "Only your teacher can."
            : table.daily || table.round_of
              ? "Nobody may watch this deal while others may still play it."
              : "Nobody without a seat can watch or join."
        }
        checked={table.locked}
        disabled={table.in_class || !!table.round_of}
        onChange={(locked) =>
          locked && !othersSeated(live) ? open("lock") : live.act({ do: "lock", locked })
        }
      />
      {table.settings.meeting === "post" && facts.secret && (
        <Toggle
          label="Play my forced cards for me"
          hint="When you have only one card to play, it is played at once, even while you are away. Its speed may tell the others that you had no choice."
          checked={table.forced}
          onChange={(play) => live.act({ do: "forced", play })}
        />
      )}
      <hr />
      {table.in_class && <p class="small muted">Your teacher has chosen these.</p>}
      <SettingsForm
        shown={isSolo(table) ? ["pace"] : shownSettings}
        settings={table.settings}
        disabled={table.in_class}
        inClass={table.in_class}
        onChange={(settings) => live.act({ do: "configure", settings })}
      />
    </div>
  );
}

/** A lone player who lost this device would have nobody to let them back in. */
function LockAlone({ live, open }: Props) {
  const lock = async () => (await live.act({ do: "lock", locked: true })) && open("settings");
  return (
    <RejoinLink live={live}>
      <p class="notice small">
        Nobody else is at this table, so without this link or this device you could not get back in.
      </p>
      <button type="button" class="btn primary" onClick={lock}>
        I have saved it: lock the table
      </button>
    </RejoinLink>
  );
}

function Deletion({ live, open }: Props) {
  const { number, rematch } = live.table;
  const others = othersSeated(live);
  const remove = async () => {
    if (!(await live.act({ do: "delete" }))) return;
    if (others || rematch) open(null);
    else go("");
  };
  return (
    <div class="stack">
      <p>
        {number > 1 || rematch ? "Every game played at this table, with its record," : "The game, its record"}{" "}
        and all the talk will be erased for everyone, for ever.
        {(live.table.daily || live.table.round_of) && " You will not get another try at this deal."}
        {live.table.rounds > 0 && " So will its rounds and everyone’s standings."}
        {others && " The other players will be asked first."}
      </p>
      <div class="row">
        <button type="button" class="btn primary danger" onClick={remove}>
          Delete it
        </button>
        <button type="button" class="btn" data-focus onClick={() => open(null)}>
          Keep it
        </button>
      </div>
    </div>
  );
}

const TITLES: Record<Exclude<MenuPage, "rejoin">, string> = {
  menu: "This table",
  invite: "Invite your friends",
  borrowed: "A borrowed seat",
  lock: "Save your way back first",
  seat: "Ask for a seat",
  games: "This table’s games",
  settings: "Settings",
  calls: "Notifications",
  text: "Text and voice",
  report: "Report to your teacher",
  delete: "Delete this table?",
};

export function TableSheet(props: Props) {
  const { page, live, facts, over, open, onSeated } = props;
  return (
    <Sheet
      key={page}
      title={page === "rejoin" ? `${shownName(live)}’s rejoin link` : TITLES[page]}
      onClose={() => open(null)}
    >
      {page === "menu" && <Menu {...props} />}
      {page === "invite" && (
        <div class="stack">
          <Invitation id={live.id} />
          {live.table.locked && <p class="notice small">The table is locked, so the link lets nobody in.</p>}
        </div>
      )}
      {page === "rejoin" && <RejoinLink live={live} />}
      {page === "borrowed" && (
        <BorrowedSeat
          live={live}
          onDone={() => {
            open(null);
            onSeated(null);
          }}
        />
      )}
      {page === "lock" && <LockAlone {...props} />}
      {page === "seat" && (
        <AskForSeat live={live} facts={facts} over={over} onSeated={onSeated} onDone={() => open(null)} />
      )}
      {page === "games" && <SeriesGames live={live} />}
      {page === "settings" && <Settings {...props} />}
      {page === "calls" && <Calls live={live} />}
      {page === "text" && <TextSettings />}
      {page === "report" && <ReportWords live={live} />}
      {page === "delete" && <Deletion {...props} />}
    </Sheet>
  );
}
