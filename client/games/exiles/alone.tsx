// "Try it alone": a table for one person and two bots.
import { useState } from "preact/hooks";
import { Field, Refusal, Toggle, url, useTask } from "../../kit";
import { openTable } from "../../table/create";
import { NameInput } from "../../table/name-input";
import { keepName, NAMELESS, ownName, useOwnName } from "../../table/names";
import { useWriterHost } from "../../table/writer";
import { Storm } from "./scenery";
import "./styles/index.css";

export function Alone() {
  const { run, busy, error } = useTask();
  const writer = useWriterHost();
  const known = useOwnName();
  const [typed, setTyped] = useState<string>();
  const [short, setShort] = useState(false);
  const open = (start: boolean) =>
    run(async () => {
      const given = typed?.trim() ?? (await ownName());
      if (typed && given && given !== known) await keepName(given);
      const table = { game: "exiles", bots: 2, options: { plot: "draw", short } };
      await openTable(table, { name: given || NAMELESS, start });
    });
  return (
    <div class="exiles stack loose">
      <div class="stage-frame on-cloth">
        <div class="stage-head">
          <h1>Try Exiles alone</h1>
        </div>
        <div class="board">
          <Storm />
        </div>
      </div>
      <div class="title-block">
        <p class="lede">
          Make a hero, and play five acts with two bots. They bring heroes of their own, and play the Duke,
          Amanda and everyone else.
        </p>
        <Field label="Your name, for the playscript" hint="You may leave it out.">
          <NameInput autocomplete="nickname" value={typed ?? known} onChange={setTyped} />
        </Field>
        <Toggle
          label="A short play"
          hint="One scene an act, in about twenty minutes."
          checked={short}
          onChange={setShort}
        />
        <button type="button" class="btn primary big" disabled={busy} onClick={() => open(true)}>
          Raise the curtain
        </button>
        <button type="button" class="btn" disabled={busy} onClick={() => open(false)}>
          Choose a plot, or invite a friend
        </button>
        <Refusal error={error} />
      </div>
      <ul class="stack tight narrow">
        <li>
          {writer
            ? `The bots’ speeches are worded by a language model, so what you write in the play is sent to ${writer}. You can turn that off in the table’s settings.`
            : "The bots cannot read what you write. You tap a reply, and may put it in your own words. What you choose changes the story."}
        </li>
        <li>They wait for you. You close your own scenes, and nothing is decided without your yes.</li>
        <li>If you dislike a line of theirs, ask for another.</li>
      </ul>
      <p class="title-block">
        <a href={url("exiles/watch?play=the-two-handled-cup")}>
          Watch <cite>The Two-Handled Cup</cite>, a play made this way
        </a>
      </p>
    </div>
  );
}
