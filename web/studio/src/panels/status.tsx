export function Status({ tone, children }: { tone: "good" | "bad" | "busy"; children: string }) {
  return (
    <p class={`status ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </p>
  );
}
