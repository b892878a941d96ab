// Labelled inputs, and messages.

import type { Holes } from "boardsift";
import type { VNode } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { LABELS, withLabels } from "../labels";
import { useWindowEvent } from "../state/useWindowEvent";

/** A pause in typing this long counts as done. */
const PAUSE_MS = 500;

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

interface TextProps extends FieldProps<string> {
  placeholder?: string;
  suggestions?: string[];
}

export function TextField({ label, value, onChange, placeholder, suggestions }: TextProps): VNode {
  const [draft, setDraft] = useState<string>();
  const list = useId();
  // The timer must call the newest `onChange`, or it would undo what has changed since.
  const commit = useRef(() => {});
  commit.current = () => {
    if (draft !== undefined && draft.trim() !== value) onChange(draft.trim());
  };
  useEffect(() => {
    const pause = draft === undefined ? undefined : setTimeout(() => commit.current(), PAUSE_MS);
    return () => clearTimeout(pause);
  }, [draft]);
  // Neither a reload nor the browser's Back takes the focus from the field.
  useWindowEvent("pagehide", () => commit.current());
  useWindowEvent("popstate", () => commit.current());
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={draft ?? value}
        placeholder={placeholder}
        list={suggestions && list}
        autocapitalize="off"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && commit.current()}
        onBlur={() => {
          commit.current();
          setDraft(undefined);
        }}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((text) => (
            <option key={text} value={text} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** For text that a program reads. Unlike a `TextField`, it reports each letter at once. */
export function TextArea({
  label,
  value,
  onChange,
  rows,
  placeholder,
}: FieldProps<string> & { rows: number; placeholder?: string }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <textarea
        rows={rows}
        spellcheck={false}
        autocapitalize="off"
        placeholder={placeholder}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** What was typed for a number. Text that is none goes on as it is, to get the program's own message. */
export function typedNumber(text: string): number | undefined {
  if (text === "") return undefined;
  return /^-?\d{1,9}$/.test(text) ? Number(text) : (text as unknown as number);
}

export function NumberField({
  value,
  onChange,
  ...rest
}: FieldProps<number | undefined> & { placeholder: string }): VNode {
  return (
    <TextField
      {...rest}
      value={String(value ?? "")}
      onChange={(text) => onChange(typedNumber(text))}
    />
  );
}

export function Choice({
  label,
  value,
  onChange,
  choices,
  isWide,
}: FieldProps<string> & { choices: (string | string[])[]; isWide?: boolean }): VNode {
  const id = useId();
  return (
    <div class={isWide ? "field wide" : "field"}>
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map((choice) => {
          const [own, words = own] = [choice].flat();
          return (
            <option key={own} value={own}>
              {words}
            </option>
          );
        })}
      </select>
    </div>
  );
}

/** A gap is a cell that the level leaves empty. */
export function HolesChoice({
  value,
  onChange,
}: {
  value?: string;
  onChange(holes?: Holes): void;
}): VNode {
  const choices = [
    ["", "not named"],
    ["stop", "stop before it: it is a hole"],
    ["skip", "skip it: it is a hole"],
    ["fill", "slide into it"],
  ];
  return (
    <Choice
      label={LABELS.holes}
      isWide
      choices={choices}
      value={value ?? ""}
      onChange={(it) => onChange((it || undefined) as Holes | undefined)}
    />
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export function Problem({ text }: { text?: string | null }): VNode | null {
  return text ? (
    <p class="problem" role="alert">
      {withLabels(text)}
    </p>
  ) : null;
}

export function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <>
      {[...new Set(notes)].slice(0, 20).map((note) => (
        <p class="caveat" key={note}>
          {note}
        </p>
      ))}
    </>
  );
}
