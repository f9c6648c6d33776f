import { IconButton } from "@pliant/ui/buttons.tsx";
import { notify } from "@pliant/ui/notices.ts";
import { Check, Copy } from "lucide-preact";
import { useState } from "preact/hooks";

const MILLISECONDS_TICKED = 1500;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => {
        setCopied(true);
        setTimeout(() => setCopied(false), MILLISECONDS_TICKED);
      },
      () => notify(`The browser won't copy it, so type it: ${text}`, "error"),
    );
  return <IconButton icon={isCopied ? Check : Copy} label={label} onClick={copy} />;
}
