import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Its content is not rendered until it is opened. */
export function Fold({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        {title}
      </summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
