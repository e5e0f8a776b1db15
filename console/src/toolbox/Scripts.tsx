import { useInfiniteQuery } from "@tanstack/react-query";
import { Plus, ScrollText } from "lucide-react";
import { useRef, useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { answer, api } from "../api/client";
import { edgeAt, FIRST_PAGE } from "../api/paging";
import { POLL_MS } from "../api/polling";
import { useChange, useDevices } from "../api/queries";
import type { Schemas } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { dateAndTime } from "../i18n/time";
import { useToolboxWords } from "../i18n/toolbox";
import { newId } from "../lib/uuid";
import { useDeviceName } from "../plans/device";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { ShowMore } from "../ui/Button";
import { DialogButton, FormDialog } from "../ui/Dialog";
import { LongField, Pick } from "../ui/fields";
import { Empty, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Script } from "./Script";

const PAGE = 50;
const EXAMPLE = `page = parse_json(browser.open_url(url="https://example.com"))\nreturn page.title`;

const pageOf = (id: string) => `/runs/scripts?id=${id}`;

export default function Scripts() {
  const w = useToolboxWords().scripts;
  const id = useSearchParams()[0].get("id");
  if (!id) return <List />;
  const again = (code: string) => (
    <DialogButton opens={(close) => <Write code={code} onClose={close} />}>{w.again}</DialogButton>
  );
  return <Script key={id} id={id} again={again} />;
}

function List() {
  const w = useToolboxWords().scripts;
  const statuses = useChatWords().script.status;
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
      {!scripts.data && <Unloaded error={scripts.error} retry={scripts.refetch} />}
      {scripts.data?.length === 0 && <Empty icon={ScrollText} title={w.none} hint={w.noneHint} data-testid="empty" />}
      <ul className="rows">
        {scripts.data?.map((script) => (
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
            <Badge look={LOOKS[script.status === "stopping" ? "cancel_requested" : script.status]}>
              {statuses[script.status]}
            </Badge>
          </li>
        ))}
      </ul>
      <ShowMore of={scripts} />
    </>
  );
}

function Write({ code: given = "", onClose }: { code?: string; onClose: () => void }) {
  const t = useWords();
  const w = useToolboxWords().scripts;
  const [, navigate] = useLocation();
  const devices = useDevices().data ?? [];
  const [code, setCode] = useState(given);
  const [deviceId, setDeviceId] = useState("");
  // The same request keeps its id, so that trying again after a lost answer starts no second script.
  const sent = useRef({ id: "", code: "", device_id: null as string | null });
  const run = useChange(async () => {
    const device = deviceId || null;
    if (sent.current.code !== code || sent.current.device_id !== device)
      sent.current = { id: newId(), code, device_id: device };
    const { id } = await answer(api.POST("/api/v1/scripts", { body: sent.current }));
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
        options={[["", w.anyDevice], ...devices.map(({ id, name }) => [id, name] as const)]}
        value={deviceId}
        onChange={setDeviceId}
      />
    </FormDialog>
  );
}
