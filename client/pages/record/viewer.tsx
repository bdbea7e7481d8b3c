import { useEffect, useState } from "preact/hooks";
import type { RecordStep } from "../../api.gen";
import { loadGame } from "../../games/registry";
import {
  type ApiError,
  askOfRecord,
  capitalised,
  download,
  factsOf,
  go,
  href,
  IconButton,
  type IconName,
  keepInHistory,
  keptInHistory,
  Refusal,
  toast,
  useTask,
  Waiting,
} from "../../kit";
import type { Position, SeatView } from "../../kit/game";
import type { AnyMove } from "../../kit/move-types";
import { Bar, GameArea, NeedsReload } from "../../table/bar";
import { openTable } from "../../table/create";
import { useGameClient } from "../../table/use-game-client";

const PLAYING_PACE = 1600;

export const stepOf = (record: string, step?: number, seat?: string | null, signal?: AbortSignal) =>
  askOfRecord("/api/records/view", record, { step, seat }, signal);

/** A record knows its seats, but not who sat in them. */
const seatsOf = ({ seats }: RecordStep): SeatView[] =>
  seats.map((id) => ({
    id,
    name: null,
    bot: false,
    stand_in: false,
    program: false,
    free: false,
    played_by: [],
    away: false,
    waiting: false,
    deadline: null,
    wins: 0,
  }));

export interface Opened {
  text: string;
  end: RecordStep;
}

interface Props {
  opened: Opened;
  /** The table that the record was read from, if any. */
  table?: string;
  autoplay: boolean;
  /** Whose hand to show at first. */
  own: string | null;
  /** For a file: puts it away, so that another can be chosen. */
  onClose?: () => void;
}

interface Place {
  step: number;
  seat: string | null;
}

export function Viewer({ opened: { text, end }, table, autoplay, own, onClose }: Props) {
  const facts = factsOf(end.game);
  const { client, failed } = useGameClient(end.game, loadGame);
  const [left] = useState(() => keptInHistory<Place>("place"));
  const start = autoplay || end.over ? 0 : end.steps;
  const firstSeat = (facts.secret && (end.seats.find((id) => id === own) ?? end.seats[0])) || null;
  const [step, setStep] = useState(left ? Math.min(left.step, end.steps) : start);
  const [seat, setSeat] = useState(left ? left.seat : firstSeat);
  const [playing, setPlaying] = useState(autoplay && !left);
  const [shown, setShown] = useState<RecordStep & { seat: string | null }>();
  const importing = useTask();

  useEffect(() => {
    const stop = new AbortController();
    stepOf(text, step, seat, stop.signal).then(
      (position) => {
        if (stop.signal.aborted) return;
        setShown({ ...position, seat });
        // A table's record grows, so it opens afresh.
        if (onClose) keepInHistory("place", { step, seat });
      },
      (error: ApiError) => {
        if (stop.signal.aborted) return;
        setPlaying(false);
        toast(error);
      },
    );
    return () => stop.abort();
  }, [text, step, seat]);

  useEffect(() => {
    if (!playing || shown?.step !== step) return;
    if (step === end.steps) return setPlaying(false);
    const timer = setTimeout(() => setStep(step + 1), client?.dwell?.(shown.view) ?? PLAYING_PACE);
    return () => clearTimeout(timer);
  }, [playing, step, shown?.step]);

  const goTo = (next: number | ((last: number) => number)) => {
    setPlaying(false);
    setStep((last) => Math.max(0, Math.min(end.steps, typeof next === "number" ? next : next(last))));
  };
  useEffect(() => {
    const hear = (event: KeyboardEvent) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken = (event.target as Element).closest("input, select, textarea, dialog, [role=tab]");
      if (by && !taken && !event.altKey && !event.defaultPrevented) goTo((last) => last + by);
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, []);

  const button = (icon: IconName, label: string, onClick: () => void) => (
    <IconButton icon={icon} data-repeat label={label} title={label} onClick={onClick} />
  );
  const play = () => {
    if (step === end.steps) setStep(0);
    setPlaying(!playing);
  };
  const tools = (
    <>
      {facts.secret && (
        <select
          class="record-seat"
          aria-label="Whose hand to show"
          value={seat ?? ""}
          onChange={(event) => setSeat(event.currentTarget.value || null)}
        >
          {end.seats.map((id) => (
            <option key={id} value={id}>
              {capitalised(id)}
            </option>
          ))}
          <option value="">No hand</option>
        </select>
      )}
      {onClose && button("close", "Close this record", onClose)}
      {button("download", "Download the record", () =>
        table
          ? go(href("/api/tables/{table_id}/record", { path: { table_id: table } }))
          : download(`${end.game}.jsonl`, text, "application/x-ndjson"),
      )}
    </>
  );

  return (
    <>
      <Bar title={facts.title} tools={tools}>
        <div class="record-steps">
          {button("back", "Previous move", () => goTo(step - 1))}
          {button(playing ? "pause" : "play", playing ? "Pause" : "Play", play)}
          {button("next", "Next move", () => goTo(step + 1))}
          <input
            type="range"
            aria-label="Move"
            aria-valuetext={`Move ${step} of ${end.steps}`}
            max={end.steps}
            value={step}
            onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
          />
          <span class="small muted record-count">
            {step}/{end.steps}
          </span>
          {button("last", "Last move", () => goTo(end.steps))}
        </div>
        {!end.over && !end.classwork && (
          <div class="record-unfinished">
            <p class="small">This game is unfinished.</p>
            <button
              type="button"
              class="btn small primary"
              onClick={() => importing.run(() => openTable({ record: text }))}
            >
              Take it up at a new table
            </button>
          </div>
        )}
        <Refusal error={importing.error} />
      </Bar>
      <GameArea>
        {failed && <NeedsReload />}
        {client && shown ? (
          <client.Screen
            position={shown as unknown as Position<unknown, AnyMove>}
            seat={shown.seat}
            seats={seatsOf(shown)}
            record={{ text, table, step: shown.step, steps: end.steps, goTo }}
          />
        ) : (
          !failed && <Waiting>Opening the record…</Waiting>
        )}
      </GameArea>
    </>
  );
}
