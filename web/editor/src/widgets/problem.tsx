// An error's line, as the user reads it.

export function sentence(line: string): string {
  return `${line.charAt(0).toUpperCase()}${line.slice(1)}.`;
}

export function Problem({ line }: { line: string | undefined }) {
  return (
    line && (
      <p class="problem" role="alert">
        {sentence(line)}
      </p>
    )
  );
}
