import { messageOf } from "@pliant/ui/errors.ts";
import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { editor } from "../core/editor.ts";

function Failure({ error, retry }: { error: unknown; retry(): void }) {
  const failedAt = editor.revision.peek();
  useSignalEffect(() => {
    if (editor.revision.value !== failedAt) {
      retry();
    }
  });
  return <p class="help">{messageOf(error)}</p>;
}

/** A panel that fails, as it may on an unsound document, takes nothing else with it. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((caught) => {
    if (!editor.fault.peek()) {
      console.error(caught);
    }
  });
  return error ? <Failure error={error} retry={retry} /> : children;
}
