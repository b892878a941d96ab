// Choose or paste files. Nothing replaces the pack in hand until they have been read.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Choice, TextArea } from "../parts/fields";
import { EXAMPLE, type Source } from "../state/project";

const FORMS = [
  ["txt", "JSON, CSV or boards as text"],
  ["yaml", "YAML"],
  ["toml", "TOML"],
  ["xml", "XML"],
  ["json", "JSON that needs a filter"],
  ["csv", "CSV that needs a filter"],
];

interface Props {
  onFiles(files: File[]): void;
  onSource(source: Source): void;
}

export function OpenView({ onFiles, onSource }: Props): VNode {
  const [text, setText] = useState("");
  const [extension, setExtension] = useState("txt");
  const files = [{ name: `pasted.${extension}`, blob: new Blob([text]) }];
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
            onFiles([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        <small>JSON, CSV, YAML, TOML, XML, Tiled maps or text, in your game's own format</small>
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
          onClick={() => onSource({ files, isOnDisk: false, reading: {} })}
        >
          Read the text
        </button>
        <button type="button" onClick={() => onSource(EXAMPLE)}>
          Open the example
        </button>
        <a href="#filter">Change the filter of the pack in hand</a>
      </div>
    </>
  );
}
