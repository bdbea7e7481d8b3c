// All the class's talk and scripts in one place, with pupils' reports and what has been hidden.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Author, PlainRemark } from "../../api.gen";
import { Confirm, Refusal, Toggle, useLoad, Waiting } from "../../kit";
import { WriterToggle } from "../../table/writer";
import { PersonSheet } from "../pupils/person";
import { OFTEN, type SectionProps } from "../section";
import { EveryGame, type Source, TableWords } from "./game-words";
import { AuthorButton, moment, RemarkRow } from "./remark";
import "./moderation.css";

function Reports({ close, ...source }: Source & { close(report: string): void }) {
  const { data: reports = [] } = useLoad("/api/classes/{class_id}/reports", { ...source.at, every: OFTEN });
  if (reports.length === 0) return null;
  return (
    <section class="panel stack tight table-card halted" aria-labelledby="reports">
      <h2 id="reports">Reported to you</h2>
      {reports.map(({ id, table, remark, author, reporter, at }) => (
        <div key={id}>
          {remark ? (
            <RemarkRow
              game={table}
              remark={remark}
              author={author}
              choose={source.choose}
              hide={source.hide}
            />
          ) : (
            <p class="remark-gone">
              {author && <AuthorButton author={author} choose={source.choose} />}
              <span class="direction">
                These words have since been struck or taken back, and no copy is kept.
              </span>
            </p>
          )}
          <div class="row spread">
            <p class="small muted">
              Reported by <bdi>{reporter}</bdi>, {moment(at)}
            </p>
            <button type="button" class="btn quiet small" onClick={() => close(id)}>
              Close the report
            </button>
          </div>
        </div>
      ))}
    </section>
  );
}

function HiddenWords({ at }: Source) {
  const { data: hidden, error } = useLoad("/api/classes/{class_id}/hidden", { ...at, every: 30_000 });
  return (
    <div>
      <Refusal error={error} />
      {hidden?.length === 0 && <p class="direction">You have hidden nothing.</p>}
      {hidden?.map((each, place) => (
        <div key={place} class="remark">
          <div>
            <p class="small muted">
              <bdi>{each.name ?? (each.kind === "boundary" ? "Anonymous" : "A bot")}</bdi>
              {each.kind === "name" && "’s earlier name"}
              {each.said && `, ${moment(each.said)}`} · hidden {moment(each.hidden)}
              {each.teacher && ` by ${each.teacher}`}
            </p>
            <p class="remark-text" dir="auto">
              {each.text}
            </p>
          </div>
        </div>
      ))}
    </div>
  );
}

/** Fetches nothing until it is opened. */
function Folded({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

export function ModerationSection({ at, send, act }: SectionProps) {
  const { data: words, error } = useLoad("/api/classes/{class_id}/words", { ...at, every: OFTEN });
  const { data: room } = useLoad("/api/classes/{class_id}/room", { ...at, every: OFTEN });
  const [chosen, choose] = useState<Author>();
  const [hiding, setHiding] = useState<{ game: string; remark: PlainRemark }>();
  if (!words) return error ? <Refusal error={error} /> : <Waiting>Listening…</Waiting>;
  const source: Source = {
    at,
    choose,
    hide: (game, remark) => setHiding({ game, remark }),
  };
  return (
    <div class="stack">
      <div class="row spread">
        <Toggle
          label="Table talk"
          hint={words.talk ? "Pupils can type to their table." : "Off at every table."}
          checked={words.talk}
          onChange={(allowed) => act({ do: "talk", allowed })}
        />
        {room && !room.paused && (
          <button type="button" class="btn" onClick={() => act({ do: "pause", paused: true })}>
            Pause the lesson
          </button>
        )}
      </div>
      <WriterToggle checked={words.writer} onChange={(allowed) => act({ do: "writer", allowed })} />
      <Reports {...source} close={(report) => act({ do: "close_report", report })} />
      <p class="small muted">
        Choose a name to mute, rename or remove someone. What you hide is kept for you alone, with who and
        when. The X-card is different: nobody is told who raised it, and what it strikes is erased, even from
        you.
      </p>
      <div class="desks worded">
        {words.games.map((game) => (
          <TableWords key={game.table} game={game} {...source} />
        ))}
      </div>
      <Folded title="What you have hidden">
        <HiddenWords {...source} />
      </Folded>
      <EveryGame {...source} />
      {chosen && <PersonSheet person={chosen} send={send} onClose={() => choose(undefined)} />}
      {hiding && (
        <Confirm
          title="Hide these words?"
          button="Hide them"
          onConfirm={() => send({ do: "hide", game: hiding.game, remark: hiding.remark.id })}
          onClose={() => setHiding(undefined)}
        >
          <p class="remark-text notice" dir="auto">
            {hiding.remark.text}
          </p>
          <p>They go from every screen, script and record, and cannot be put back. A copy is kept for you.</p>
        </Confirm>
      )}
    </div>
  );
}
