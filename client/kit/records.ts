import { ApiError, type Call, contentOf, type Reply, type Route, send } from "./api";

type RecordRoute = Route<"post"> & `/api/records/${string}`;
type Question<R extends RecordRoute> =
  Call<"post", R> extends { body: infer B } ? Omit<B, "record" | "key"> : never;

/** The record that the server last opened for this page, and the key that stands for it there. */
let opened: { record: string; key: string } | undefined;

/** Asks about a record. A long one is sent once, and again only if the server has forgotten it. */
export async function askOfRecord<R extends RecordRoute>(
  route: R,
  record: string,
  question: Question<R>,
  signal?: AbortSignal,
): Promise<Reply<"post", R>> {
  const ask = (which: object) =>
    send("post", route, { body: { ...question, ...which }, signal }, contentOf) as Promise<
      Reply<"post", R> & { key?: string }
    >;
  if (opened?.record === record) {
    try {
      return await ask({ key: opened.key });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "no_such_record")) throw error;
    }
  }
  const reply = await ask({ record });
  if (reply.key) opened = { record, key: reply.key };
  return reply;
}
