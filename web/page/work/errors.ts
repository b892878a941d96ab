/** The words of whatever was thrown. */
export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** Options for reading a level that has given its notes already. */
export const quiet = { onNote: (): void => {} };
