import type { ComponentChildren } from "preact";
import { api, go, Refusal, useTask } from "../../../kit";
import { NAMELESS, ownName } from "../../../table/names";

interface Props {
  stage: string;
  class: string;
  children: ComponentChildren;
}

/** Starts a stage afresh. */
export function Begin({ stage, class: className, children }: Props) {
  const { run, busy, error } = useTask();
  const begin = async () => {
    const name = (await ownName()) || NAMELESS;
    const { id } = await api.post("/api/journey/{stage}", { path: { stage }, body: { name } });
    go(`t/${id}`);
    // It stays busy while the table loads, since a second tap would replace that table.
    await new Promise((resolve) => setTimeout(resolve, 3000));
  };
  return (
    <>
      <button type="button" class={className} disabled={busy} onClick={() => run(begin)}>
        {busy ? "Dealing…" : children}
      </button>
      <Refusal error={error} />
    </>
  );
}
