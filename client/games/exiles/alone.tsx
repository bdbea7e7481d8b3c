// "Try it alone": three ready-made heroes, all seated at this device.
import type { HeroView } from "../../api.gen";
import { api, go, pageData, Refusal, useTask } from "../../kit";
import { HeroCard } from "./hero-card";
import { Storm } from "./scenery";
import "./styles/index.css";

const { record, heroes } = pageData<{ record: string; heroes: HeroView[] }>();
const view = { heroes, seats: heroes.map(({ seat }) => seat) };

async function startTable() {
  const { id } = await api<{ id: string }>("api/tables", { record, settings: { meeting: "room" } });
  for (const { seat, name } of heroes) await api(`api/tables/${id}/seats`, { seat, name });
  await api(`api/tables/${id}/start`, {});
  go(`t/${id}`);
}

export function Alone() {
  const { run, busy, error } = useTask();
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
          You play all three castaways, and the screen turns to whoever must act. Two of them are already
          quarrelling over a sea chest.
        </p>
        <button type="button" class="btn primary big" disabled={busy} onClick={() => run(startTable)}>
          Raise the curtain
        </button>
        <Refusal error={error} />
      </div>
      <h2 class="sr-only">The heroes</h2>
      <div class="company">
        {heroes.map((hero) => (
          <HeroCard key={hero.seat} view={view} hero={hero} />
        ))}
      </div>
    </div>
  );
}
