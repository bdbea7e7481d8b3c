// What the server made of a roster. The teacher picks its columns, unticks rows and corrects names.
import { useState } from "preact/hooks";
import type { RosterCheck, RosterRow } from "../../api.gen";
import { listed, plural, Select } from "../../kit";
import { LONGEST_NAME } from "../../table/names";

export function Columns({ check, onRead }: { check: RosterCheck; onRead(reading: string): void }) {
  const [way = "", second = ""] = check.reading?.split("+") ?? [];
  const columns = check.columns.map(({ number, label }) => ({
    value: String(number),
    label: `Column ${number}: ${label}`,
  }));
  if (columns.length < 2) return null;
  return (
    <div class="grid">
      <Select
        label="The names are in"
        value={way}
        options={[
          ...(way ? [] : [{ value: "", label: "Choose…", disabled: true }]),
          ...columns.map(({ value, label }) => ({ value: `column ${value}`, label })),
          { value: "lines", label: "Each whole line" },
          { value: "cells", label: "Every cell" },
        ]}
        onChange={(chosen) => onRead(chosen)}
      />
      {way.startsWith("column") && (
        <Select
          label="Followed by"
          value={second}
          options={[
            { value: "", label: "Nothing more" },
            ...columns.filter(({ value }) => `column ${value}` !== way),
          ]}
          onChange={(chosen) => onRead(chosen ? `${way}+${chosen}` : way)}
        />
      )}
    </div>
  );
}

/** The rows as the teacher has ticked and corrected them, and the names that are to be added. */
export function useRows(found: RosterRow[]) {
  const [edited, setEdited] = useState({ of: found, rows: found });
  const rows = edited.of === found ? edited.rows : found;
  const change = (at: number, to: Partial<RosterRow>) =>
    setEdited({ of: found, rows: rows.map((row, n) => (n === at ? { ...row, ...to } : row)) });
  const names = rows.filter((row) => row.take && row.name.trim()).map((row) => row.name.trim());
  const twice = [...new Set(names.filter((name, at) => names.indexOf(name) !== at))];
  const list = rows.length > 0 && (
    <fieldset class="stack tight">
      <legend class="field-label">Check the names</legend>
      <p class="field-hint">
        {names.length} of {plural(rows.length, "row")} ticked. Correct any that are wrong: nothing else is
        kept.
      </p>
      <ul class="bare-list roster-rows">
        {rows.map(({ name, take, note }, at) => (
          <li key={at}>
            <label>
              <input
                type="checkbox"
                data-repeat
                aria-label={`Add ${name}`}
                checked={take}
                onChange={() => change(at, { take: !take })}
              />
            </label>
            <input
              type="text"
              dir="auto"
              spellcheck={false}
              aria-label={`Name ${at + 1}`}
              disabled={!take}
              value={name}
              onInput={(event) => change(at, { name: event.currentTarget.value })}
            />
            {!take && note && <span class="field-hint">{note}</span>}
            {take && name.length > LONGEST_NAME && (
              <span class="field-hint">Too long: the most is {LONGEST_NAME} letters</span>
            )}
          </li>
        ))}
      </ul>
      {twice.length > 0 && (
        <p class="notice small">
          More than one pupil is called {listed(twice)}. Add an initial to tell them apart.
        </p>
      )}
    </fieldset>
  );
  return { names, list };
}
