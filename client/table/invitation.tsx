import { CopyButton, Icon, Qr, Refusal, useLoad, Waiting } from "../kit";
import { TunnelOffer } from "./tunnel";
import "./invitation.css";

export interface Link {
  url: string;
  qr: { size: number; path: string };
}

export type Reach = "computer" | "network" | "internet";

export function WhoCanReach({ reach }: { reach: Reach }) {
  if (reach === "internet") return <p class="small muted">Anyone who has the link can open it, anywhere.</p>;
  if (reach === "network") {
    return <p class="small muted">Anyone on the same Wi-Fi or network as the host can open the link.</p>;
  }
  return (
    <p class="notice small">
      Only this computer can open this server’s links. For phones on your Wi-Fi, start Revels again with{" "}
      <code class="command">--share</code>, or for friends elsewhere with{" "}
      <code class="command">--tunnel</code>. Your tables will still be here.
    </p>
  );
}

export function LinkField({ link, label }: { link: string; label: string }) {
  return (
    <input
      type="text"
      class="link-field"
      readOnly
      value={link}
      aria-label={label}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

export function LinkCard({ link, what, share }: { link: Link; what: string; share?: boolean }) {
  return (
    <div class="link-card">
      <Qr qr={link.qr} label={`QR code of the ${what}`} />
      <div class="stack tight">
        <LinkField link={link.url} label={`The ${what}`} />
        <CopyButton text={link.url}>Copy {what}</CopyButton>
        {share && "share" in navigator && (
          <button
            type="button"
            class="btn"
            onClick={() => navigator.share({ url: link.url }).catch(() => {})}
          >
            <Icon name="share" />
            Share
          </button>
        )}
      </div>
    </div>
  );
}

export function Invitation({ id }: { id: string }) {
  const { data, error, reload } = useLoad("/api/tables/{table_id}/invitation", { path: { table_id: id } });
  if (!data) return error ? <Refusal error={error} /> : <Waiting>Writing the invitation…</Waiting>;
  return (
    <div class="stack">
      <LinkCard link={data} what="invitation" share />
      <WhoCanReach reach={data.reach} />
      <TunnelOffer onChange={reload} />
    </div>
  );
}
