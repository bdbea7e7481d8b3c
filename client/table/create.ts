import { api, go } from "../kit";
import type { Json } from "../kit/game";

interface Opening {
  /** Sit down under this name. */
  name?: string;
  seat?: string;
  start?: boolean;
}

/** Makes a table and goes to it. */
export async function openTable(table: Json, { name, seat, start }: Opening = {}): Promise<void> {
  const { id } = await api<{ id: string }>("api/tables", table);
  if (name) await api(`api/tables/${id}/seats`, { name, seat });
  if (start) await api(`api/tables/${id}/start`, {});
  go(`t/${id}`);
  // The button stays busy while the next page loads, so that a second tap makes no second table.
  await new Promise((resolve) => setTimeout(resolve, 3000));
}
