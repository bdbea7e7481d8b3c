// The host's way to a public address.
import { useEffect, useState } from "preact/hooks";
import { api, CopyButton, Icon, Refusal, useLoad, useTask, Waiting } from "../kit";

const WHILE_OPENING = 1000;

/** Shown only in the host's own browser. `onChange` is told when links must be written again. */
export function TunnelOffer({ onChange }: { onChange(): void }) {
  const [asked, setAsked] = useState(false);
  const { data, reload } = useLoad("/api/address", { every: asked ? WHILE_OPENING : undefined });
  const { run, busy, error } = useTask();
  const tunnel = data?.tunnel;
  useEffect(() => {
    if (asked && tunnel?.state === "open") {
      setAsked(false);
      onChange();
    }
  }, [asked, tunnel?.state]);
  if (!tunnel) return null;
  if (tunnel.state === "open") {
    return <p class="small muted">The link works until you stop Revels, so keep this computer awake.</p>;
  }
  if (!asked) {
    return (
      <button type="button" class="btn" onClick={() => setAsked(true)}>
        <Icon name="users" />
        Invite friends elsewhere
      </button>
    );
  }
  if (tunnel.state === "opening") return <Waiting>Opening the tunnel. This can take a minute…</Waiting>;
  return (
    <div class="notice small stack">
      <p>
        A tunnel gives this computer a public address until Revels stops. Cloudflare carries the traffic, and
        could read it. Anyone who learns the address can make tables here.
      </p>
      {tunnel.install ? (
        <>
          <p>It needs Cloudflare’s program. Run this in a terminal, and come back:</p>
          <code class="install-command">{tunnel.install}</code>
          <CopyButton text={tunnel.install}>Copy the command</CopyButton>
        </>
      ) : (
        <>
          {tunnel.failure && <p role="alert">{tunnel.failure}</p>}
          <Refusal error={error} />
          <button
            type="button"
            class="btn primary"
            aria-busy={busy}
            onClick={() => run(() => api.post("/api/tunnel")).then(reload)}
          >
            {tunnel.failure ? "Try again" : "Open the tunnel"}
          </button>
        </>
      )}
      <button type="button" class="btn quiet" onClick={() => setAsked(false)}>
        Not now
      </button>
    </div>
  );
}
