import { useState } from "react";
import { ROLES_THAT_RUN, type Rule, type RuleEffect } from "../api/types";
import { CapabilityChecks } from "../devices/CapabilityChecks";
import { useKnownGroups } from "../devices/known";
import { useWords } from "../i18n";
import { useTeamWords } from "../i18n/team";
import { EFFECT_LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { FormDialog } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Checks, ChoiceField, Field, ListField } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { Tags } from "../ui/Tags";
import { LimitsEditor, LimitsSummary } from "./Limits";

const PARTS = ["roles", "groups", "capabilities", "sites", "programs"] as const;
const EFFECTS: RuleEffect[] = ["allow", "ask", "deny"];
const NO_REQUEST = { isPending: false, error: null };

export const BLANK_RULE: Rule = {
  effect: "ask",
  roles: [],
  groups: [],
  capabilities: [],
  sites: [],
  programs: [],
  limits: {},
  note: "",
};

const hasLimits = (rule: Rule) => Object.keys(rule.limits).length > 0;

export function RuleSummary({ rule, number }: { rule: Rule; number: number }) {
  const t = useWords();
  const { policy: w, limits } = useTeamWords();
  const parts = PARTS.filter((part) => rule[part].length > 0);
  const named = (part: (typeof PARTS)[number]) =>
    part === "roles" ? rule.roles.map((role) => t.frame.roles[role]) : rule[part];
  return (
    <>
      <span className="step-number">{number}</span>
      <div className="rule">
        <p className="row-title">
          <Badge look={EFFECT_LOOKS[rule.effect]}>{w.effects[rule.effect]}</Badge>
          <bdi>{rule.note}</bdi>
        </p>
        {parts.length === 0 && !hasLimits(rule) ? (
          <p className="aside">{w.everyStep}</p>
        ) : (
          <Facts
            of={[
              ...parts.map((part) => [w.parts[part], <Tags items={named(part)} />] as const),
              [limits.onlyIf, hasLimits(rule) && <LimitsSummary limits={rule.limits} />],
            ]}
          />
        )}
      </div>
    </>
  );
}

interface DialogProps {
  title: string;
  rule: Rule;
  onDone: (rule: Rule) => void;
  onClose: () => void;
}

/** Changes the draft only. */
export function RuleDialog({ title, rule: given, onDone, onClose }: DialogProps) {
  const t = useWords();
  const { policy: w, limits } = useTeamWords();
  const groups = useKnownGroups();
  const [rule, setRule] = useState(given);
  const part = <K extends keyof Rule>(name: K) => ({
    value: rule[name],
    onChange: (value: Rule[K]) => setRule({ ...rule, [name]: value }),
  });
  const roles = [...new Set([...ROLES_THAT_RUN, ...given.roles])].map((role) => [role, t.frame.roles[role]] as const);
  const clashes = hasLimits(rule) && (rule.effect === "allow" || rule.sites.length + rule.programs.length > 0);
  function done() {
    onDone(rule);
    onClose();
  }
  return (
    <FormDialog
      title={title}
      shape="roomy"
      holdsOn
      action={t.common.done}
      isIncomplete={clashes}
      request={NO_REQUEST}
      onSubmit={done}
      onClose={onClose}
    >
      <ChoiceField label={w.effect} options={EFFECTS} name={(each) => w.effects[each]} {...part("effect")} />
      <p className="aside">{w.fitsHint}</p>
      <Checks label={w.parts.roles} inline options={roles} {...part("roles")} />
      <CapabilityChecks withServer {...part("capabilities")} />
      <ListField label={w.parts.groups} hint={w.commas} suggestions={groups} {...part("groups")} />
      <div className="pairs">
        <ListField label={w.parts.sites} hint={w.sitesHint} example="example.com" {...part("sites")} />
        <ListField label={w.parts.programs} example="excel.exe" {...part("programs")} />
      </div>
      <LimitsEditor {...part("limits")} />
      {clashes && (
        <Notice role="alert" tone="warn">
          {limits.clash}
        </Notice>
      )}
      <Field label={w.note} hint={w.noteHint} maxLength={300} {...part("note")} />
    </FormDialog>
  );
}
