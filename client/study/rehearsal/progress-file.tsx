import { useRef, useState } from "preact/hooks";
import { ApiError, api, href, Icon, plural, Refusal, url, useTask } from "../../kit";

/** Far above a file with every line of the play. */
const LARGEST = 8 * 2 ** 20;

export function ProgressFile({ anything, reload }: { anything: boolean; reload: () => void }) {
  const task = useTask();
  const picker = useRef<HTMLInputElement>(null);
  const [news, setNews] = useState("");
  const load = async (file: File) => {
    setNews("");
    if (file.size > LARGEST)
      throw new ApiError("That is far too large to be a rehearsal file.", 413, "too_large");
    const bytes = new Blob([file], { type: "application/octet-stream" });
    const { added, updated } = await api.post("/api/rehearsal/import", { body: bytes });
    setNews(
      added || updated
        ? `${plural(added, "card")} added, and ${updated || "none"} brought up to date.`
        : "You already have everything in that file.",
    );
    reload();
  };
  return (
    <section class="keeping stack tight">
      <h2>Take it with you</h2>
      <p class="muted">
        This server keeps your progress for <a href={url("you")}>all your devices</a>. A file carries it to
        another server, and loading one adds to what is there.
      </p>
      <div class="row">
        {anything && (
          <a class="btn" href={href("/api/rehearsal/export")} download>
            <Icon name="download" />
            Save a file
          </a>
        )}
        <button type="button" class="btn" onClick={() => picker.current?.click()}>
          <Icon name="upload" />
          Load a file
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={async ({ currentTarget: input }) => {
            const file = input.files?.[0];
            if (file) await task.run(() => load(file));
            input.value = "";
          }}
        />
      </div>
      <p role="status">{news}</p>
      <Refusal error={task.error} />
    </section>
  );
}
