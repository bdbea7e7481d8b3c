import { api, forgetStored, url } from "../kit";

/** Each leaves the page by `replace`, so that Back leads to nobody's work. */
export async function signIn(code: string): Promise<void> {
  await api.post("/api/join", { body: { code, token: false } });
  // A link to a piece of homework sends whoever is not signed in here first.
  const homework = Number(new URLSearchParams(location.search).get("homework"));
  location.replace(url(homework ? `homework/${homework}${location.search}` : "pupil"));
}

export async function signOut(): Promise<void> {
  await api.delete("/api/join");
  forgetStored();
  location.replace(url("join"));
}
