// How each kind of card is told from the others.

/** A card has room for this many characters. */
const MOST_LETTERS = 3;
const GOLDEN_ANGLE = 137.5;

export interface Face {
  /** No other kind has it. */
  text: string;
  hue: number;
}

/** A short id is shown as it is. A longer one gets its start, and a number if another starts alike. */
export function facesOf(ids: string[]): Map<string, Face> {
  const kinds = [...new Set(ids)].filter((id) => id !== "").sort();
  const start = (id: string, length: number): string => [...id].slice(0, length).join("");
  const isShort = (id: string): boolean => [...id].length <= MOST_LETTERS;
  const taken = new Set(kinds.filter(isShort));
  const shortened = (id: string): string => {
    const own = start(id, MOST_LETTERS);
    let text = kinds.some((other) => other !== id && other.startsWith(own)) ? undefined : own;
    for (let number = 1; text === undefined || taken.has(text); number++) {
      text = start(id, MOST_LETTERS - String(number).length) + number;
    }
    taken.add(text);
    return text;
  };
  const face = (id: string, place: number): [string, Face] => [
    id,
    { text: isShort(id) ? id : shortened(id), hue: (200 + place * GOLDEN_ANGLE) % 360 },
  ];
  return new Map(kinds.map(face));
}
