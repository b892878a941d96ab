import type { VNode } from "preact";

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The second click of a double click does nothing. */
export function Download({ name, text }: { name: string; text?: () => string }): VNode {
  return (
    <button
      type="button"
      class="main"
      disabled={!text}
      onClick={(event) => text && event.detail < 2 && download(name, text())}
    >
      Download {name}
    </button>
  );
}
