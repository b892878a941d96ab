// The frame of the page: its links, the view that the address names, and files that are dropped on it.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Problem } from "./parts/fields";
import { type History, useProject } from "./state/history";
import { usePack } from "./state/pack";
import { copyFiles, type Source } from "./state/project";
import { useWindowEvent } from "./state/useWindowEvent";
import { ExplainView } from "./views/ExplainView";
import { ExportView } from "./views/ExportView";
import { FilterView } from "./views/FilterView";
import { LevelView } from "./views/LevelView";
import { OpenView } from "./views/OpenView";
import { PackView } from "./views/PackView";
import { PlayView } from "./views/PlayView";
import { messageOf } from "./work/errors";

const LINKS = { pack: "Pack", open: "Open", explain: "Explain", export: "Export" };

/** What follows the `#` of the address. Each change puts the focus on the new view's heading. */
function useRoute(): string {
  const [route, setRoute] = useState(location.hash.slice(1));
  useWindowEvent("hashchange", () => {
    setRoute(location.hash.slice(1));
    scrollTo(0, 0);
    requestAnimationFrame(() => document.querySelector("h1")?.focus({ preventScroll: true }));
  });
  return route || "pack";
}

/** Calls `take` with any files that are dropped or pasted on the page. */
function useDroppedFiles(take: (files: File[]) => void): void {
  const receive = (event: Event, data: DataTransfer | null): void => {
    if (
      !data?.types.includes("Files") ||
      (event.type === "paste" && data.types.includes("text/plain"))
    )
      return;
    event.preventDefault();
    if (event.type !== "dragover") take([...data.files]);
  };
  useWindowEvent("dragover", (event) => receive(event, event.dataTransfer));
  useWindowEvent("drop", (event) => receive(event, event.dataTransfer));
  useWindowEvent("paste", (event) => receive(event, event.clipboardData));
}

export function App({ saved }: { saved: History }): VNode {
  const state = useProject(saved);
  const { project } = state;
  const pack = usePack(project);
  const [name, number] = useRoute().split("/");
  // Files that have been given, and that are not the pack yet.
  const [offer, setOffer] = useState<{ source: Source; number: number }>();
  const [fileError, setFileError] = useState<string>();
  const lastGiven = useRef<File[]>([]);

  const offerSource = (source: Source): void => {
    setOffer((last) => ({ source, number: (last?.number ?? 0) + 1 }));
    setFileError(undefined);
    location.hash = "read";
  };
  const offerFiles = (given: File[]): void => {
    if (given.length === 0) return;
    lastGiven.current = given;
    copyFiles(given).then(
      (files) => {
        // Copies can end in any order, and the files that were given last are the ones wanted.
        if (given === lastGiven.current) offerSource({ files, isOnDisk: true, reading: {} });
      },
      (cause: unknown) => setFileError(messageOf(cause)),
    );
  };
  const accept = (source: Source): void => {
    // Edits belong to the levels that they were made on. Undo brings both back.
    if (source.files !== project.files || source.reading !== project.reading)
      state.change({ ...source, edits: {} });
    setOffer(undefined);
    location.replace("#pack");
  };
  useDroppedFiles(offerFiles);

  const view = (): VNode => {
    const found = pack.levels[Number(number) - 1];
    if (name === "open") return <OpenView onFiles={offerFiles} onSource={offerSource} />;
    if (name === "read" && offer)
      return <FilterView key={offer.number} source={offer.source} isNew onAccept={accept} />;
    if (name === "filter") return <FilterView source={project} isNew={false} onAccept={accept} />;
    if (name === "explain") return <ExplainView />;
    if (name === "export") return <ExportView project={project} pack={pack} />;
    if (name === "level" && found)
      return <LevelView key={number} state={state} found={found} packError={pack.error} />;
    if (name === "play" && found)
      return <PlayView key={number} found={found} budget={project.run.budget} />;
    if (number && pack.isReading) return <p role="status">Reading…</p>;
    return <PackView state={state} pack={pack} />;
  };
  return (
    <>
      <header>
        <b>boardsift</b>
        <nav>
          {Object.entries(LINKS).map(([route, words]) => (
            <a key={route} href={`#${route}`} aria-current={route === name ? "page" : undefined}>
              {words}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Problem text={fileError} />
        {view()}
      </main>
    </>
  );
}
