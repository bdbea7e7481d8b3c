import type { ClassView, Slips } from "../../api.gen";
import { Qr } from "../../kit";
import { ToPrint } from "../codes";

const WARNING = "Whoever has a code is that pupil, so keep these off the projector.";

/** Slips to cut out, one for each pupil. */
export function PupilSlips({ slips: { url, slips }, view }: { slips: Slips; view: ClassView }) {
  return (
    <ToPrint title="Slips" back="Back to the pupils" view={view} warning={WARNING}>
      <ul class="bare-list codes pupil-slips">
        {slips.map(({ id, name, code, qr }) => (
          <li key={id}>
            <Qr qr={qr} label={`QR code of ${name}`} />
            <div>
              <p class="small">
                <bdi>{view.title}</bdi>
              </p>
              <h3>
                <bdi>{name}</bdi>
              </h3>
              <p class="small direction">
                Scan this, or type the code at the address below. Keep it to yourself.
              </p>
            </div>
            <p class="pupil-code" translate={false}>
              {code}
            </p>
            <p class="code-address">{url}</p>
          </li>
        ))}
      </ul>
    </ToPrint>
  );
}
