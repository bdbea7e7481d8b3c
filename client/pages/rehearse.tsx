import { useEffect, useState } from "preact/hooks";
import { mount } from "../kit";
import { HideWhileReciting } from "../study/lines";
import { addressOf, type Spot, spotInAddress } from "../study/rehearsal/address";
import { Drill } from "../study/rehearsal/drill";
import { Overview } from "../study/rehearsal/overview";
import "../study/rehearsal/rehearsal.css";

function Rehearsal() {
  const [spot, setSpot] = useState(spotInAddress);
  useEffect(() => {
    const hear = () => setSpot(spotInAddress());
    addEventListener("popstate", hear);
    return () => removeEventListener("popstate", hear);
  }, []);
  const visit = (next: Spot) => {
    const sameScreen = !next.drill === !spot.drill;
    history[sameScreen ? "replaceState" : "pushState"](null, "", addressOf(next));
    if (!sameScreen) scrollTo(0, 0);
    setSpot(next);
  };
  return spot.drill ? (
    <Drill key={addressOf(spot)} spot={spot} visit={visit} />
  ) : (
    <Overview spot={spot} visit={visit} />
  );
}

mount(
  <HideWhileReciting>
    <Rehearsal />
  </HideWhileReciting>,
);
