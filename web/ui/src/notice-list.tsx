import { X } from "lucide-preact";
import { IconButton } from "./buttons.tsx";
import { dismiss, notices } from "./notices.ts";

export function Notices() {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div key={notice} class={notice.tone} role={notice.tone === "error" ? "alert" : "status"}>
          <span>{notice.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
