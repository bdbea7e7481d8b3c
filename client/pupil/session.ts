import { api, forgetStored, store, stored, url } from "../kit";

/** Each leaves the page by `replace`, so that Back leads to nobody's work. */
export async function signIn(code: string): Promise<void> {
  await api.post("/api/join", { body: { code, token: false } });
  // Unsent words are kept only for the pupil who typed them.
  const pupil = await api.get("/api/pupil").catch(() => undefined);
  if (!pupil || pupil.id !== stored("pupil", "")) forgetStored();
  store("pupil", pupil?.id);
  // A link to a piece of homework sends whoever is not signed in here first.
  const homework = Number(new URLSearchParams(location.search).get("homework"));
  location.replace(url(homework ? `homework/${homework}${location.search}` : "pupil"));
}

export async function signOut(): Promise<void> {
  await api.delete("/api/join");
  forgetStored();
  location.replace(url("join"));
}
