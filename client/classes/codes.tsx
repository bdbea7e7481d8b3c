import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { ClassCode, ClassView } from "../api.gen";
import { factsOf, Icon, LastingAddress, leaveScreen, Qr } from "../kit";
import { WhoCanReach } from "../table/invitation";

interface Props {
  title: string;
  back: string;
  view: ClassView;
  warning?: string;
  children: ComponentChildren;
}

/** A screen of codes to print and cut out. */
export function ToPrint({ title, back, view, warning, children }: Props) {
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
            {title}
          </h2>
          <div class="row">
            <button type="button" class="btn" onClick={leaveScreen}>
              <Icon name="back" />
              {back}
            </button>
            <button type="button" class="btn primary" onClick={() => print()}>
              <Icon name="print" />
              Print
            </button>
          </div>
        </div>
        {warning && <p class="small muted">{warning}</p>}
        <WhoCanReach reach={view.reach} />
        <LastingAddress for="printing" />
      </div>
      {children}
    </div>
  );
}

/** Slips to cut out, one for each table. */
export function Codes({ codes, view }: { codes: ClassCode[]; view: ClassView }) {
  return (
    <ToPrint title="QR codes" back="Back to the class" view={view}>
      <ul class="bare-list codes">
        {codes.map(({ number, url, qr }) => (
          <li key={number}>
            <Qr qr={qr} label={`QR code of table ${number}`} />
            <div>
              <p class="small">
                <bdi>{view.title}</bdi>
              </p>
              <h2>Table {number}</h2>
              <p class="caps">{factsOf(view.game).title}</p>
              <p class="small direction">Scan it, give your name, and take a seat.</p>
            </div>
            <p class="code-address">{url}</p>
          </li>
        ))}
      </ul>
    </ToPrint>
  );
}
