import { useLanguage, useWords } from "../i18n";
import { dateAndTime, relativeTime } from "../i18n/time";
import { useNow } from "../lib/clock";

/** How long ago or how soon, kept current. `say` puts it into a sentence. */
export function Time({ at, say = (when) => when }: { at: string; say?: (when: string) => string }) {
  const t = useWords();
  const language = useLanguage();
  const now = useNow(5000);
  return (
    <time dateTime={at} title={dateAndTime(at, language)}>
      {say(Math.abs(now - Date.parse(at)) < 60_000 ? t.common.justNow : relativeTime(at, now, language))}
    </time>
  );
}

export function Deadline({ at, say }: { at: string; say: (when: string) => string }) {
  const language = useLanguage();
  const now = useNow(1000, Date.parse(at));
  return (
    <time dateTime={at} title={dateAndTime(at, language)}>
      {say(relativeTime(at, now, language))}
    </time>
  );
}

export function Moment({ at }: { at: string }) {
  return <time dateTime={at}>{dateAndTime(at, useLanguage())}</time>;
}
