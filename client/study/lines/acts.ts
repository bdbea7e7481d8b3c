/** The choices for how much of the play someone has studied. */
export const ACTS_STUDIED = ["Act 1", "Acts 1 and 2", "Acts 1 to 3", "Acts 1 to 4", "The whole play"].map(
  (label, index) => ({ label, value: index + 1 }),
);
