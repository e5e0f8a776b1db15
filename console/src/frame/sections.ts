/** The places in the navigation and their tabs. A new page is a new tab, so the navigation itself stays short. */

import { Cpu, ListChecks, type LucideIcon, Monitor, Repeat, Settings2, Stamp, Users, Wrench } from "lucide-react";
import type { ComponentType } from "react";
import { useNudges } from "../api/following";
import { useAgentPlans, useApprovals, useMandateApprovals, useMay, useUnknownOutcomes } from "../api/queries";
import type { Power } from "../api/types";
import type { Words } from "../i18n/en";
import type { Tone } from "../ui/Badge";
import { later } from "./later";

type TabName = keyof Words["tabs"];

interface Tab {
  name: TabName;
  path: string;
  needs?: Power;
  /** Where tabs are too many for a row, they stand in a column under these headings. */
  group?: keyof Words["tabGroups"];
  page: ComponentType;
}

interface Place<T> {
  name: "runs" | "approvals" | "automation" | "devices" | "toolbox" | "models" | "team" | "settings";
  icon: LucideIcon;
  tabs: T[];
}

/** How many things there wait for this person. */
export interface Waiting {
  count: number;
  tone: Tone;
}

export type Section = Place<Tab & { isOpen: boolean; waiting?: Waiting }>;

function tab(name: TabName, path: string, needs: Power | undefined, load: () => Promise<{ default: ComponentType }>) {
  return { name, path, needs, page: later(load) };
}

const under = (group: Tab["group"], ...tabs: Tab[]) => tabs.map((each) => ({ ...each, group }));

const ANYONE = undefined;
const PLACES: Place<Tab>[] = [
  {
    name: "runs",
    icon: ListChecks,
    tabs: [
      tab("myRuns", "/runs", "run", () => import("../runs/MyRuns")),
      tab("newPlan", "/runs/new", "run", () => import("../builder/NewPlan")),
      tab("unknown", "/runs/unknown", "run", () => import("../runs/UnknownOutcomes")),
      tab("background", "/runs/background", "run", () => import("../runs/Background")),
      tab("scripts", "/runs/scripts", "run", () => import("../runs/Scripts")),
      tab("everyone", "/runs/everyone", "oversee", () => import("../runs/EveryonesRuns")),
    ],
  },
  {
    name: "approvals",
    icon: Stamp,
    tabs: [
      tab("open", "/approvals", "run", () => import("../runs/OpenApprovals")),
      tab("agents", "/approvals/agents", "run", () => import("../runs/AgentPlans")),
      tab("decided", "/approvals/decided", "run", () => import("../runs/Decisions")),
    ],
  },
  {
    name: "automation",
    icon: Repeat,
    tabs: [
      tab("routines", "/routines", "run", () => import("../automation/Routines")),
      tab("tables", "/tables", "run", () => import("../automation/Tables")),
      tab("schedules", "/schedules", "run", () => import("../automation/Schedules")),
      tab("fleets", "/fleets", "run", () => import("../automation/Fleets")),
      tab("mandates", "/mandates", "oversee", () => import("../automation/EveryonesMandates")),
    ],
  },
  {
    name: "devices",
    icon: Monitor,
    tabs: [
      tab("devices", "/devices", ANYONE, () => import("../devices/Devices")),
      tab("grants", "/devices/grants", ANYONE, () => import("../devices/Grants")),
      tab("codes", "/devices/codes", "run", () => import("../devices/Codes")),
    ],
  },
  {
    name: "toolbox",
    icon: Wrench,
    tabs: [
      tab("files", "/toolbox/files", "run", () => import("../toolbox/Files")),
      tab("memory", "/toolbox/memory", "run", () => import("../toolbox/Memory")),
      tab("knowledge", "/toolbox/knowledge", "run", () => import("../toolbox/Knowledge")),
      tab("skills", "/toolbox/skills", "run", () => import("../toolbox/Skills")),
      tab("offers", "/toolbox/tools", "run", () => import("../toolbox/Offers")),
    ],
  },
  {
    name: "models",
    icon: Cpu,
    tabs: [
      tab("models", "/models", "run", () => import("../models/Models")),
      tab("modelProviders", "/models/providers", ANYONE, () => import("../models/Providers")),
      tab("budgets", "/models/budgets", ANYONE, () => import("../models/Budgets")),
      tab("usage", "/models/usage", ANYONE, () => import("../models/Usage")),
    ],
  },
  {
    name: "team",
    icon: Users,
    tabs: [
      tab("people", "/team/people", "oversee", () => import("../team/People")),
      ...under(
        "rules",
        tab("policy", "/team/policy", "oversee", () => import("../team/Policy")),
        tab("profiles", "/team/assistant", "oversee", () => import("../team/Profiles")),
        tab("terminal", "/team/terminal", "oversee", () => import("../team/Terminal")),
      ),
      ...under(
        "connections",
        tab("mcp", "/team/mcp", "administer", () => import("../team/McpServers")),
        tab("extensions", "/team/extensions", "oversee", () => import("../team/Extensions")),
        tab("notifications", "/team/notifications", "administer", () => import("../team/Webhooks")),
      ),
      ...under(
        "records",
        tab("audit", "/team/audit", "read_audit", () => import("../team/Audit")),
        tab("retention", "/team/retention", "oversee", () => import("../team/Retention")),
        tab("restore", "/team/restore", "oversee", () => import("../team/Restore")),
      ),
    ],
  },
  {
    name: "settings",
    icon: Settings2,
    tabs: [
      tab("general", "/settings", ANYONE, () => import("../account/General")),
      tab("notices", "/settings/emails", "run", () => import("../account/Emails")),
      tab("tokens", "/settings/tokens", ANYONE, () => import("../account/Tokens")),
      tab("secrets", "/settings/secrets", "run", () => import("../account/Secrets")),
      tab("shares", "/settings/shares", ANYONE, () => import("../account/Shares")),
    ],
  },
];

export function useSections(): Section[] {
  const may = useMay();
  useNudges();
  const requests = [
    ...(useApprovals().data?.map(({ approval }) => approval) ?? []),
    ...(useMandateApprovals().data ?? []),
  ];
  const waiting: Partial<Record<TabName, Waiting>> = {
    agents: { tone: "warn", count: useAgentPlans().data?.length ?? 0 },
    unknown: { tone: "doubt", count: useUnknownOutcomes().data?.length ?? 0 },
    open: { tone: "warn", count: requests.filter(({ refusal }) => !refusal).length },
  };
  return PLACES.map((place) => ({
    ...place,
    tabs: place.tabs.map((each) => ({ ...each, isOpen: !each.needs || may(each.needs), waiting: waiting[each.name] })),
  }));
}
