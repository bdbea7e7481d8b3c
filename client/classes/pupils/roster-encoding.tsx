// A file that is not Unicode does not say how it was saved, so the teacher picks the right spelling.
import { useEffect, useState } from "preact/hooks";
import { Choice } from "../../kit";
import type { Call } from "../../kit/api";

type Query = NonNullable<Call<"post", "/api/classes/{class_id}/roster/text">["query"]>;
export type Encoding = Exclude<Query["encoding"], "utf-8" | null | undefined>;

const USUAL: Encoding[] = ["windows-1252", "macintosh", "windows-1250"];
const NAMES: Record<Encoding, string> = {
  "windows-1252": "Western European, from Windows",
  macintosh: "Western European, from a Mac",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1254": "Turkish",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
};

/** The first few cells that the encodings disagree about. */
const sampleIn = (encoding: Encoding, bytes: ArrayBuffer): string =>
  new TextDecoder(encoding)
    .decode(bytes)
    .split(/[\r\n\t;,]/)
    .filter((cell) => /[^ -~]/.test(cell))
    .slice(0, 3)
    .map((cell) => cell.slice(0, 40))
    .join(" · ");

interface Props {
  file: File;
  value?: Encoding;
  onChange(encoding?: Encoding): void;
}

export function WhichEncoding({ file, value, onChange }: Props) {
  const [bytes, setBytes] = useState<ArrayBuffer>();
  const [all, setAll] = useState(false);
  useEffect(() => void file.slice(0, 300_000).arrayBuffer().then(setBytes), [file]);
  if (!bytes) return null;
  const offered = all ? (Object.keys(NAMES) as Encoding[]) : USUAL;
  return (
    <>
      <Choice<Encoding | undefined>
        cards
        label="Which is spelt rightly?"
        hint="The file does not say which alphabet it was saved in."
        value={value}
        options={offered.map((each) => ({ value: each, label: sampleIn(each, bytes), hint: NAMES[each] }))}
        onChange={onChange}
      />
      {!all && (
        <button type="button" class="btn quiet small" onClick={() => setAll(true)}>
          None of these
        </button>
      )}
    </>
  );
}
