import { useState } from "preact/hooks";
import { enterScreen, leaveScreen, mount, useHistory } from "../kit";
import { HideWhileReciting } from "../study/lines";
import { addressOf, isDrill, type Spot, spotInAddress } from "../study/rehearsal/address";
import { Drill } from "../study/rehearsal/drill";
import { Overview } from "../study/rehearsal/overview";
import { PassageDrill } from "../study/rehearsal/passage-drill";
import "../study/rehearsal/rehearsal.css";
import "../study/rehearsal/questions.css";

function Rehearsal() {
  const [spot, setSpot] = useState(spotInAddress);
  useHistory(() => setSpot(spotInAddress()));
  const visit = (next: Spot) => {
    if (isDrill(spot) && !isDrill(next) && leaveScreen()) return;
    if (isDrill(next) && !isDrill(spot)) enterScreen(addressOf(next));
    else history.replaceState(history.state, "", addressOf(next));
    if (isDrill(next) !== isDrill(spot)) scrollTo(0, 0);
    setSpot(next);
  };
  const Screen = spot.ask ? PassageDrill : spot.drill ? Drill : Overview;
  return <Screen key={isDrill(spot) && addressOf(spot)} spot={spot} visit={visit} />;
}

mount(
  <HideWhileReciting>
    <Rehearsal />
  </HideWhileReciting>,
);
