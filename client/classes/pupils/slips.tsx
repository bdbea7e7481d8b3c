import { useEffect, useRef } from "preact/hooks";
import type { Slips } from "../../api.gen";
import { Icon, LastingAddress, leaveScreen, Qr } from "../../kit";
import { WhoCanReach } from "../../table/invitation";
import type { SectionProps } from "../section";

/** Slips to cut out, one for each pupil. */
export function PupilSlips({ slips: { url, slips }, view }: { slips: Slips; view: SectionProps["view"] }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <div class="stack">
      <div class="stack no-print">
        <div class="row spread">
          <h2 ref={heading} tabIndex={-1}>
            Slips
          </h2>
          <div class="row">
            <button type="button" class="btn" onClick={leaveScreen}>
              <Icon name="back" />
              Back to the pupils
            </button>
            <button type="button" class="btn primary" onClick={() => print()}>
              <Icon name="print" />
              Print
            </button>
          </div>
        </div>
        <p class="small muted">Whoever has a code is that pupil, so keep these off the projector.</p>
        <WhoCanReach reach={view.reach} />
        <LastingAddress for="printing" />
      </div>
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
    </div>
  );
}
