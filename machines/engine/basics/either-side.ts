/** Words for vetoes that may be about the player or about its target: `are asleep` gives "You are…" and "They are…". */
export function eitherSide(phrases: Readonly<Record<string, string>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(phrases).flatMap(([reason, phrase]) => [
      [reason, `You ${phrase}.`],
      [`target.${reason}`, `They ${phrase}.`],
    ]),
  );
}
