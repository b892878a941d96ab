// Take the work away: the pack, clearable deals, the survey's files, and the command that repeats it.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { asFile, counted } from "../levels/format";
import { Notes, Problem, TextField } from "../parts/fields";
import type { Pack } from "../state/pack";
import { namedOptions, type Project } from "../state/project";
import type { Jobs } from "../work/pool";
import { useJob } from "../work/useJob";

const PACK_FILE = "edited-pack.json";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Download({ name, text }: { name: string; text?: () => string }): VNode {
  return (
    <button
      type="button"
      class="main"
      disabled={!text}
      onClick={() => text && download(name, text())}
    >
      Download {name}
    </button>
  );
}

export function ExportView({ project, pack }: { project: Project; pack: Pack }): VNode {
  const { levels } = pack;
  const written = levels
    .map(({ current }) => current.level ?? current.unread)
    .filter((it) => it !== null);
  const isSurveyed = levels.length > 0 && pack.surveyed === levels.length;
  const needsPackFile = !project.isOnDisk || Object.keys(project.edits).length > 0;
  const joined = useJob(
    "joinLevels",
    // The levels' surveys change only with the project, and by becoming complete.
    useMemo(() => {
      const tallies = isSurveyed ? levels.map(({ survey }) => survey?.tally ?? "") : [];
      if (needsPackFile) return [tallies, [PACK_FILE], project.run];
      return [
        tallies,
        project.files.map((file) => file.name),
        { ...namedOptions(project.reading), ...project.run },
      ];
    }, [project, isSurveyed]),
  );
  const report = isSurveyed ? joined.value : undefined;
  return (
    <>
      <h1 tabIndex={-1}>Take the work away</h1>
      <h2>The pack</h2>
      <p>
        {counted(written.length, "level")} with{" "}
        {counted(Object.keys(project.edits).length, "edited one")}, as a file that boardsift reads
        with no filter and no options.
      </p>
      {written.length < levels.length && (
        <p class="caveat">
          It leaves out {counted(levels.length - written.length, "piece")} of your files that could
          not be parsed.
        </p>
      )}
      <Download name={PACK_FILE} text={written.length > 0 ? () => asFile(written) : undefined} />
      <h2>The survey</h2>
      {!isSurveyed && (
        <p role="status">
          These wait for <a href="#pack">the survey</a>, which has done {pack.surveyed} of{" "}
          {counted(levels.length, "level")}.
        </p>
      )}
      <Problem text={joined.error} />
      <div class="controls">
        <Download name="levels.csv" text={report && (() => report.csv)} />
        <Download name="report.html" text={report && (() => report.html)} />
      </div>
      <p>
        This command gives the same figures, in the folder that has{" "}
        {needsPackFile ? PACK_FILE : "your files"}:
      </p>
      <pre>{joined.value?.command ?? "…"}</pre>
      <h2>Clearable deals</h2>
      <Deals project={project} pack={pack} isSurveyed={isSurveyed} />
    </>
  );
}

function Deals({
  project: { run },
  pack,
  isSurveyed,
}: {
  project: Project;
  pack: Pack;
  isSurveyed: boolean;
}): VNode {
  const [count, setCount] = useState("1");
  const [args, setArgs] = useState<Parameters<Jobs["clearableDeals"]> | null>(null);
  const job = useJob("clearableDeals", args);
  useEffect(() => {
    if (job.value) download("deals.json", job.value.text);
  }, [job.value]);
  const levels = pack.levels.flatMap(({ current, survey }) =>
    survey?.row.yes && current.level ? [current.level] : [],
  );
  const left = pack.levels
    .filter(({ survey }) => survey && !survey.row.yes)
    .map(({ title }) => title);
  return (
    <>
      <p>Deals to ship with your game, in its own ids, each of them proved clearable.</p>
      {left.length > 0 && (
        <p class="caveat">
          They leave out {counted(left.length, "level")} with a problem, or of which the survey
          cleared no deal: {left.slice(0, 10).join(", ")}
          {left.length > 10 && " and more"}.
        </p>
      )}
      <div class="fields">
        <TextField label="Deals of each level" value={count} onChange={setCount} />
      </div>
      <div class="controls">
        <button
          type="button"
          class="main"
          disabled={!isSurveyed || levels.length === 0}
          onClick={() => setArgs(job.isBusy ? null : [levels, count, run.seed, run.budget])}
        >
          {job.isBusy ? "Stop dealing" : "Download deals.json"}
        </button>
        {job.isBusy && <progress aria-label="Dealing" />}
      </div>
      <Problem text={job.error} />
      <Notes notes={job.value?.notes ?? []} />
    </>
  );
}
