// A record that is open on another page reaches the review through this tab's own storage.
import { go, Icon, toast } from "../../../kit";

const KEY = "revels:review";

export function ReviewButton({ record }: { record: string }) {
  const open = () => {
    try {
      sessionStorage.setItem(KEY, record);
      go("review?opened");
    } catch {
      toast("This browser would not pass the record on. Download it, and open it on the review page.");
    }
  };
  return (
    <button type="button" class="btn" onClick={open}>
      <Icon name="sparkle" /> Review the game with the coach
    </button>
  );
}

export function handedOver(): string | null {
  try {
    return new URLSearchParams(location.search).has("opened") ? sessionStorage.getItem(KEY) : null;
  } catch {
    return null;
  }
}
