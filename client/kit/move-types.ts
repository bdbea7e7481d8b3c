// Moves as the browser handles them. A game's `M` is its union of moves in api.gen.ts.

export interface AnyMove {
  move: string;
}

/** A move to send. The server fills in the seat, unless the move names another that this device holds. */
export type Sent<M extends AnyMove> = M extends unknown ? Omit<M, "seat"> & { seat?: string } : never;

/** The kinds of `M` that have a given name. */
export type Named<M extends AnyMove, Name> = M extends unknown ? (Name extends M["move"] ? M : never) : never;

/** An entry of `legal`. A list in a field stands for any one of its values, and words are left out. */
export type Legal<M extends AnyMove> = M extends unknown
  ? Pick<M, "move"> & { [Field in Exclude<keyof M, "move">]?: M[Field] | NonNullable<M[Field]>[] }
  : never;

/** Typed ways to read `legal`, for one game's moves. */
export function legalMoves<M extends AnyMove>() {
  const entries = <Name extends M["move"]>(legal: Legal<M>[], name: Name) =>
    legal.filter((entry) => entry.move === name) as unknown as Legal<Named<M, Name>>[];

  /** The values that a field of a move may take now. */
  const choices = <Name extends M["move"], Field extends keyof Named<M, Name>>(
    legal: Legal<M>[],
    name: Name,
    field: Field,
  ) =>
    entries(legal, name).flatMap((entry) => (entry as Record<Field, unknown>)[field] ?? []) as NonNullable<
      Named<M, Name>[Field]
    >[];

  const offered = (legal: Legal<M>[], name: M["move"]): boolean => entries(legal, name).length > 0;

  return { entries, choices, offered };
}
