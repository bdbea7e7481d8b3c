import { useEffect, useState } from "preact/hooks";
import type { You } from "../api.gen";
import { api, Headpiece, mount, toast } from "../kit";
import { CodeForm } from "../pupil/code-form";
import { SignedIn } from "../pupil/home-code";

const scanned = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());

async function whoIsHere(): Promise<{ pupil?: You; teaches?: boolean }> {
  const you = await api.get("/api/you");
  if (you.pupil) return { pupil: you };
  // If the teacher signed a pupil out of this browser, it has yet to go back to its owner.
  await api.delete("/api/join");
  return { teaches: (await api.get("/api/you/classes")).length > 0 };
}

function JoinPage() {
  const [here, setHere] = useState<{ pupil?: You; teaches?: boolean }>();
  useEffect(() => {
    whoIsHere().then(setHere, (error) => {
      toast(error);
      setHere({});
    });
  }, []);
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>Join your class</h1>
        <p class="lede">Type the code on your slip. Capitals and dashes do not matter.</p>
      </div>
      {here?.pupil && <SignedIn name={here.pupil.name} />}
      {here?.teaches && (
        <p class="notice">
          This browser opens a teacher’s classes, and will again once the pupil signs out. Lend a pupil a
          private window instead.
        </p>
      )}
      {here && <CodeForm code={scanned} tryAtOnce={scanned !== "" && !here.teaches} />}
    </div>
  );
}

mount(<JoinPage />);
