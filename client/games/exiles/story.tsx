// The shape of the story: how each act opens, the plot, and ideas for one player.
import { useEffect, useState } from "preact/hooks";
import { IconButton, Refusal, Select, useLoad, useStored } from "../../kit";
import { ownKey, useDeciding, useScreen, useSheetMove } from "./context";
import { numeral } from "./names";
import { StrikeQuotes } from "./strike";

function Chorus({ verse, speaker = "Chorus" }: { verse: string; speaker?: string }) {
  return (
    <div class="speech chorus">
      <p class="speaker">
        <span class="caps">{speaker}</span>
      </p>
      <p class="words">
        {verse.split("\n").map((row) => (
          <span key={row}>{row} </span>
        ))}
      </p>
    </div>
  );
}

export function ActOpening({ act }: { act: number }) {
  const { story } = useScreen().view;
  const opening = story.openings[act - 1];
  if (!opening) return null;
  const news = opening.chorus && opening.news;
  return (
    <div class="act-opening stack tight">
      <h3 class="act-title">Act {numeral(act)}</h3>
      {opening.chorus && <Chorus verse={opening.chorus} />}
      {news && <p class="small muted centred">{news}</p>}
      <p class="act-question">{opening.question}</p>
      <StrikeQuotes quotes={opening.quotes} />
    </div>
  );
}

/** What the ruler and the Chorus say once the crown is given. */
export function LastWords() {
  const { story, curtain } = useScreen().view;
  return (
    <div class="act-opening stack tight">
      {story.ending?.speech && <Chorus speaker={curtain?.ruler} verse={story.ending.speech} />}
      {story.last_words && <Chorus verse={story.last_words} />}
    </div>
  );
}

/** One idea at a time. It goes for good when it is dismissed, or when a scene ends. */
export function Idea() {
  const context = useScreen();
  const { view, live, playing, paused } = context;
  const [spent, setSpent] = useStored<string[]>(ownKey(context, "ideas"), []);
  const idea = view.offers?.suggestions.find(({ id }) => !spent.includes(id));
  const [shown, setShown] = useState<string>();
  useEffect(() => {
    if (view.scene === null && shown) setSpent([...spent, shown]);
    setShown(view.scene === null ? undefined : idea?.id);
  }, [view.scene, idea?.id]);
  if (!live || !playing || paused || view.conflict) return null;
  const brief = view.offers?.brief;
  if (brief?.wants || brief?.cue) {
    const entrance = view.script.lines.findLast(
      ({ kind, seat }) => kind === "entrance" && seat === context.seat,
    );
    const spoken = view.script.lines.some(
      ({ id, seat }) => seat === context.seat && id > (entrance?.id ?? 0),
    );
    return (
      <details class="idea" open={!spoken}>
        <summary>Notes for your part</summary>
        {brief.wants && (
          <p>
            <b>You want:</b> {brief.wants}
          </p>
        )}
        {brief.secret && (
          <p>
            <b>The secret,</b> which you may not know: {brief.secret}
          </p>
        )}
        {brief.cue && (
          <p>
            <b>You might say:</b> {brief.cue}
          </p>
        )}
      </details>
    );
  }
  // While bots have the story in hand, an idea would only come between their question and its replies.
  const led = context.seats.some(({ bot }) => bot) && !view.scene_done;
  if (!idea || led) return null;
  return (
    <div class="idea row">
      <p>
        <b>An idea:</b> {idea.text}
      </p>
      <IconButton icon="close" label="Dismiss this idea" onClick={() => setSpent([...spent, idea.id])} />
    </div>
  );
}

interface Choosing {
  value: string | null;
  /** Offers to leave it to chance. */
  draw?: boolean;
  disabled?: boolean;
  onChange(plot: string | null): void;
}

export function PlotChoice({ draw, ...select }: Choosing) {
  const plots = useLoad("/api/exiles/plots").data ?? [];
  const options = [
    ...(draw ? [{ value: "draw", label: "Draw one", hint: "A plot is drawn as the play starts." }] : []),
    ...plots.map(({ key, title, premise, subjects }) => ({
      value: key,
      label: title,
      hint: subjects.length ? `${premise} It touches on ${subjects.join(" and ")}.` : premise,
    })),
    { value: null, label: "No plot", hint: "The quarrel of the Duke and Amanda is yours to invent." },
  ];
  const hint = options.find(({ value }) => value === select.value)?.hint;
  return <Select label="The plot" options={options} hint={hint} {...select} />;
}

function PlotChange() {
  const current = useScreen().view.story.plot?.key ?? null;
  const [plot, setPlot] = useState(current);
  const deciding = useDeciding("Change it");
  const { send, error } = useSheetMove();
  return (
    <details>
      <summary>{current ? "Change the plot, or go without" : "Take up a plot"}</summary>
      <div class="stack tight">
        <PlotChoice value={plot} onChange={setPlot} />
        <Refusal error={error} />
        <button
          type="button"
          class="btn"
          disabled={plot === current}
          onClick={() => send({ move: "plot", plot })}
        >
          {deciding}
        </button>
      </div>
    </details>
  );
}

/** The plot as far as it is known, and the present act's question. */
export function Story() {
  const { view, live, playing } = useScreen();
  const { plot, openings } = view.story;
  const opening = view.phase === "play" && openings.at(-1);
  const parts = plot && { "The secret": plot.secret, "The turn": plot.turn, "The crisis": plot.crisis };
  return (
    <div class="stack tight">
      <h3>{plot?.title ?? "The story"}</h3>
      {plot && <p>{plot.premise}</p>}
      {Object.entries(parts ?? {}).map(
        ([label, words]) =>
          words && (
            <p key={label}>
              <b>{label}.</b> {words}
            </p>
          ),
      )}
      {opening && <p class="act-question">{opening.question}</p>}
      {opening && <StrikeQuotes quotes={opening.quotes} />}
      {live && playing && (view.phase === "play" || view.phase === "casting") && (
        <PlotChange key={plot?.key} />
      )}
    </div>
  );
}
