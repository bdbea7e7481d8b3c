import { useEffect, useState } from "preact/hooks";
import { mount } from "../kit";
import { OpenBook } from "../lines";
import { addressOf, type Spot, spotInAddress } from "../rehearse/address";
import { Drill } from "../rehearse/drill";
import { Overview } from "../rehearse/overview";
import "../rehearse/rehearse.css";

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
  <OpenBook>
    <Rehearsal />
  </OpenBook>,
);
