import { api, Empty, mount, pageData, plural, Refusal, url, useLoad, Waiting } from "../kit";
import { QuestionCard } from "../study/rehearsal/question";
import "../study/rehearsal/rehearsal.css";
import "../study/rehearsal/questions.css";

const table = pageData<{ id: string }>().id;
const at = { path: { table_id: table }, query: { seat: new URLSearchParams(location.search).get("seat") } };

function Round() {
  const { data: round, error, reload } = useLoad("/api/tables/{table_id}/questions", at);
  const back = (
    <a class="btn" href={url(`t/${encodeURIComponent(table)}`)}>
      Back to the table
    </a>
  );
  if (error) {
    return (
      <>
        <Refusal error={error} />
        <div class="row">
          <button type="button" class="btn primary" onClick={reload}>
            Try again
          </button>
          {back}
        </div>
      </>
    );
  }
  if (!round) return <Waiting>Choosing a line…</Waiting>;
  const { question, met, least } = round;
  if (!question) {
    return (
      <Empty title={met >= least ? "That is all" : "Not yet"}>
        <p class="lede">
          {met >= least
            ? `You have met ${plural(met, "line")} of the play in this lesson.`
            : "The questions come once your game is over."}
        </p>
        <div class="row">
          {back}
          {round.on_roster && (
            <a class="btn primary" href={url("pupil")}>
              Your own page
            </a>
          )}
        </div>
      </Empty>
    );
  }
  const { kind, line } = question;
  return (
    <>
      <p class="muted">
        Line {met + 1} of {least}. Each question has one try.
      </p>
      <QuestionCard
        key={`${kind} ${line}`}
        question={question}
        send={(choice) =>
          api.post("/api/tables/{table_id}/questions", { ...at, body: { kind, line, choice } })
        }
        onDone={reload}
      />
    </>
  );
}

mount(
  <div class="stack narrow rehearsal">
    <h1>A few questions</h1>
    <Round />
  </div>,
);
