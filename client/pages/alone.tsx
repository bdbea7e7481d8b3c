// "Try it alone": three ready-made heroes, all seated at this device.
import type { HeroView } from "../api.gen";
import { HeroCard } from "../exiles/hero-card";
import { Storm } from "../exiles/scenery";
import { api, go, mount, pageData, Refusal, useTask } from "../kit";
import "../exiles/styles/exiles.css";

const { record, heroes } = pageData<{ record: string; heroes: HeroView[] }>();
const view = { heroes, seats: heroes.map(({ seat }) => seat) };

async function raiseTheCurtain() {
  const { id } = await api<{ id: string }>("api/tables", { record, settings: { meeting: "room" } });
  for (const { seat, name } of heroes) await api(`api/tables/${id}/seats`, { seat, name });
  await api(`api/tables/${id}/start`, {});
  go(`t/${id}`);
}

function Alone() {
  const { run, busy, error } = useTask();
  return (
    <div class="exiles stack loose">
      <div class="proscenium on-cloth">
        <div class="valance">
          <h1>Try Exiles alone</h1>
        </div>
        <div class="boards">
          <Storm />
        </div>
      </div>
      <div class="title-block">
        <p class="lede">
          You play all three castaways, and the screen turns to whoever must act. Two of them are already
          quarrelling over a sea chest.
        </p>
        <button type="button" class="btn primary big" disabled={busy} onClick={() => run(raiseTheCurtain)}>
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

mount(<Alone />);
