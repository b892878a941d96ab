// The frame of the page: its links, the view that the address names, and files that are dropped on it.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { titleOfFiles } from "./levels/format";
import { Problem } from "./parts/fields";
import type { Difference } from "./state/history";
import { accept, sourceOf } from "./state/opening";
import { usePack } from "./state/pack";
import { copiesOf, copyFiles, type PackFile, type Source } from "./state/project";
import type { Saved } from "./state/storage";
import { useProject } from "./state/useProject";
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
const STORAGE = { saved: "Saved in this browser", saving: "Saving…", refused: "Not saved" };
const NOTICE_MS = 8000;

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
    const isText = event.type === "paste" && data?.types.includes("text/plain");
    if (!data?.types.includes("Files") || isText) return;
    event.preventDefault();
    if (event.type !== "dragover") take([...data.files]);
  };
  useWindowEvent("dragover", (event) => receive(event, event.dataTransfer));
  useWindowEvent("drop", (event) => receive(event, event.dataTransfer));
  useWindowEvent("paste", (event) => receive(event, event.clipboardData));
}

/** A page that is scrolled to its end moves when it gets shorter, and its board with it. So within a view it never does. */
function useSteadyHeight(route: string): void {
  useLayoutEffect(() => {
    const { body } = document;
    const keep = (): void => body.style.setProperty("min-height", `${scrollY + innerHeight}px`);
    body.style.removeProperty("min-height");
    addEventListener("scroll", keep);
    return () => removeEventListener("scroll", keep);
  }, [route]);
}

/** Words that float over the page for a while. */
function useNotice(): [string | undefined, (words?: string) => void] {
  const [notice, setNotice] = useState<{ words?: string }>({});
  useEffect(() => {
    const end = notice.words ? setTimeout(() => setNotice({}), NOTICE_MS) : undefined;
    return () => clearTimeout(end);
  }, [notice]);
  return [notice.words, (words) => setNotice({ words })];
}

export function App({ saved }: { saved: Saved }): VNode {
  const route = useRoute();
  const [name, number] = route.split("/");
  const [notice, tell] = useNotice();
  // On one level's screen, a step that changed something else must not go unseen.
  const showStep = (verb: string, { words, place }: Difference): void => {
    tell(`${verb} ${words}.`);
    if (name === "level") location.hash = place === undefined ? "pack" : `level/${place + 1}`;
  };
  const state = useProject(saved, showStep);
  const pack = usePack(state);
  // Files that have been given, and that are not the pack yet.
  const [offer, setOffer] = useState<Source>();
  const [fileError, setFileError] = useState<string>();
  const lastGiven = useRef<unknown>(undefined);
  useSteadyHeight(route);
  // Another tab can replace the files, and then the same number may be another level's.
  const [copies, shownCopies] = [copiesOf(state.project.files), useRef<string>(undefined)];
  useLayoutEffect(() => {
    if (number && shownCopies.current) location.hash = "pack";
    shownCopies.current = copies;
  }, [copies]);

  const offerFiles = async (
    given: Promise<PackFile[]> | PackFile[],
    isOnDisk: boolean,
  ): Promise<void> => {
    lastGiven.current = given;
    try {
      const source = await sourceOf(await given, isOnDisk, state);
      // Copies can end in any order, and the files that were given last are the ones wanted.
      if (given !== lastGiven.current) return;
      setOffer(source);
      setFileError(undefined);
      location.hash = "read";
    } catch (cause) {
      setFileError(messageOf(cause));
    }
  };
  const offerFromDisk = (files: File[]): void => {
    if (files.length > 0) offerFiles(copyFiles(files), true);
  };
  const take = async (source: Source): Promise<void> => {
    const given = lastGiven.current;
    tell(await accept(source, state));
    if (given !== lastGiven.current) return;
    setOffer(undefined);
    location.replace("#pack");
  };
  useDroppedFiles(offerFromDisk);

  const view = (): VNode => {
    const found = pack.levels[Number(number) - 1];
    if (name === "open")
      return (
        <OpenView
          state={state}
          onDisk={offerFromDisk}
          onText={(files) => offerFiles(files, false)}
        />
      );
    if (name === "read" && offer)
      return <FilterView key={copiesOf(offer.files)} source={offer} isNew onAccept={take} />;
    if (name === "filter")
      return <FilterView source={state.project} isNew={false} onAccept={take} />;
    if (name === "explain") return <ExplainView />;
    if (name === "export") return <ExportView state={state} pack={pack} />;
    if (name === "level" && found)
      return <LevelView key={number} state={state} found={found} packError={pack.error} />;
    if (name === "play" && found) return <PlayView key={number} state={state} found={found} />;
    if (number && pack.isReading) return <p role="status">Reading…</p>;
    return <PackView state={state} pack={pack} unread={offer && titleOfFiles(offer.files)} />;
  };
  const refusal =
    state.storage === "refused" &&
    "This browser will not store your work, so export it before you leave.";
  return (
    <>
      <header>
        <b>boardsift</b>
        <nav>
          {Object.entries(LINKS).map(([link, words]) => (
            <a key={link} href={`#${link}`} aria-current={link === name ? "page" : undefined}>
              {words}
            </a>
          ))}
        </nav>
        <small>{STORAGE[state.storage]}</small>
      </header>
      <main>
        <Problem text={fileError} />
        {view()}
      </main>
      <p class="notice" aria-live="polite">
        {notice || refusal}
      </p>
    </>
  );
}
