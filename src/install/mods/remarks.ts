/** What planners have to say beside their steps. */
export interface Remarks {
  conflicts: string[];
  notes: string[];
  warnings: string[];
}

export const noRemarks = (): Remarks => ({ conflicts: [], notes: [], warnings: [] });
