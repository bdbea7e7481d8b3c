import type { ClassCode } from "../api.gen";
import { Qr } from "../kit";

/** Slips to cut out, one for each table. */
export function Codes({ codes, title, game }: { codes: ClassCode[]; title: string; game: string }) {
  return (
    <ul class="bare-list codes">
      {codes.map(({ number, url, qr }) => (
        <li key={number}>
          <Qr qr={qr} label={`QR code of table ${number}`} />
          <div>
            <p class="small">
              <bdi>{title}</bdi>
            </p>
            <h2>Table {number}</h2>
            <p class="caps">{game}</p>
            <p class="small direction">Scan it, give your name, and take a seat.</p>
          </div>
          <p class="code-address">{url}</p>
        </li>
      ))}
    </ul>
  );
}
