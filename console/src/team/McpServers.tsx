import { useQuery } from "@tanstack/react-query";
import { KeyRound, ListChecks, ListX, Plug, Plus, RefreshCw } from "lucide-react";
import { answer, api, withPath } from "../api/client";
import { useChange } from "../api/queries";
import { slowly } from "../api/slow";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolRuleWords } from "../i18n/toolRules";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { DialogButton, type Opens } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { Part } from "../ui/lists";
import { Toggle } from "../ui/Toggle";
import { Empty, FailureNotice, Loaded, Notice, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Time } from "../ui/Time";
import { AddMcpServer, MCP_ROUTE, McpSecrets, SwitchSeveral, switchTools } from "./McpForms";

export default function McpServers() {
  const w = useToolRuleWords().mcp;
  const servers = useQuery({ queryKey: ["mcp"], queryFn: () => answer(api.GET("/api/v1/mcp-servers")) });
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <AddMcpServer onClose={close} />}>
          {w.add}
        </DialogButton>
      </Intro>
      <Loaded query={servers}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={Plug} title={w.none} hint={w.noneHint} data-testid="empty" />
          ) : (
            all.map((server) => <Server key={server.id} server={server} />)
          )
        }
      </Loaded>
    </>
  );
}

function Server({ server }: { server: Schemas["McpServerView"] }) {
  const t = useWords();
  const w = useToolRuleWords().mcp;
  const deletion = useDeletion();
  const path = withPath({ mcp_server_id: server.id });
  const list = useChange(() => answer(api.POST(`${MCP_ROUTE}/refresh`, { ...path, ...slowly })), ["mcp", "providers"]);
  const enabled = server.tools.filter((tool) => tool.enabled).length;
  const several = (to: "enable" | "disable") => {
    const opens: Opens = (close) => <SwitchSeveral server={server} to={to} onClose={close} />;
    return { label: w.several[to], icon: to === "enable" ? ListChecks : ListX, opens };
  };
  // A device's servers are set in its own settings.
  const isOurs = !server.device;
  const menu = (
    <RowMenu
      name={server.name}
      items={[
        enabled < server.tools.length && several("enable"),
        enabled > 0 && several("disable"),
        isOurs && { label: w.refresh, icon: RefreshCw, does: () => list.mutate() },
        isOurs && {
          label: w.secrets[server.transport],
          icon: KeyRound,
          opens: (close) => <McpSecrets server={server} onClose={close} />,
        },
        isOurs &&
          deletion({
            title: t.common.deleteTitle(server.name),
            hint: w.deleteHint,
            change: () => answer(api.DELETE(MCP_ROUTE, path)),
            refreshes: ["mcp", "providers"],
          }),
      ]}
    />
  );
  return (
    <Part title={server.name} action={menu}>
      <p className="meta">
        <bdi>{server.device ? w.onDevice(server.device) : (server.url ?? server.command?.join(" "))}</bdi>
        <span>{w.enabledOf(enabled, server.tools.length)}</span>
        {list.isPending ? (
          <Badge bare look={LOOKS.running}>
            {w.listing}
          </Badge>
        ) : (
          <Time at={server.listed_at} say={w.listed} />
        )}
      </p>
      {server.trouble && <FailureNotice failure={server.trouble} />}
      <RequestError error={list.error} />
      <ul className="rows">
        {server.tools.map((tool) => (
          <Tool key={tool.capability} serverId={server.id} tool={tool} />
        ))}
      </ul>
    </Part>
  );
}

function Tool({ serverId, tool }: { serverId: string; tool: Schemas["McpToolView"] }) {
  const { mcp: w, enable } = useToolRuleWords();
  const turn = useChange((enabled: boolean) => switchTools(serverId, [tool], enabled), ["providers"]);
  return (
    <li data-testid="mcp-tool" className="tall">
      <div className="lines">
        <bdi className="row-title">{tool.capability}</bdi>
        <p className="aside text">{tool.description}</p>
        <Fold title={w.parameters}>
          <pre className="text">{JSON.stringify(tool.params_schema, null, 2)}</pre>
        </Fold>
        {tool.changed_at && <Notice tone="warn">{w.changed}</Notice>}
        <RequestError error={turn.error} />
      </div>
      <Toggle label={`${enable} ${tool.capability}`} value={tool.enabled} onChange={turn.mutate} />
    </li>
  );
}
