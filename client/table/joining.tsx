// The ways into a seat: an empty chair, a late place, or a vote of the others.
import { useState } from "preact/hooks";
import { ApiError, api, Choice, DraftField, Refusal, useDraft, useTask } from "../kit";
import type { Live, SeatView } from "../kit/game";
import { keepName, LONGEST_NAME, nameOf, ownName, partOf } from "./names";

/** Called once this device has a new right to a seat. */
export type Seated = (seat: string) => void;

/** A name to sit under. It starts as the one last used here, unless that player is seated already. */
export function useJoining(id: string, first: boolean, onSeated: Seated) {
  const kept = useDraft(`${id}:name`);
  const [touched, setTouched] = useState(false);
  const draft = {
    ...kept,
    text: kept.text || (first && !touched ? ownName() : ""),
    set(text: string) {
      setTouched(true);
      kept.set(text);
    },
    send: async (deliver: (text: string) => unknown) => (await deliver(draft.text.trim())) === true,
  };
  const { run, error } = useTask();
  const join = (route: "seats" | "claims", seat?: string) =>
    run(async () => {
      const name = draft.text.trim();
      if (!name)
        throw new ApiError("Give a name first, so that the others know who you are.", 422, "no_name");
      const taken = await api<{ seat: string }>(`api/tables/${id}/${route}`, { name, seat });
      if (first) keepName(name);
      kept.clear();
      setTouched(false);
      onSeated(taken.seat);
    });
  const field = (onSend: () => unknown, focus = false) => (
    <DraftField
      draft={draft}
      label={first ? "Your name" : "Their name"}
      maxLength={LONGEST_NAME}
      plain
      focus={focus}
      onSend={onSend}
    />
  );
  return { join, field, error };
}

const NEW_SEAT = "";

function offer(seat: SeatView, live: Live) {
  const character = partOf(seat);
  if (seat.name === null)
    return {
      value: seat.id,
      label: nameOf(seat),
      hint: seat.bot ? "A bot is playing it." : "Nobody holds it.",
    };
  const here = live.presence?.online.includes(seat.id);
  return {
    value: seat.id,
    label: character ? `${character} (${seat.name})` : seat.name,
    hint: here ? "They are here now." : "Choose this if it was yours, or they have gone.",
  };
}

interface Props {
  live: Live;
  onSeated: Seated;
  onDone(): void;
}

export function AskForSeat({ live, onSeated, onDone }: Props) {
  const { table } = live;
  const options = [
    ...(table.open && table.started
      ? [{ value: NEW_SEAT, label: "A free seat", hint: "Sit down at once. It takes no vote." }]
      : []),
    ...table.seats
      .filter((seat) => !table.held.includes(seat.id) && (table.started || seat.name !== null))
      .map((seat) => offer(seat, live)),
  ];
  const [chosen, choose] = useState<string>();
  const bots = table.seats.filter((seat) => seat.name === null).map((seat) => seat.id);
  const likeliest = options.find(({ value }) => value === NEW_SEAT || bots.includes(value)) ?? options[0];
  const seat = chosen ?? likeliest?.value;
  const { join, field, error } = useJoining(live.id, table.held.length === 0, onSeated);
  const ask = async () => {
    if (!(await (seat === NEW_SEAT ? join("seats") : join("claims", seat)))) return;
    onDone();
  };
  if (seat === undefined) return <p>Every seat is yours already.</p>;
  return (
    <div class="stack">
      {field(ask)}
      <Choice cards label="Which seat?" value={seat} options={options} onChange={choose} />
      <Refusal error={error} />
      <button type="button" class="btn primary" onClick={ask}>
        {seat === NEW_SEAT ? "Take a seat" : "Ask the table"}
      </button>
      {seat !== NEW_SEAT && (
        <p class="small muted">The other players vote on it. With a rejoin link you need no vote.</p>
      )}
    </div>
  );
}

/** A locked table shows nothing, but still takes someone for a seat that a teacher has freed. */
export function FreedSeat({ id, onSeated }: { id: string; onSeated: Seated }) {
  const { join, field, error } = useJoining(id, true, onSeated);
  return (
    <details>
      <summary>My teacher has freed a seat for me</summary>
      <div class="stack">
        {field(() => join("seats"))}
        <Refusal error={error} />
        <button type="button" class="btn" onClick={() => join("seats")}>
          Take the seat
        </button>
      </div>
    </details>
  );
}
