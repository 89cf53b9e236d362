import { EditorView, type EditorViewConfig } from "@codemirror/view";

/**
 * In a document CodeMirror adds a style element, which the content security policy forbids. In a shadow root it
 * adopts a style sheet instead. The console's colours reach it there as custom properties.
 */
export function mountEditor(host: HTMLElement, config: EditorViewConfig): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  return new EditorView({ ...config, root, parent: root });
}
