import type { Progress } from "../api.gen";
import { type AnyCall, ApiError, type Call, type Method, type Reply, type Route, send } from "./api";

type Line<T> =
  | { progress: Progress | null }
  | { result: T }
  | { status: number; error: { message: string; code: string } };

/** Calls a slow route, and passes on what it says of its progress. Leaving the page drops the work. */
export function withProgress<M extends Method, R extends Route<M>>(
  method: M,
  route: R,
  call: Call<M, R>,
  report: (progress: Progress | null) => void,
) {
  type T = Reply<M, R>;
  const read = async (response: Response): Promise<T> => {
    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    for (;;) {
      const chunk = await reader?.read();
      // `send` tells the user that the server cannot be reached.
      if (!chunk || chunk.done) throw new Error("The reply was cut short.");
      const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
      unfinished = lines.pop() ?? "";
      for (const text of lines) {
        const line: Line<T> = JSON.parse(text);
        if ("result" in line) return line.result;
        if ("error" in line) throw new ApiError(line.error.message, line.status, line.error.code);
        report(line.progress);
      }
    }
  };
  return send(method, route, { ...(call as AnyCall), headers: { Accept: "application/x-ndjson" } }, read);
}
