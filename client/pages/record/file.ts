import { ApiError } from "../../kit";

const LARGEST = 8 * 1024 * 1024;

/** A file's text, whichever way an editor saved it. Bytes that are not text are refused, never guessed at. */
export async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST) throw new ApiError(`${file.name} is too large to be a record.`, 413, "too_large");
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const little = bytes[0] === 0xff || bytes[1] === 0;
    const big = bytes[0] === 0xfe || bytes[0] === 0;
    return new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new ApiError(`${file.name} cannot be read as text. Save it as UTF-8.`, 422, "bad_record");
  }
}
