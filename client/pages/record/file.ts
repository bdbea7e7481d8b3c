import { ApiError, api } from "../../kit";

/** A file's text. The server decodes it, as `revels replay` would, whichever way an editor saved it. */
export async function textOf(file: File): Promise<string> {
  try {
    return (await api.post("/api/records/text", { body: file })).record;
  } catch (error) {
    if (!(error instanceof ApiError) || ![413, 422].includes(error.status)) throw error;
    const why =
      error.status === 413 ? "is too large to be a record." : "cannot be read as text. Save it as UTF-8.";
    throw new ApiError(`${file.name} ${why}`, error.status, error.code);
  }
}
