// Take the work away: the pack, clearable deals, the survey's files, and the command that repeats it.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { asFile, counted } from "../levels/format";
import { Deals } from "../parts/Deals";
import { Download } from "../parts/Download";
import { Problem } from "../parts/fields";
import type { Pack } from "../state/pack";
import { namedOptions } from "../state/project";
import type { ProjectState } from "../state/useProject";
import { useJob } from "../work/useJob";

const PACK_FILE = "edited-pack.json";
const RESULTS = "boardsift-survey";

export function ExportView({ state, pack }: { state: ProjectState; pack: Pack }): VNode {
  const [{ project }, { levels }] = [state, pack];
  const written = levels
    .map(({ current }) => current.level ?? current.unread)
    .filter((it) => it !== null);
  const isSurveyed = levels.length > 0 && pack.surveyed === levels.length;
  const hasRows = isSurveyed || (pack.isStopped && pack.surveyed > 0);
  const needsPackFile = !project.isOnDisk || Object.keys(project.edits).length > 0;
  const joined = useJob(
    "joinLevels",
    useMemo(() => {
      const tallies = hasRows ? levels.flatMap(({ survey }) => survey?.tally ?? []) : [];
      if (needsPackFile) return [tallies, [PACK_FILE], project.run];
      return [
        tallies,
        project.files.map((file) => file.name),
        { ...namedOptions(project.reading), ...project.run },
      ];
    }, [project, hasRows && pack.surveyed]),
  );
  const report = hasRows ? joined.value : undefined;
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
          {hasRows ? "These have only the rows of" : "These wait for"}{" "}
          <a href="#pack">the survey</a>, which has done {pack.surveyed} of{" "}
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
        {needsPackFile ? PACK_FILE : "your files"}. Each time that it is run, it replaces its own
        results.
      </p>
      <pre>{joined.value ? `${joined.value.command} --out ${RESULTS} --force` : "…"}</pre>
      <h2>Clearable deals</h2>
      <Deals state={state} pack={pack} isReady={hasRows} />
    </>
  );
}
