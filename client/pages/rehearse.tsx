import { useState } from "preact/hooks";
import { enterScreen, leaveScreen, mount, useHistory } from "../kit";
import { HideWhileReciting } from "../study/lines";
import { addressOf, type Spot, spotInAddress } from "../study/rehearsal/address";
import { Drill } from "../study/rehearsal/drill";
import { Overview } from "../study/rehearsal/overview";
import "../study/rehearsal/rehearsal.css";

function Rehearsal() {
  const [spot, setSpot] = useState(spotInAddress);
  useHistory(() => setSpot(spotInAddress()));
  const visit = (next: Spot) => {
    if (spot.drill && !next.drill && leaveScreen()) return;
    if (next.drill && !spot.drill) enterScreen(addressOf(next));
    else history.replaceState(history.state, "", addressOf(next));
    if (!next.drill !== !spot.drill) scrollTo(0, 0);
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
