import type { Loan } from "../../api.gen";
import { api, factsOf, listed, toast, useLoad } from "../../kit";

/** Rows for the list of devices: seats that a rejoin link has lent to this player, or from them. */
export function Loans({ again }: { again: unknown }) {
  const { data: loans = [], reload } = useLoad("/api/you/loans", { again });
  const end = ({ table, seat }: Loan) =>
    api
      .delete("/api/tables/{table_id}/rejoin", { path: { table_id: table }, query: { seat } })
      .then(reload, toast);
  return loans.map((loan) => {
    const verb = loan.borrowed ? "Hand back" : "Take back";
    return (
      <li key={`${loan.table} ${loan.seat}`}>
        <span>
          <b>{listed(loan.devices.map((label) => label ?? "A browser")) || "Another device"}</b>
          <span class="field-hint">
            {loan.borrowed ? "Has lent you" : "Has borrowed"} <bdi>{loan.name}</bdi>’s seat at{" "}
            {factsOf(loan.game).title}
          </span>
        </span>
        <button
          type="button"
          class="btn small"
          aria-label={`${verb} ${loan.name}’s seat`}
          onClick={() => end(loan)}
        >
          {verb}
        </button>
      </li>
    );
  });
}
