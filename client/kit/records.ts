import { ApiError, api, type Call } from "./api";

/** The record that the server last opened for this page, and the key that stands for it there. */
let opened: { record: string; key: string } | undefined;

/** Asks about a record. A long one is sent once, and again only if the server has forgotten it. */
export async function askOfRecord<T>(path: string, record: string, body: object, call?: Call): Promise<T> {
  if (opened?.record === record) {
    try {
      return await api<T>(path, { ...body, key: opened.key }, call);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "no_such_record")) throw error;
    }
  }
  const reply = await api<T & { key?: string }>(path, { ...body, record }, call);
  if (reply.key) opened = { record, key: reply.key };
  return reply;
}
