// The ways into a seat: an empty chair, a late place, or a vote of the others.
import { useState } from "preact/hooks";
import type { FreeSeat, GameFacts } from "../api.gen";
import { ApiError, api, Choice, DraftField, go, Refusal, useDraft, useLoad, useTask } from "../kit";
import type { Live, SeatView } from "../kit/game";
import { keepName, LONGEST_NAME, nameOf, nameOfPlayer, partOf } from "./names";

const NEW_SEAT = "";
const FREED_SEATS_REFRESH = 3000;

/** Called once this device's seats have changed, with the one to show. */
export type Seated = (seat: string | null) => void;

/** A name to sit under. It starts as the one last used here, unless that player is seated already. */
export function useJoining(id: string, first: boolean, onSeated: Seated) {
  const kept = useDraft(`${id}:name`);
  const { data: you } = useLoad("/api/you");
  const [given, setGiven] = useState("");
  const known = given || nameOfPlayer(you);
  const enrolled = first && you?.pupil;
  const [touched, setTouched] = useState(false);
  const draft = {
    ...kept,
    text: (!enrolled && kept.text) || (first && !touched ? known : ""),
    set(text: string) {
      setTouched(true);
      kept.set(text);
    },
    send: async (deliver: (text: string) => unknown) => (await deliver(draft.text.trim())) === true,
  };
  const { run, error } = useTask();
  const join = (route: "seats" | "claims", seat?: string | null) =>
    run(async () => {
      const name = draft.text.trim();
      if (!name)
        throw new ApiError("Give a name first, so that the others know who you are.", 422, "no_name");
      if (seat === null) throw new ApiError("Choose a seat first.", 422, "no_seat");
      const wanted = seat === NEW_SEAT ? { new: true } : { seat };
      const taken = await api.post(`/api/tables/{table_id}/${route}`, {
        path: { table_id: id },
        body: { name, ...wanted },
      });
      if (first) setGiven(name);
      if (first && name !== known) await keepName(name).catch(() => {});
      kept.clear();
      setTouched(false);
      if (taken.table) go(`t/${taken.table}`);
      else onSeated(taken.seat);
    });
  const field = (onSend: () => unknown, focus = false) =>
    enrolled ? (
      <p>
        You are <bdi>{known}</bdi>.
      </p>
    ) : (
      <DraftField
        draft={draft}
        label={first ? "Your name" : "Their name"}
        maxLength={LONGEST_NAME}
        plain
        focus={focus}
        onSend={onSend}
      />
    );
  return { join, field, error, name: draft.text.trim() };
}

function offer(seat: SeatView, live: Live) {
  const character = partOf(seat);
  const last = seat.played_by.at(-1);
  if (seat.free) {
    const label = last ? (character ? `${character} (was ${last}’s)` : `${last}’s seat`) : nameOf(seat);
    return { value: seat.id, label, hint: "It is free. Sit down at once, with no vote." };
  }
  if (seat.name === null) {
    return {
      value: seat.id,
      label: nameOf(seat),
      hint: seat.bot ? "A bot is playing it." : "Nobody holds it.",
    };
  }
  const here = live.presence?.online.includes(seat.id);
  return {
    value: seat.id,
    label: character ? `${character} (${seat.name})` : seat.name,
    hint: here ? "They are here now." : "Choose this if it was yours, or they have gone.",
  };
}

/** Only a seat that is plainly meant: one last held under this name, or the only one that takes no vote. */
function plainChoice(seats: SeatView[], canAdd: boolean, name: string, live: Live): string | null {
  const own = seats.find(
    (seat) =>
      (seat.name ?? seat.played_by.at(-1))?.toLowerCase() === name.toLowerCase() &&
      !live.presence?.online.includes(seat.id),
  );
  const unvoted = [
    ...seats.filter((seat) => seat.free).map((seat) => seat.id),
    ...(canAdd ? [NEW_SEAT] : []),
  ];
  return own?.id ?? (unvoted.length === 1 ? (unvoted[0] ?? null) : null);
}

interface Props {
  live: Live;
  facts: GameFacts;
  over: boolean;
  onSeated: Seated;
  onDone(): void;
}

export function AskForSeat({ live, facts, over, onSeated, onDone }: Props) {
  const { table } = live;
  const { join, field, error, name } = useJoining(live.id, table.held.length === 0, onSeated);
  const [chosen, choose] = useState<string | null>(null);
  const seats = table.seats.filter(
    (seat) => !table.held.includes(seat.id) && (table.started || seat.name !== null),
  );
  const canAdd = table.started && !over && facts.characters.length === 0 && table.seats.length < facts.most;
  const options = [
    ...seats.filter((seat) => seat.free).map((seat) => offer(seat, live)),
    ...(canAdd ? [{ value: NEW_SEAT, label: "A new seat", hint: "Sit down at once, with no vote." }] : []),
    ...seats.filter((seat) => !seat.free).map((seat) => offer(seat, live)),
  ];
  if (options.length === 0) return <p>Every seat is yours already.</p>;
  const seat = chosen ?? plainChoice(seats, canAdd, name, live);
  const atOnce = (value: string | null) =>
    value === NEW_SEAT || seats.some(({ id, free }) => free && id === value);
  const unvoted = atOnce(seat ?? options[0]?.value ?? null);
  const ask = async () => (await join(unvoted ? "seats" : "claims", seat)) && onDone();
  return (
    <div class="stack">
      {field(ask)}
      <Choice<string | null> cards label="Which seat?" value={seat} options={options} onChange={choose} />
      <Refusal error={error} />
      <button type="button" class="btn primary" onClick={ask}>
        {unvoted ? "Take a seat" : "Ask the table"}
      </button>
      {!unvoted && <p class="small muted">The players vote on it. With a rejoin link you need no vote.</p>}
    </div>
  );
}

const freedOffer = ({ id, part, initial }: FreeSeat) => ({
  value: id,
  label: part ?? "A seat",
  hint: initial && `Its player’s name began with ${initial}.`,
});

/** A locked table shows nothing, but still takes someone for a seat that a teacher has freed. */
export function FreedSeat({ id, onSeated }: { id: string; onSeated: Seated }) {
  const { join, field, error } = useJoining(id, true, onSeated);
  const { data: seats = [] } = useLoad("/api/tables/{table_id}/seats", {
    path: { table_id: id },
    every: FREED_SEATS_REFRESH,
  });
  const [chosen, choose] = useState<string | null>(null);
  if (seats.length === 0) return null;
  const seat = (seats.length === 1 ? seats[0] : seats.find((each) => each.id === chosen))?.id ?? null;
  return (
    <details>
      <summary>My teacher has freed a seat for me</summary>
      <div class="stack freed-seats">
        {field(() => join("seats", seat))}
        <Choice<string | null>
          cards
          label="Which seat was yours?"
          value={seat}
          options={seats.map(freedOffer)}
          onChange={choose}
        />
        <Refusal error={error} />
        <button type="button" class="btn" onClick={() => join("seats", seat)}>
          Take the seat
        </button>
      </div>
    </details>
  );
}
