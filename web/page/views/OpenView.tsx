// Choose or paste files. Nothing replaces the pack in hand until they have been read.

import type { VNode } from "preact";
import { Choice, TextArea } from "../parts/fields";
import { SavedPacks } from "../parts/SavedPacks";
import { useDraft } from "../state/drafts";
import { EXAMPLE, type PackFile, packFile } from "../state/project";
import type { ProjectState } from "../state/useProject";

const FORMS = [
  ["", "JSON, CSV or boards as text"],
  ["yaml", "YAML"],
  ["toml", "TOML"],
  ["xml", "XML"],
  ["asset", "A Unity asset"],
  ["csv", "CSV that needs a filter"],
];

interface Props {
  state: ProjectState;
  onDisk(files: File[]): void;
  onText(files: PackFile[]): void;
}

/** A filter gets a file parsed only if its name says how. */
function extensionOf(text: string): string {
  const lines = text.trim().split("\n");
  if (lines.length > 1 && lines.every((line) => /^\s*(\{.*\})?\s*$/.test(line))) return "jsonl";
  return /^\s*(\{|\[\s*[[{])/.test(text) ? "json" : "txt";
}

export function OpenView({ state, onDisk, onText }: Props): VNode {
  const [text, setText] = useDraft("pasted text", "");
  const [extension, setExtension] = useDraft("pasted form", "");
  const name = `pasted.${extension || extensionOf(text)}`;
  return (
    <>
      <h1 tabIndex={-1}>Open a pack</h1>
      <p>Your files stay on this computer: the page sends nothing anywhere.</p>
      <label class="drop">
        <span>Drop files anywhere on the page, or choose them</span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget: input }) => {
            onDisk([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        <small>
          JSON, CSV, YAML, TOML, XML, Tiled, LDtk, Unity assets or text, in your game's own format
        </small>
      </label>
      <TextArea
        label="Or paste levels"
        rows={6}
        placeholder={"name,rows,cols,kinds\nBeach,4,6,6"}
        value={text}
        onChange={setText}
      />
      <div class="fields">
        <Choice
          label="Written as"
          isWide
          choices={FORMS}
          value={extension}
          onChange={setExtension}
        />
      </div>
      <div class="controls">
        <button
          type="button"
          class="main"
          disabled={!text.trim()}
          onClick={() => onText([packFile(name, new Blob([text]))])}
        >
          Read the text
        </button>
        <button type="button" onClick={() => onText(EXAMPLE.files)}>
          Open the example
        </button>
        <a href="#filter">Change the filter of the pack in hand</a>
      </div>
      <SavedPacks state={state} />
    </>
  );
}
