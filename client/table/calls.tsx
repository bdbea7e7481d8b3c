// Being called to a turn: on this device, in the group's chat, and by a friend's nudge.
import { useState } from "preact/hooks";
import {
  api,
  Field,
  IconButton,
  LastingAddress,
  Refusal,
  Toggle,
  toast,
  url,
  useStored,
  useTask,
} from "../kit";
import type { Live } from "../kit/game";
import { Banner } from "./banners";
import { useCalls } from "./nudge";
import { canPush, needsHomeScreen, usePush } from "./push";

const SERVICES = { discord: "Discord", slack: "Slack", ntfy: "ntfy" };

function HomeScreenSteps({ pupil }: { pupil: boolean }) {
  return (
    <div class="notice small stack tight">
      <p>An iPhone or iPad shows notifications only from its home screen.</p>
      <ol>
        {!pupil && (
          <li>
            Copy your private link from <a href={url("you")}>You</a>.
          </li>
        )}
        <li>Press Safari’s Share button, then Add to Home Screen.</li>
        <li>Open Revels from there, and {pupil ? "type your code" : "paste the link under You"}.</li>
        <li>Come back here.</li>
      </ol>
    </div>
  );
}

export function ThisDevice({
  table,
  label,
  pupil = false,
}: {
  table: string;
  label: string;
  pupil?: boolean;
}) {
  const { on, set, busy, error } = usePush(table);
  if (needsHomeScreen()) return <HomeScreenSteps pupil={pupil} />;
  return (
    <>
      <Toggle
        label={label}
        hint={
          canPush()
            ? "On this device, for all your tables, even with Revels closed. Not while you are looking."
            : "This browser or network offers no notifications. The tab’s title still shows your turn."
        }
        checked={on === true}
        disabled={on === undefined || busy}
        onChange={set}
      />
      <Refusal error={error} />
    </>
  );
}

function Chat({ live }: { live: Live }) {
  const { data, reload } = useCalls(live);
  const [address, setAddress] = useState("");
  const { run, busy, error } = useTask();
  if (!data) return null;
  const connect = async (event: Event) => {
    event.preventDefault();
    // ntfy shows a topic's address without its scheme.
    const body = { url: address.includes("://") ? address : `https://${address.trim()}` };
    if (await run(() => api.put("/api/tables/{table_id}/webhook", { ...live.at, body }))) {
      setAddress("");
      reload();
    }
  };
  const stop = () => run(() => api.delete("/api/tables/{table_id}/webhook", live.at)).then(reload);
  return (
    <form class="stack" onSubmit={connect}>
      <h3>In your group’s chat</h3>
      <p class="small" role="status">
        {data.webhook ? `Turns are announced in ${SERVICES[data.webhook]}` : "Turns can be announced there"},
        by name, with a link that opens only for this table’s players.
      </p>
      {!data.webhook && (
        <Field
          label="The webhook’s address"
          hint="In Discord: Edit Channel, Integrations, Webhooks. In Slack: an incoming webhook. In ntfy: a topic’s address. It is never shown again."
        >
          <input
            type="text"
            inputMode="url"
            autocapitalize="none"
            spellcheck={false}
            required
            autocomplete="off"
            value={address}
            onInput={(event) => setAddress(event.currentTarget.value)}
          />
        </Field>
      )}
      <Refusal error={error} />
      {data.webhook ? (
        <button key="stop" type="button" class="btn" aria-busy={busy} onClick={stop}>
          Stop announcing
        </button>
      ) : (
        <button key="start" type="submit" class="btn" aria-busy={busy}>
          Announce turns
        </button>
      )}
    </form>
  );
}

export function Calls({ live }: { live: Live }) {
  return (
    <div class="stack">
      <ThisDevice table={live.id} label="Notify me of my turn" pupil={live.table.in_class} />
      {!live.table.in_class && <Chat live={live} />}
      {live.table.settings.meeting === "post" && <LastingAddress for="post" />}
    </div>
  );
}

/** For a seated player at a table by post, until they accept or decline. */
export function CallsOffer({ live, onExplain }: { live: Live; onExplain(): void }) {
  const [declined, decline] = useStored("calls-declined", false);
  const { on, set, busy, error } = usePush(live.id);
  if (declined || !(on === false || needsHomeScreen())) return null;
  return (
    <Banner text={error?.message ?? "Be told when it is your turn?"}>
      <button
        type="button"
        class="btn small primary"
        aria-busy={busy}
        onClick={() =>
          canPush() ? set(true).then((done) => done && toast("You will be told.")) : onExplain()
        }
      >
        Notify me
      </button>
      <IconButton icon="close" label="Do not notify me" onClick={() => decline(true)} />
    </Banner>
  );
}
