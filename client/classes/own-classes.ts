// The classes that belong to this player, which open on all their devices with no key.
import { useCallback, useEffect, useState } from "preact/hooks";
import type { ClassKey, TaughtClass } from "../api.gen";
import { ApiError, api, secretInAddress, store, stored } from "../kit";

export const linkOf = ({ id, key }: ClassKey): string => `class/${id}#key=${key}`;

export const keepClass = ({ id, key }: ClassKey): Promise<undefined> =>
  api.post("/api/you/classes", { body: { id, key } });

/** Trades the key in a teacher's link for this browser's cookie, and takes it out of the address. */
export async function acceptLink(id: string): Promise<ApiError | undefined> {
  const key = secretInAddress("key");
  if (!key) return;
  const refused: ApiError | undefined = await keepClass({ id, key }).catch((error) => error);
  if (!refused || refused.final) history.replaceState(null, "", location.pathname + location.search);
  return refused;
}

/** Release 0.1 kept classes' keys in script storage, which Safari clears after a week. */
async function handOverStoredKeys(): Promise<void> {
  for (const kept of stored<ClassKey[]>("classes", [])) {
    await keepClass(kept).catch((error) => {
      if (!(error instanceof ApiError && ["forbidden", "no_such_class"].includes(error.code))) throw error;
    });
  }
  store("classes", undefined);
}

export function useOwnClasses() {
  const [{ classes, error }, setLoaded] = useState<{ classes?: TaughtClass[]; error?: ApiError }>({});
  const reload = useCallback(
    () =>
      handOverStoredKeys()
        .then(() => api.get("/api/you/classes"))
        .then(
          (found) => setLoaded({ classes: found }),
          (caught) => setLoaded({ error: caught }),
        ),
    [],
  );
  useEffect(() => {
    reload();
  }, []);
  return { classes, error, reload };
}
