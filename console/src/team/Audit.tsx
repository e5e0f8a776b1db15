import { useInfiniteQuery } from "@tanstack/react-query";
import { Download, Search, SearchX, ShieldAlert, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { answer, api, refresh } from "../api/client";
import { useChange, usePeople } from "../api/queries";
import { slowly } from "../api/slow";
import type { AuditEntry } from "../api/types";
import { LOCALES, useLanguage, useWords } from "../i18n";
import { ACTIONS, useAuditWords } from "../i18n/audit";
import { Button, ShowMore } from "../ui/Button";
import { Copyable } from "../ui/Copy";
import { DialogButton, FormDialog } from "../ui/Dialog";
import { Field, Pick } from "../ui/fields";
import { Form } from "../ui/Form";
import { Empty, Notice, Prose, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";

const PAGE = 50;
const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const BLANK = { action: "", actor: "", subject: "", since: "", until: "" };
const SUGGESTED = [...new Set(Object.keys(ACTIONS).flatMap((action) => [action.replace(/\..*/, ""), action]))];

type Search = typeof BLANK;

/** Dates are days on this browser's calendar, and the last one is included. */
function filterOf({ action, actor, subject, since, until }: Search): Partial<Search> {
  const start = (day: string, later: number) => {
    const date = new Date(`${day}T00:00`);
    date.setDate(date.getDate() + later);
    return date.toJSON();
  };
  const all = {
    action: action.trim(),
    actor,
    subject: subject.trim(),
    since: since && start(since, 0),
    until: until && start(until, 1),
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

export default function Audit() {
  const t = useWords();
  const w = useAuditWords();
  const people = usePeople().data ?? [];
  const [typed, setTyped] = useState(BLANK);
  const [filter, setFilter] = useState<Partial<Search>>({});
  const entries = useInfiniteQuery({
    queryKey: ["audit", filter],
    queryFn: ({ pageParam }) =>
      answer(api.GET("/api/v1/audit", { params: { query: { ...filter, before: pageParam, limit: PAGE } } })),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.entries),
    gcTime: 0,
  });
  function search(wanted: Search) {
    if (JSON.stringify(filterOf(wanted)) === JSON.stringify(filter)) refresh("audit");
    setTyped(wanted);
    setFilter(filterOf(wanted));
  }
  const field = (name: keyof Search) => ({
    value: typed[name],
    onChange: (value: string) => setTyped({ ...typed, [name]: value }),
  });
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton icon={ShieldCheck} opens={(close) => <Verify onClose={close} />}>
          {w.verify}
        </DialogButton>
      </Intro>
      <Form
        role="search"

        onSubmit={() => search(typed)}
      >
        <div className="filters">
          <Field label={w.action} example="run.ended" suggestions={SUGGESTED} {...field("action")} />
          <Pick
            label={t.common.person}
            options={[["", w.anyone], ...people.map(({ id, name }) => [id, name] as const)]}
            {...field("actor")}
          />
          <Field label={w.since} type="date" {...field("since")} />
          <Field label={w.until} type="date" {...field("until")} />
          <Field
            label={w.subject}
            validate={(id) => (!id.trim() || ID.test(id.trim()) ? null : w.badId)}
            {...field("subject")}
          />
        </div>
        <div className="actions">
          <Button type="submit" variant="primary" icon={Search}>
            {t.common.search}
          </Button>
          <Button onPress={() => search(BLANK)}>{w.clear}</Button>
          <p className="meta exports">
            <a href={`/api/v1/audit/export.csv?${new URLSearchParams(filter).toString()}`} download>
              <Download />
              {w.csv}
            </a>
            <a href="/api/v1/audit/export.jsonl" download>
              <Download />
              {w.chain}
            </a>
          </p>
        </div>
      </Form>
      {!entries.data && <Unloaded error={entries.error} retry={entries.refetch} />}
      {entries.data?.length === 0 && <Empty icon={SearchX} title={w.none} hint={w.noneHint} />}
      <ol className="rows">
        {entries.data?.map((entry) => (
          <Entry key={entry.position} entry={entry} onFind={(subject) => search({ ...BLANK, subject })} />
        ))}
      </ol>
      <ShowMore of={entries} />
    </>
  );
}

function Entry({ entry, onFind }: { entry: AuditEntry; onFind: (id: string) => void }) {
  const w = useAuditWords();
  const language = useLanguage();
  const { action, at, actor_id: actor, subject_id: subject, facts } = entry;
  const shown = (value: string, name?: string | null) =>
    ID.test(value) ? (
      <AriaButton
        className="link"
        aria-label={`${name ?? value.slice(0, 8)}: ${w.about}`}
        onPress={() => onFind(value)}
      >
        <bdi title={value}>{name ?? value.slice(0, 8)}</bdi>
      </AriaButton>
    ) : (
      <bdi>{value}</bdi>
    );
  return (
    <li data-testid="entry" data-action={action}>
      <div className="entry">
        <p className="row-title">
          {ACTIONS[action]?.[language === "en" ? 0 : 1] ?? action}
          <bdi className="aside">{actor ? (entry.actor_name ?? actor) : w.server}</bdi>
          <time className="aside" dateTime={at} title={at}>
            {new Date(at).toLocaleString(LOCALES[language], { dateStyle: "medium", timeStyle: "medium" })}
          </time>
        </p>
        <p className="meta">
          <span>#{entry.position}</span>
          <span>
            {action} {subject && shown(subject, entry.subject_name)}
          </span>
          {Object.entries(facts).map(([name, value]) => (
            <span key={name}>
              <bdi>{name}</bdi>={shown(value, entry.fact_names[name])}
            </span>
          ))}
        </p>
      </div>
    </li>
  );
}

function Verify({ onClose }: { onClose: () => void }) {
  const w = useAuditWords();
  const [head, setHead] = useState("");
  const verify = useChange(
    () => answer(api.POST("/api/v1/audit/verification", { body: { head: head.trim() || null }, ...slowly })),
    ["audit"],
  );
  const verdict = verify.data;
  return (
    <FormDialog
      title={w.verifyTitle}
      action={w.verify}
      onlyAsks
      request={verify}
      onSubmit={verify.mutate}
      onClose={onClose}
    >
      <p>
        <Prose>{w.verifyIntro}</Prose>
      </p>
      <Field
        label={w.head}
        hint={w.headHint}
        value={head}
        onChange={(value) => {
          setHead(value);
          verify.reset();
        }}
      />
      {verdict && (
        <Notice
          tone={verdict.fault ? "bad" : "good"}
          icon={verdict.fault ? ShieldAlert : ShieldCheck}
          role="status"
          data-testid="verdict"
          data-state={verdict.fault?.kind ?? "intact"}
        >
          <strong>{verdict.fault ? w.broken(verdict.fault.position) : w.intact(verdict.entries)}</strong>{" "}
          {verdict.fault ? w.faults[verdict.fault.kind] : w.keepHead}
        </Notice>
      )}
      {verdict?.head && <Copyable text={verdict.head} />}
    </FormDialog>
  );
}
