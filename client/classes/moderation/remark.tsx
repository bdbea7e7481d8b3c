import type { Author, PlainRemark } from "../../api.gen";

/** With the day too, unless it is today. */
export function moment(seconds: number): string {
  const date = new Date(seconds * 1000);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString("en-GB", { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}

export interface Powers {
  choose(author: Author): void;
  hide(game: string, remark: PlainRemark): void;
}

export function AuthorButton({ author, choose }: { author: Author; choose: Powers["choose"] }) {
  if (!author.pupil) return <bdi>{author.name} </bdi>;
  return (
    <button type="button" class="btn quiet small remark-author" onClick={() => choose(author)}>
      <bdi>{author.name}</bdi>
      {author.removed && <span class="badge">removed</span>}
      {author.muted && !author.removed && <span class="badge accent">muted</span>}
    </button>
  );
}

interface Props extends Powers {
  game: string;
  remark: PlainRemark;
  author: Author | null;
  at?: number | null;
}

export function RemarkRow({ game, remark, author, at, choose, hide }: Props) {
  const unsigned = remark.kind === "boundary" ? "Anonymous" : (remark.name ?? "A bot");
  const what = { talk: "talk", name: "their name", words: remark.role, boundary: remark.role }[remark.kind];
  return (
    <div class="remark">
      <div>
        <p class="small muted">
          {author ? <AuthorButton author={author} choose={choose} /> : <bdi>{unsigned} </bdi>}
          <bdi>{what}</bdi>
          {at ? ` · ${moment(at)}` : ""}
        </p>
        <p class="remark-text" dir="auto">
          {remark.text}
        </p>
      </div>
      {remark.kind !== "name" && (
        <button
          type="button"
          class="btn small"
          aria-label={`Hide: ${remark.text.slice(0, 40)}`}
          onClick={() => hide(game, remark)}
        >
          Hide
        </button>
      )}
    </div>
  );
}
