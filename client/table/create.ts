import type { NewTable } from "../api.gen";
import { api, go } from "../kit";

interface Opening {
  /** Sit down under this name. */
  name?: string;
  seat?: string;
  start?: boolean;
}

/** How far the last opening got, so that trying it again makes no second table and takes no second seat. */
let begun: { asked: string; table_id: string; seated?: boolean } | undefined;

/** Makes a table and goes to it. */
export async function openTable(table: NewTable, { name, seat, start }: Opening = {}): Promise<void> {
  const asked = JSON.stringify([table, name, seat]);
  if (begun?.asked !== asked)
    begun = { asked, table_id: (await api.post("/api/tables", { body: table })).id };
  const path = { table_id: begun.table_id };
  if (name && !begun.seated) await api.post("/api/tables/{table_id}/seats", { path, body: { name, seat } });
  const startedAlready = begun.seated && (await api.get("/api/tables/{table_id}", { path })).table.started;
  begun.seated = true;
  if (start && !startedAlready) await api.post("/api/tables/{table_id}/start", { path });
  begun = undefined;
  go(`t/${path.table_id}`);
  // The button stays busy while the next page loads, so that a second tap makes no second table.
  await new Promise((resolve) => setTimeout(resolve, 3000));
}
