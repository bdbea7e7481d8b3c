import { useEffect, useState } from "preact/hooks";
import type { You } from "../api.gen";
import { api, Headpiece, mount, secretInAddress, toast } from "../kit";
import { CodeForm } from "../pupil/code-form";
import { SignedIn } from "../pupil/home-code";

const scanned = secretInAddress("code");
history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());

async function whoIsHere(): Promise<Partial<You>> {
  const you = await api.get("/api/you");
  // If the teacher signed a pupil out of this browser, it has yet to go back to its owner.
  if (!you.pupil) await api.delete("/api/join");
  return you;
}

function JoinPage() {
  const [here, setHere] = useState<Partial<You>>();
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
      {here?.pupil && <SignedIn name={here.name ?? null} />}
      {here && <CodeForm scanned={scanned} />}
    </div>
  );
}

mount(<JoinPage />);
