import { useEffect, useState } from "preact/hooks";
import type { PupilView, TaughtClass } from "../api.gen";
import { api, Headpiece, mount, toast, url, useLoad } from "../kit";
import { CodeForm } from "../pupil/code-form";
import { signOut } from "../pupil/session";

const scanned = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

function JoinPage() {
  const { data: pupil, error } = useLoad<PupilView>(scanned ? null : "api/pupil");
  const [teaches, setTeaches] = useState(false);
  useEffect(() => {
    if (error?.status !== 401) return;
    // If the teacher signed a pupil out of this browser, it has yet to go back to its owner.
    api("api/join", undefined, { method: "DELETE" })
      .then(() => api<TaughtClass[]>("api/you/classes"))
      .then((taught) => setTeaches(taught.length > 0), toast);
  }, [error]);
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>Join your class</h1>
        <p class="lede">Type the code on your slip. Capitals and dashes do not matter.</p>
      </div>
      {pupil && (
        <div class="notice row spread pupil-title">
          <p>
            <bdi>{pupil.name}</bdi> is signed in here.
          </p>
          <div class="row">
            <a class="btn small" href={url("pupil")}>
              That’s me
            </a>
            <button type="button" class="btn small" onClick={() => signOut().catch(toast)}>
              Sign out
            </button>
          </div>
        </div>
      )}
      {teaches && (
        <p class="notice">
          This browser opens a teacher’s classes, and will again once the pupil signs out. Lend a pupil a
          private window instead.
        </p>
      )}
      <CodeForm scanned={scanned} />
    </div>
  );
}

mount(<JoinPage />);
