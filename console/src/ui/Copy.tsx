import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { useWords } from "../i18n";
import { Button } from "./Button";

const SAID_FOR_MS = 2500;
const SCROLLS_FROM = 160;

/** With a `label`, it is a bare icon, unless it has to say that the browser refused. */
export function CopyButton({ text, label }: { text: string | (() => string); label?: string }) {
  const t = useWords();
  const [state, setState] = useState<"copy" | "copied" | "notCopied">("copy");
  useEffect(() => {
    if (state !== "copied") return;
    const timer = setTimeout(() => setState("copy"), SAID_FOR_MS);
    return () => clearTimeout(timer);
  }, [state]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setState("copied");
    } catch {
      setState("notCopied");
    }
  }
  return (
    <Button
      small
      variant={label ? "quiet" : "plain"}
      icon={state === "copied" ? Check : Copy}
      aria-label={label && (state === "copy" ? label : t.common[state])}
      onPress={() => void copy()}
    >
      {(!label || state === "notCopied") && t.common[state]}
    </Button>
  );
}

export function Copyable({ text }: { text: string }) {
  return (
    <div className="copyable">
      <code
        data-testid="copyable"
        {...(text.length > SCROLLS_FROM && { role: "group", tabIndex: 0, className: "long" })}
      >
        {text}
      </code>
      <CopyButton text={text} />
    </div>
  );
}
