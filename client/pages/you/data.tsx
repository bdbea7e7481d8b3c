import { useState } from "preact/hooks";
import { useOwnClasses } from "../../classes/own-classes";
import { api, Confirm, download, Icon, listed, Refusal, Toggle, url, useTask } from "../../kit";
import { isKnown, Section, type SectionProps, startAgain } from "./section";

function Erase({ onClose }: { onClose(): void }) {
  const { classes } = useOwnClasses();
  const doomed = classes?.filter((own) => own.teachers === 1).map((own) => `“${own.title}”`) ?? [];
  const [words, setWords] = useState(false);
  const erase = async () => {
    await api.delete("/api/you", { query: { words } });
    await startAgain("erased", { forget: true });
  };
  return (
    <Confirm
      title="Erase all that is yours?"
      button="Erase everything"
      disabled={!classes}
      onConfirm={erase}
      onClose={onClose}
    >
      <p>This cannot be undone, and signs out every device.</p>
      <ul class="stack tight you-points">
        <li>Your name, rehearsal and results go, with the games that nobody else has sat at.</li>
        <li>Games with other people lose your name and your table talk. Your moves stay.</li>
        <li>Games that you played in a class stay as they are, until its teacher deletes them.</li>
      </ul>
      <Toggle
        label="Erase my script lines too"
        hint="Otherwise the lines that you gave to a play stay in it, with no name."
        checked={words}
        onChange={setWords}
      />
      {doomed.length > 0 && (
        <p class="notice">
          You are the only teacher of {listed(doomed)}, which will be deleted with every pupil’s games.
        </p>
      )}
    </Confirm>
  );
}

export function YourData({ you }: SectionProps) {
  const [erasing, setErasing] = useState(false);
  const { run, busy, error } = useTask();
  const save = () =>
    run(async () => {
      download("revels.zip", await api.get("/api/you/download"), "application/zip");
    });
  return (
    <Section title="What is kept">
      <p>
        {isKnown(you)
          ? "This server keeps your name, your games, your rehearsal and your results."
          : "Nothing, so far. Once you take a seat or rehearse a line, it will be here to download or erase."}{" "}
        <a href={url("manual/you")}>More about this page</a>
      </p>
      {isKnown(you) && (
        <div class="row">
          <button type="button" class="btn" onClick={save}>
            <Icon name="download" />
            {busy ? "Packing…" : "Download it all"}
          </button>
          {you.pupil ? (
            <p class="small muted">Your teacher can change your name, or erase all this.</p>
          ) : (
            <button type="button" class="btn danger" onClick={() => setErasing(true)}>
              <Icon name="trash" />
              Erase it all
            </button>
          )}
        </div>
      )}
      <Refusal error={error} />
      {erasing && <Erase onClose={() => setErasing(false)} />}
    </Section>
  );
}
