// Every level, in an order of the reader's choice, a page at a time.

import type { VNode } from "preact";
import { withLabels } from "../labels";
import { counted, SHARES, shareOf } from "../levels/format";
import { useDraft } from "../state/drafts";
import type { PackLevel } from "../state/pack";
import { Thumbnail } from "./Thumbnail";

const PAGE = 100;
const COLUMNS = [["place", "#"], ["title", "Level"], ["cards", "Size"], ...SHARES] as const;

type Column = (typeof COLUMNS)[number][0];

const names = new Intl.Collator(undefined, { numeric: true });

/** Levels that have no figure come last either way. */
function sorted(levels: PackLevel[], column: Column, sign: number): PackLevel[] {
  if (column === "title") return levels.toSorted((a, b) => sign * names.compare(a.title, b.title));
  const key = (level: PackLevel): number =>
    sign *
    (column === "place" ? level.place : (level.survey?.row[column] ?? sign * Number.MAX_VALUE));
  return levels.toSorted((a, b) => key(a) - key(b));
}

export function LevelTable({ levels, pack }: { levels: PackLevel[]; pack: string }): VNode {
  const [[by, sign], setOrder] = useDraft<[Column, number]>("table order", ["place", 1]);
  const [wanted, setPage] = useDraft(`table page ${pack}`, 0);
  const pages = Math.ceil(levels.length / PAGE);
  const page = Math.min(wanted, pages - 1);
  const order = (column: Column): void => {
    setOrder([column, column === by ? -sign : 1]);
    setPage(0);
  };
  return (
    <>
      <div class="scrolls">
        <table class="levels">
          <thead>
            <tr>
              {COLUMNS.map(([column, name]) => (
                <th
                  key={column}
                  class={column}
                  aria-sort={column !== by ? undefined : sign > 0 ? "ascending" : "descending"}
                >
                  <button type="button" onClick={() => order(column)}>
                    {name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sorted(levels, by, sign)
              .slice(page * PAGE, (page + 1) * PAGE)
              .map((level) => (
                <Row key={level.place} {...level} />
              ))}
          </tbody>
        </table>
      </div>
      {pages > 1 && (
        <p class="controls">
          <button type="button" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous page
          </button>
          <span>
            Page {page + 1} of {pages}
          </span>
          <button type="button" disabled={page === pages - 1} onClick={() => setPage(page + 1)}>
            Next page
          </button>
        </p>
      )}
    </>
  );
}

function Row({ place, title, original, current, survey }: PackLevel): VNode {
  const row = survey?.row;
  return (
    <tr>
      <td class="place">{place + 1}</td>
      <td class="title">
        <a href={`#level/${place + 1}`}>
          {current.level && <Thumbnail level={current.level} side={44} />}
          <bdi>{title}</bdi>
        </a>
        {current !== original && <small> edited</small>}
      </td>
      {!row || row.problem ? (
        <td class="title" colSpan={4}>
          {withLabels(row?.problem ?? "…")}
        </td>
      ) : (
        <>
          <td class="cards">
            {row.rows}×{row.cols}, {counted(row.kinds ?? 0, "kind")}
          </td>
          {SHARES.map(([column]) => (
            <td key={column} class={column}>
              {shareOf(row, column)}
              <div class="meter" style={{ width: `${100 * (row[column] ?? 0)}%` }} />
              {column === "share" && !!row.unknown && <small>{row.unknown} undecided</small>}
            </td>
          ))}
        </>
      )}
    </tr>
  );
}
