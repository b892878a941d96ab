// Reads new files. If they need a filter, it shows their keys, and their levels as the filter is typed.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { counted, titleOf, titleOfFiles } from "../levels/format";
import { Notes, Problem, TextArea } from "../parts/fields";
import { CellFields, RuleFields } from "../parts/ReadingFields";
import { Thumbnail } from "../parts/Thumbnail";
import { useDraft } from "../state/drafts";
import { nameOfPack, type Reading, type Source, textOf } from "../state/project";
import { TYPING_MS, useJob } from "../work/useJob";

const PREVIEWED = 12;

interface Props {
  source: Source;
  /** New files that can be read as they are need no look. */
  isNew: boolean;
  onAccept(source: Source): void;
}

export function FilterView({ source, isNew, onAccept }: Props): VNode {
  const { files, isOnDisk } = source;
  // What was typed here holds until it is applied, or the pack's own reading changes.
  const [typed, setTyped] = useDraft<{ over: string; reading: Reading } | null>(
    `filter ${nameOfPack(files)}`,
    null,
  );
  const over = textOf(source.reading);
  const reading = typed?.over === over ? typed.reading : source.reading;
  const setPart = (part: Reading): void => setTyped({ over, reading: { ...reading, ...part } });
  const isUntouched = reading === source.reading;
  const listing = useJob(
    "listLevels",
    useMemo(() => [files, reading], [files, reading]),
    isUntouched ? 0 : TYPING_MS,
  );
  const keys = useJob(
    "keyPaths",
    useMemo(() => (files[0] ? [files[0]] : null), [files]),
  );
  const levels = listing.value?.levels ?? [];
  const accept = (): void => onAccept({ files, isOnDisk, reading });
  const isPlain =
    isNew && isUntouched && levels.length > 0 && levels.every(({ problem }) => !problem);
  // Before the next frame, or these files could replace some that were dropped meanwhile.
  useLayoutEffect(() => {
    if (isPlain) accept();
  }, [isPlain]);
  const readable = levels.filter(({ level }) => level);
  const problems = levels.flatMap(({ source: file, problem }) =>
    problem ? [`${file}${problem[0] > 0 ? `:${problem[0]}` : ""}: ${problem[1]}`] : [],
  );
  return (
    <>
      <h1 tabIndex={-1}>Read {titleOfFiles(files)}</h1>
      <p>
        A level has a <code>grid</code>, or <code>rows</code> and <code>cols</code>, and{" "}
        <code>kinds</code> if the game deals it afresh each time. Its movement is{" "}
        <code>gravity</code>, and <code>outside</code> lets links run outside. If your files use
        other words, a filter in jq's language says which is which.
      </p>
      <div class="columns">
        <div>
          <TextArea
            label="Filter"
            rows={4}
            placeholder=".stages[] | {name: .id, grid: .map, kinds: .icons}"
            value={reading.map ?? ""}
            onChange={(map) => setPart({ map: map || undefined })}
          />
          <div class="controls">
            <button type="button" class="main" disabled={readable.length === 0} onClick={accept}>
              Survey these levels
            </button>
            <a href="#pack">Keep the pack in hand</a>
          </div>
          <p role="status">
            {listing.isBusy ? "Reading…" : `Found ${counted(readable.length, "level")}.`}
          </p>
          <Problem text={listing.error} />
          {problems.slice(0, 3).map((text) => (
            <Problem key={text} text={text} />
          ))}
          {problems.length > 3 && <p>There are {counted(problems.length - 3, "more problem")}.</p>}
          <Notes notes={listing.value?.notes ?? []} />
          <ul class="previews">
            {readable.slice(0, PREVIEWED).map((listed) => (
              <li key={`${listed.source}#${listed.index}`}>
                {listed.level && <Thumbnail level={listed.level} side={96} />}
                <bdi>{titleOf(listed)}</bdi>
              </li>
            ))}
          </ul>
          <h2>For levels that do not say</h2>
          <CellFields reading={reading} onChange={setPart} />
          <RuleFields reading={reading} onChange={setPart} />
        </div>
        {!!keys.value?.length && (
          <table class="keys">
            <caption>The keys of {files[0]?.name}</caption>
            <tbody>
              {keys.value.map(([path, example]) => (
                <tr key={path}>
                  <th scope="row">{path}</th>
                  <td>{example}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </>
  );
}
