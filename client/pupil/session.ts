import { api, forgetStored, url } from "../kit";

/** Each leaves the page by `replace`, so that Back leads to nobody's work. */
export async function signIn(code: string): Promise<void> {
  await api.post("/api/join", { body: { code, token: false } });
  location.replace(url("pupil"));
}

export async function signOut(): Promise<void> {
  await api.delete("/api/join");
  forgetStored();
  location.replace(url("join"));
}
