// A stage, as its table shows it.
import type { ComponentChildren } from "preact";
import { Icon, Refusal, url, useLoad } from "../../../kit";
import type { Live } from "../../../kit/game";
import { HearIt } from "../../../kit/voice-controls";
import { Begin } from "./begin";
import { Stars, Terms } from "./stars";

export function StageGoal({ live }: { live: Live }) {
  const { data: stage } = useLoad("/api/tables/{table_id}/stage", live.at);
  if (!stage) return null;
  return (
    <div class="stack tight">
      <h3>{stage.goal}</h3>
      <Terms terms={stage.terms} stars={stage.earned} before={stage.stars} />
    </div>
  );
}

/** `children` are further ways on. The story goes on after a loss too, so that no stage is a wall. */
export function AfterStage({ live, children }: { live: Live; children: ComponentChildren }) {
  const { data: stage, error } = useLoad("/api/tables/{table_id}/stage", live.at);
  if (!stage) return <Refusal error={error} />;
  const [cleared] = stage.earned;
  const { following } = stage;
  const closing = (
    <div class="stage-story stack tight">
      <p data-say={stage.closing}>{stage.closing}</p>
      <HearIt what=".stage-story" />
      <a
        class={cleared ? "btn primary" : "btn"}
        href={url(following ? `journey/${following.id}` : "journey")}
      >
        {following ? `Next: ${following.title}` : "The journey’s end"} <Icon name="next" />
      </a>
    </div>
  );
  return (
    <div class="after-stage stack tight no-print">
      <h3>
        {stage.title} <Stars stars={stage.earned} />
      </h3>
      {cleared ? (
        closing
      ) : (
        <>
          <Begin stage={stage.id} class="btn primary">
            Try again, with the same cards
          </Begin>
          <details>
            <summary>Or go on with the story</summary>
            {closing}
          </details>
        </>
      )}
      <Terms terms={stage.terms} stars={stage.earned} before={stage.stars} />
      <div class="after-game-buttons">
        {cleared && (
          <Begin stage={stage.id} class="btn">
            Play it again
          </Begin>
        )}
        <a class="btn" href={url("journey")}>
          All the stages
        </a>
        {children}
      </div>
    </div>
  );
}
