// Lines and veils, and the X-card. Nothing that they send or show says who used them.

import { useState } from "preact/hooks";
import type { Boundary } from "../../api.gen";
import { Choice, capitalised, DraftField, IconButton, useDraft, useLoad } from "../../kit";
import type { Live } from "../../kit/game";

type Kind = Boundary["kind"];

const KINDS: { value: Kind; label: string; hint: string }[] = [
  { value: "line", label: "A line", hint: "A line is never crossed: it has no place in this play." },
  { value: "veil", label: "A veil", hint: "Behind a veil it may happen, but offstage and undescribed." },
];

export function Boundaries({ live }: { live: Live }) {
  const draft = useDraft(`${live.id}:boundary`);
  const [kind, setKind] = useState<Kind>("line");
  const subjects = useLoad("/api/exiles/subjects").data ?? [];
  const seated = live.table.held.length > 0 && live.table.seat !== null;
  const set = [
    ...live.table.lines.map((text) => ({ kind: "line" as const, text })),
    ...live.table.veils.map((text) => ({ kind: "veil" as const, text })),
  ];
  return (
    <div class="boundaries stack">
      <p class="muted">
        Name anything that you would rather not meet in this story. Nobody is told who asked, and nobody need
        say why.
      </p>
      {set.length > 0 && (
        <ul class="bare-list">
          {set.map((each) => (
            <li key={`${each.kind}:${each.text}`}>
              <span class={each.kind === "line" ? "badge accent" : "badge"}>
                {each.kind === "line" ? "Line" : "Veil"}
              </span>
              <bdi>{each.text}</bdi>
              {seated && (
                <IconButton
                  icon="close"
                  label={`Remove the ${each.kind}: ${each.text}`}
                  onClick={() => live.act({ do: "boundary", ...each, remove: true })}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {seated && (
        <div class="stack tight">
          <Choice label="Add" value={kind} options={KINDS} onChange={setKind} />
          <DraftField
            draft={draft}
            label="What to keep out"
            hideLabel
            placeholder={kind === "line" ? "Harm to children" : "Torture"}
            maxLength={500}
            send="Add"
            onSend={(text) => live.act({ do: "boundary", kind, text })}
          />
          <details>
            <summary>Common subjects</summary>
            <p class="small muted">
              Plots, suggestions and bots keep clear of these once a line or a veil names them. Anything else
              is for the people to keep out.
            </p>
            <div class="row">
              {subjects.map(capitalised).map((text) => (
                <button
                  key={text}
                  type="button"
                  class="btn small"
                  disabled={set.some((each) => each.text === text)}
                  onClick={() => live.act({ do: "boundary", kind, text })}
                >
                  {text}
                </button>
              ))}
            </div>
          </details>
        </div>
      )}
    </div>
  );
}

export function XCard({ live }: { live: Live }) {
  return (
    <button
      type="button"
      class="btn quiet x-card"
      aria-label="X-card: pause the scene, without giving your name"
      title="Pause the scene, without giving your name"
      disabled={live.table.paused}
      onClick={() => live.act({ do: "x_card", raised: true })}
    >
      <span aria-hidden="true">X</span>
    </button>
  );
}

export function Pause({ live, playing }: { live: Live; playing: boolean }) {
  return (
    <div class="stack tight">
      <p>
        Nobody need say who raised it, or why. Strike any words that should go, or agree to steer the story
        elsewhere.
      </p>
      {playing && (
        <button type="button" class="btn primary" onClick={() => live.act({ do: "x_card", raised: false })}>
          Lower the card and play on
        </button>
      )}
    </div>
  );
}
