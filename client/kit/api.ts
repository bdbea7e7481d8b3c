// Calls to the server. Routes, parameters, bodies and replies are typed from its OpenAPI description.
import createClient, { createFinalURL, createQuerySerializer, defaultPathSerializer } from "openapi-fetch";
import type { paths } from "../api.gen";
import { CHANGED_HANDS, newId } from "./browser";

// Every script is served from static/, one level below the site, wherever a proxy has put that.
const ROOT = new URL("../", import.meta.url);

export const url = (path = ""): string => new URL(path, ROOT).href;

export const go = (path: string): void => location.assign(url(path));

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when the server could not be reached. */
    readonly status = 0,
    readonly code = "unreachable",
    readonly rule?: string,
    readonly line?: number,
  ) {
    super(message);
  }

  /** Whether sending the same again would get the same refusal. */
  get final(): boolean {
    return this.status > 0 && this.status < 500 && this.status !== 429;
  }
}

export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The routes that take a method. */
export type Route<M extends Method> = {
  [R in keyof paths]: paths[R][M] extends { responses: object } ? R : never;
}[keyof paths];

type Content<C> = C extends { "application/json": infer Json } ? Json : Blob;
type Params<O> = O extends { parameters: infer P } ? Pick<P, keyof P & ("path" | "query")> : never;
type Body<O> = O extends { requestBody: { content: infer C } }
  ? { body: Content<C> }
  : O extends { requestBody?: { content: infer C } }
    ? { body?: unknown extends C ? never : Content<C> }
    : never;
type Success<O> = O extends { responses: infer R } ? R[keyof R & (200 | 201 | 202 | 204)] : never;
type Received<R> = R extends { content: infer C } ? Content<C> : undefined;

export interface Options {
  /** Cancels the call. */
  signal?: AbortSignal;
  /** Milliseconds after which the server counts as unreachable. */
  timeout?: number;
  headers?: Record<string, string>;
}

/** What a route is sent: its `path` parameters, its `query` and its `body`. */
export type Call<M extends Method, R extends Route<M>> = Params<paths[R][M]> & Body<paths[R][M]> & Options;

/** What a route answers: its JSON, a Blob for a file, or undefined. */
export type Reply<M extends Method, R extends Route<M>> = Received<Success<paths[R][M]>>;

/** The argument may be left out where nothing in it is required. */
export type Given<T> = Record<never, never> extends T ? [call?: T] : [call: T];

export type AnyCall = Options & { path?: object; query?: object; body?: unknown };

const UNREACHABLE = "The server cannot be reached. Check your connection and try again.";

async function refusalIn(response: Response): Promise<ApiError> {
  const error = (await response.json().catch(() => null))?.error;
  if (error?.message) return new ApiError(error.message, response.status, error.code, error.rule, error.line);
  // Only a proxy answers in another shape.
  if (response.status === 413) return new ApiError("That is too large to send.", 413, "too_large");
  if (response.status >= 502) return new ApiError(UNREACHABLE);
  return new ApiError(`The server refused that (${response.status}).`, response.status, "unknown");
}

/** Stands for this page's cookie. The server refuses the page once another tab has signed in or out. */
let device = document.querySelector<HTMLMetaElement>("meta[name=revels-device]")?.content ?? "";

async function accepted(request: Request): Promise<Response> {
  const sent = device;
  if (sent) request.headers.set("Revels-Device", sent);
  const response = await fetch(request);
  device = response.headers.get("Revels-Device") ?? device;
  if (response.ok) return response;
  const refusal = await refusalIn(response);
  if (refusal.code === "other_player" && sent === device) dispatchEvent(new Event(CHANGED_HANDS));
  throw refusal;
}

function failed(error: unknown): never {
  throw error instanceof ApiError ? error : new ApiError(UNREACHABLE);
}

// biome-ignore lint/suspicious/noExplicitAny: `Call` and `Reply` have checked whatever reaches it
const client = createClient<any>({
  baseUrl: url(),
  fetch: accepted,
  bodySerializer: (body: unknown) => (body instanceof Blob ? body : JSON.stringify(body)),
});

/** The latest change, until it is answered. Sent again, it keeps its key, and so makes nothing twice. */
let unanswered: { request: string; key: string } | undefined;

/** Each is told the route of every call that may have changed something. */
export const changeListeners = new Set<(route: string) => void>();

/** Calls a route with no check of types, and reads its reply. Throws ApiError. */
export async function send<T>(
  method: Method,
  route: string,
  { path, query, body, signal, timeout, headers }: AnyCall,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  const abort = () => stop.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  const timer = timeout && setTimeout(abort, timeout);
  const file = body instanceof Blob;
  const request = method !== "get" && !file && JSON.stringify([method, route, path, query, body]);
  if (request && unanswered?.request !== request) unanswered = { request, key: newId() + newId() };
  const attempt = request ? unanswered : undefined;
  let answered = true;
  try {
    const { response } = await client.request(method, route, {
      params: { path, query },
      body,
      headers: {
        ...(file && { "Content-Type": body.type || "application/octet-stream" }),
        ...(attempt && { "Idempotency-Key": attempt.key }),
        ...headers,
      },
      signal: stop.signal,
      parseAs: "stream",
    });
    return await read(response);
  } catch (error) {
    answered = error instanceof ApiError && error.final;
    return failed(error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    if (answered && attempt === unanswered) unanswered = undefined;
    if (method !== "get") for (const hear of changeListeners) hear(route);
  }
}

export async function contentOf(response: Response): Promise<unknown> {
  if (response.status === 204) return undefined;
  const type = response.headers.get("Content-Type");
  return type?.startsWith("application/json") ? response.json() : response.blob();
}

const calling =
  <M extends Method>(method: M) =>
  <R extends Route<M>>(route: R, ...[call]: Given<Call<M, R>>) =>
    send(method, route, ((call as unknown) ?? {}) as AnyCall, contentOf) as Promise<Reply<M, R>>;

/** `api.post("/api/tables/{table_id}/seats", { path: { table_id }, body: { name } })`. Rejects with ApiError. */
export const api = {
  get: calling("get"),
  post: calling("post"),
  put: calling("put"),
  patch: calling("patch"),
  delete: calling("delete"),
};

/** A route's address, for a link. */
export const href = <R extends Route<"get">>(route: R, ...[params]: Given<Params<paths[R]["get"]>>): string =>
  createFinalURL(route, {
    baseUrl: url().slice(0, -1),
    params: params ?? {},
    querySerializer: createQuerySerializer(),
    pathSerializer: defaultPathSerializer,
  });

/** Reads an address that the page was given, which is therefore of no known route. */
export const readAddress = <T>(path: string, read: (response: Response) => Promise<T>): Promise<T> =>
  accepted(new Request(url(path)))
    .then(read)
    .catch(failed);
