import { toast, url, useLoad } from "../kit";
import { CodeForm } from "./code-form";
import { signOut } from "./session";

export function SignedIn({ name }: { name: string | null }) {
  return (
    <div class="notice row spread pupil-title">
      <p>
        <bdi>{name}</bdi> is signed in here.
      </p>
      <div class="row">
        <a class="btn small primary" href={url("pupil")}>
          To my class
        </a>
        <button type="button" class="btn small" onClick={() => signOut().catch(toast)}>
          Sign out
        </button>
      </div>
    </div>
  );
}

/** The home page's way into a class. */
export function HomeCode() {
  const { data: you } = useLoad("/api/you");
  return (
    <div class="narrow home-code">
      {you?.pupil ? (
        <SignedIn name={you.name} />
      ) : (
        <CodeForm label="In a class? Type the code on your slip" />
      )}
    </div>
  );
}
