import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus, ScrollText } from "lucide-react";
import { useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { answer, api } from "../api/client";
import { edgeAt, FIRST_PAGE } from "../api/paging";
import { POLL_MS } from "../api/polling";
import { useChange, useDevices } from "../api/queries";
import type { Schemas } from "../api/types";
import { ScriptBadge } from "../chat/ScriptCard";
import { deviceOptions } from "../devices/DevicePick";
import { useLanguage, useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { dateAndTime } from "../i18n/time";
import { useRequestId } from "../lib/uuid";
import { useDeviceName } from "../plans/device";
import { DialogButton, FormDialog } from "../ui/Dialog";
import { LongField, Pick } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Script } from "./Script";

const PAGE = 50;
const EXAMPLE = `page = parse_json(browser.open_url(url="https://example.com"))\nreturn page.title`;

const pageOf = (id: string) => `/runs/scripts?id=${id}`;

export default function Scripts() {
  const w = useRunWords().scripts;
  const id = useSearchParams()[0].get("id");
  if (!id) return <List />;
  const again = (code: string) => (
    <DialogButton opens={(close) => <Write code={code} onClose={close} />}>{w.again}</DialogButton>
  );
  return <Script key={id} id={id} again={again} />;
}

function List() {
  const w = useRunWords().scripts;

  const deviceName = useDeviceName();
  const language = useLanguage();
  const scripts = useInfiniteQuery({
    queryKey: ["scripts"],
    queryFn: ({ pageParam }) =>
      answer(api.GET("/api/v1/scripts", { params: { query: { ...pageParam, limit: PAGE } } })),
    initialPageParam: FIRST_PAGE,
    getNextPageParam: (page: Schemas["ScriptSummary"][]) => edgeAt(page[PAGE - 1], "created_at"),
    select: ({ pages }) => pages.flat(),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <Write onClose={close} />}>
          {w.write}
        </DialogButton>
      </Intro>
      <Rows query={scripts} icon={ScrollText} none={[w.none, w.noneHint]}>
        {(script) => (
          <li key={script.id} data-testid="listed-script">
            <div>
              <Link className="row-link" href={pageOf(script.id)}>
                {dateAndTime(script.created_at, language)}
              </Link>
              <p className="meta">
                <bdi>{deviceName(script.device)}</bdi>
                <span>{script.conversation_id ? w.byAssistant : w.byYou}</span>
              </p>
            </div>
            <ScriptBadge status={script.status} />
          </li>
        )}
      </Rows>
    </>
  );
}

function Write({ code: given = "", onClose }: { code?: string; onClose: () => void }) {
  const t = useWords();
  const w = useRunWords().scripts;
  const [, navigate] = useLocation();
  const devices = useDevices().data ?? [];
  const [code, setCode] = useState(given);
  const [deviceId, setDeviceId] = useState("");
  const withId = useRequestId();
  const run = useChange(async () => {
    const body = withId({ code, device_id: deviceId || null });
    const { id } = await answer(api.POST("/api/v1/scripts", { body }));
    navigate(pageOf(id));
  }, ["scripts"]);
  return (
    <FormDialog
      title={w.write}
      shape="roomy"
      holdsOn
      action={w.run}
      request={run}
      onSubmit={run.mutate}
      onClose={onClose}
    >
      <LongField
        label={w.code}
        hint={w.codeHint}
        isCode
        rows={12}
        placeholder={EXAMPLE}
        value={code}
        onChange={setCode}
        isRequired
        autoFocus
      />
      <Pick
        label={t.chat.device}
        options={[["", w.anyDevice], ...deviceOptions(devices)]}
        value={deviceId}
        onChange={setDeviceId}
      />
    </FormDialog>
  );
}
