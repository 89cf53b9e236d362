import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { App } from "../../app/app";
import type { Content } from "../../rules/content";
import type { Vocabulary } from "../builder/vocabulary";
import type { Problem } from "./problems";
import type { Checks, SampleFile } from "./use-checks";
import type { Draft } from "./use-draft";

/** A place that the user asked to be taken to. Whatever shows it sets `isReached`. */
export type Wanted = Pick<Problem, "path" | "line" | "column"> & { isReached?: boolean };

export interface Editor extends Draft {
  app: App;
  /** The draft by its keys. Any of its values may be unsettled. */
  content: Content;
  checks: Checks;
  vocabulary: Vocabulary;
  setSample: (file: SampleFile | null) => void;
  wanted?: Wanted;
  reveal: (place: Wanted) => void;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("This form is outside the editor.");
  return editor;
}
