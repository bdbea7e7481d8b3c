// Using a private link: opened as this page's address, or pasted where there is no address bar.
import { useEffect, useState } from "preact/hooks";
import type { LinkPreview } from "../../api.gen";
import { api, Choice, Confirm, Field, isInstalled, plural, Refusal, toast, url, useTask } from "../../kit";
import { Section, type SectionProps, startAgain } from "./section";

interface Offer extends LinkPreview {
  code: string;
}

/** Always asks, since a link that someone else sent would otherwise hand them this device's seats. */
function Agree({
  offer: { code, link, here },
  pupil,
  onClose,
}: {
  offer: Offer;
  pupil?: boolean;
  onClose(): void;
}) {
  // It cannot be undone, so it is chosen for nobody whose name does not match.
  const [merge, setMerge] = useState(
    here ? (here.name && here.name === link.name ? true : undefined) : false,
  );
  const signIn = async () => {
    await api.post("/api/you/sign-in", { body: { code, merge, installed: isInstalled() } });
    await startAgain("signed-in", { forget: pupil || (!!here && !merge) });
  };
  const others =
    here && here.devices > 1 ? `, and so do its ${plural(here.devices - 1, "other device")}` : "";
  return (
    <Confirm
      title={link.name ? `Are you ${link.name}?` : "Is this your link?"}
      button="Yes, sign in"
      disabled={merge === undefined}
      onConfirm={signIn}
      onClose={onClose}
    >
      <p>
        This brings your seats, rehearsal and results to this device. Go on only if you made the link
        yourself.
      </p>
      {here && (
        <Choice<boolean | undefined>
          cards
          label={`This device has been used ${here.name ? `as ${here.name}` : "before"}. Was that you?`}
          value={merge}
          options={[
            {
              value: true,
              label: "That was me",
              hint: `What is here joins the rest${others}. This cannot be undone.`,
            },
            {
              value: false,
              label: "That was someone else",
              hint:
                here.devices > 1
                  ? "They are signed out here, and keep everything on their other devices."
                  : "They are signed out. This is their only device, so they will need their own private link.",
            },
          ]}
          onChange={setMerge}
        />
      )}
    </Confirm>
  );
}

export function SignIn({ you }: SectionProps) {
  const [code, setCode] = useState("");
  const [offer, setOffer] = useState<Offer>();
  const { run, error } = useTask();
  const preview = (given: string) =>
    run(async () => {
      const found = await api.post("/api/you/preview", { body: { code: given } });
      if (found.same) toast("That is your link, and this device is signed in already.");
      // A pupil is never merged with anyone.
      else setOffer({ ...found, code: given, here: you.pupil ? null : found.here });
    });
  useEffect(() => {
    const take = () => {
      const key = new URLSearchParams(location.hash.slice(1)).get("key");
      if (key === null) return;
      // So that the secret stays out of the address bar and of Back.
      history.replaceState(null, "", url("you"));
      setCode(key);
      preview(key).then((read) => read || document.getElementById("link-code")?.focus());
    };
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    preview(code);
  };
  const asking = offer && <Agree offer={offer} pupil={you.pupil} onClose={() => setOffer(undefined)} />;
  if (you.pupil) return asking || <Refusal error={error} />;
  return (
    <Section title="Played on another device?">
      <p>
        Open this page {isInstalled() ? "there, or in this phone’s browser," : "there"} and choose{" "}
        <b>Add a device</b>.
      </p>
      <form class="stack tight" onSubmit={submit}>
        <div class="you-line">
          <Field label="Your private link, or its code">
            <input
              id="link-code"
              type="text"
              autocomplete="off"
              autocapitalize="characters"
              autocorrect="off"
              spellcheck={false}
              value={code}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          </Field>
          <button type="submit" class="btn">
            Sign in
          </button>
        </div>
        <Refusal error={error} />
      </form>
      {asking}
    </Section>
  );
}
