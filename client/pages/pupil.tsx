import { useEffect } from "preact/hooks";
import { mount, Refusal, toast, url, useLoad, Waiting } from "../kit";
import { YourLesson } from "../pupil/lesson";
import { OwnMarks } from "../pupil/marks";
import { signOut } from "../pupil/session";
import "../pupil/pupil.css";

const REFRESH = 10_000;

function PupilPage() {
  const { data: pupil, error } = useLoad("/api/pupil", { every: REFRESH });
  useEffect(() => {
    if (error?.status === 401) location.replace(url("join"));
  }, [error]);
  if (!pupil) return error ? <Refusal error={error} /> : <Waiting>Calling the register…</Waiting>;
  return (
    <div key={pupil.id} class="stack narrow">
      <div class="row spread pupil-title">
        <div>
          <h1>
            <bdi>{pupil.name}</bdi>
          </h1>
          <p class="lede">
            <bdi>{pupil.title}</bdi>
          </p>
        </div>
        <button type="button" class="btn" onClick={() => signOut().catch(toast)}>
          Sign out
        </button>
      </div>
      <YourLesson />
      <OwnMarks />
    </div>
  );
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
mount(<PupilPage />);
