import { useEffect, useState } from "preact/hooks";
import type { OwnDevice, PrivateLink } from "../../api.gen";
import { ago, api, Confirm, Icon, Refusal, Sheet, toast, useTask, Waiting } from "../../kit";
import { LinkCard, WhoCanReach } from "../../table/invitation";
import { Loans } from "./loans";
import { isKnown, Section, type SectionProps, startAgain } from "./section";

const labelOf = (device: OwnDevice): string => device.label ?? "A browser";

function LinkSheet({ onClose }: { onClose(): void }) {
  const [link, setLink] = useState<PrivateLink>();
  const { run, error } = useTask();
  useEffect(() => {
    run(async () => setLink(await api.post("/api/you/link")));
  }, []);
  return (
    <Sheet title="Your private link" onClose={onClose}>
      <div class="stack">
        <p>Scan or open this on another device. Keep a copy, and losing a phone loses you nothing.</p>
        <p class="notice small">Keep it to yourself: whoever has it is you, at every table.</p>
        <Refusal error={error} />
        {link ? (
          <>
            <LinkCard link={link} what="private link" />
            <p>In a home-screen app, open You, and paste the link or type its code:</p>
            <p class="you-code" translate={false}>
              {link.code}
            </p>
            {link.reach === "computer" && <WhoCanReach reach={link.reach} />}
          </>
        ) : (
          !error && <Waiting>Cutting a key…</Waiting>
        )}
      </div>
    </Sheet>
  );
}

interface Leaving extends SectionProps {
  device: OwnDevice;
  onClose(): void;
}

function SignOut({ you, reload, device, onClose }: Leaving) {
  const signOut = async () => {
    await api.delete("/api/you/devices/{device}", { path: { device: device.id } });
    if (device.current) await startAgain("signed-out", { forget: true });
    toast("That device is signed out.");
    reload();
  };
  const title = device.current ? "Sign out of this device?" : `Sign out ${labelOf(device)}?`;
  return (
    <Confirm title={title} button="Sign out" onConfirm={signOut} onClose={onClose}>
      {device.current ? (
        <p>It will no longer hold your seats or your rehearsal. Nothing is erased.</p>
      ) : (
        <p>
          It stops seeing your hands at once. Your private links and rejoin links stop working too, since it
          may have copies.
        </p>
      )}
      {you.devices.length === 1 && (
        <p class="notice">
          This is your only device. Without a copy of your private link, you cannot get back in.
        </p>
      )}
    </Confirm>
  );
}

function SignOutOthers({ reload, onClose }: Omit<Leaving, "device" | "you">) {
  const signOut = async () => {
    await api.delete("/api/you/devices");
    toast("Only this device is signed in now.");
    reload();
  };
  return (
    <Confirm
      title="Sign out everywhere else?"
      button="Sign out the others"
      onConfirm={signOut}
      onClose={onClose}
    >
      <p>
        Only this device will hold your seats. That includes those that a rejoin link has lent. All your
        private links and rejoin links stop working.
      </p>
    </Confirm>
  );
}

export function YourDevices({ you, reload }: SectionProps) {
  const [open, setOpen] = useState<"link" | "others" | OwnDevice>();
  const close = () => setOpen(undefined);
  if (!isKnown(you)) return null;
  return (
    <Section title="Your devices">
      <ul class="bare-list you-list">
        {you.devices.map((device) => (
          <li key={device.id}>
            <span>
              <b>{labelOf(device)}</b>
              <span class="field-hint">
                {device.current
                  ? "This device"
                  : device.seen
                    ? `Last used ${ago(device.seen)}`
                    : "Not used lately"}
              </span>
            </span>
            <button
              type="button"
              class="btn small"
              aria-label={`Sign out ${device.current ? "this device" : labelOf(device)}`}
              onClick={() => setOpen(device)}
            >
              Sign out
            </button>
          </li>
        ))}
        <Loans again={you} />
      </ul>
      <div class="row">
        <button type="button" class="btn primary" onClick={() => setOpen("link")}>
          <Icon name="link" />
          Add a device
        </button>
        <button type="button" class="btn" onClick={() => setOpen("others")}>
          Sign out everywhere else
        </button>
      </div>
      {open === "link" && (
        <LinkSheet
          onClose={() => {
            close();
            reload();
          }}
        />
      )}
      {open === "others" && <SignOutOthers reload={reload} onClose={close} />}
      {typeof open === "object" && <SignOut you={you} reload={reload} device={open} onClose={close} />}
    </Section>
  );
}
