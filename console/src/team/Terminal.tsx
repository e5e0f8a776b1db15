import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import { useChange, useMay } from "../api/queries";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolRuleWords } from "../i18n/toolRules";
import { EFFECT_LOOKS } from "../plans/looks";
import { Button } from "../ui/Button";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Choice, Flag, LinesField, LongField } from "../ui/fields";
import { Form } from "../ui/Form";
import { Part } from "../ui/lists";
import { FailureNotice, Loaded, Notice, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Tags } from "../ui/Tags";

type Rules = Schemas["TerminalRules-Output"];

const SHELLS = { powershell: "PowerShell", cmd: "cmd", sh: "sh" };

export default function Terminal() {
  const t = useWords();
  const w = useToolRuleWords().terminal;
  const isAdmin = useMay()("administer");
  const stored = useQuery({ queryKey: ["terminal"], queryFn: () => answer(api.GET("/api/v1/terminal")) });
  const factOf = (rules: Rules, list: "allow" | "deny") =>
    [
      w.lists[list],
      rules[list].length > 0 ? <Tags items={rules[list]} /> : <span className="muted">{w.empty[list]}</span>,
    ] as const;
  return (
    <Loaded query={stored}>
      {(rules) => (
        <>
          <Intro text={w.intro}>
            {isAdmin && (
              <DialogButton variant="primary" icon={Pencil} opens={(close) => <Edit rules={rules} onClose={close} />}>
                {t.common.edit}
              </DialogButton>
            )}
          </Intro>
          <Facts
            className="panel sheet"
            data-testid="terminal-rules"
            of={[[t.tabs.terminal, rules.enabled ? w.on : w.off], factOf(rules, "allow"), factOf(rules, "deny")]}
          />
          <Checker rules={rules} />
        </>
      )}
    </Loaded>
  );
}

function Edit({ rules: given, onClose }: { rules: Rules; onClose: () => void }) {
  const t = useWords();
  const w = useToolRuleWords().terminal;
  const [body, setBody] = useState(given);
  const part = <K extends keyof Rules>(name: K) => ({
    value: body[name],
    onChange: (value: Rules[K]) => setBody({ ...body, [name]: value }),
  });
  return (
    <ChangeDialog
      title={t.tabs.terminal}
      shape="roomy"
      holdsOn
      action={t.common.save}
      change={() => answer(api.PUT("/api/v1/terminal", { body }))}
      refreshes={["terminal", "providers"]}
      onClose={onClose}
    >
      <Flag label={w.enable} hint={w.enableHint} {...part("enabled")} />
      <LinesField
        label={w.lists.allow}
        hint={w.hints.allow}
        placeholder={t.common.example("git status")}
        {...part("allow")}
      />
      <LinesField
        label={w.lists.deny}
        hint={w.hints.deny}
        placeholder={t.common.example("git push")}
        {...part("deny")}
      />
      <p className="aside">{w.stopsRuns}</p>
    </ChangeDialog>
  );
}

function Checker({ rules }: { rules: Rules }) {
  const w = useToolRuleWords().terminal;
  const [command, setCommand] = useState("");
  const [shell, setShell] = useState<keyof typeof SHELLS>("powershell");
  const check = useChange(async (question: string) => {
    return { question, ...(await answer(api.POST("/api/v1/terminal/check", { body: { command, shell } }))) };
  }, []);
  // An answer must not stand beside another question, or under other rules.
  const question = JSON.stringify([command, shell, rules]);
  const verdict = check.data?.question === question ? check.data : undefined;
  return (
    <Part title={w.checkTitle}>
      <Form className="panel form stack" onSubmit={() => check.mutate(question)}>
        <LongField
          label={w.command}
          hint={w.commandHint}
          isCode
          rows={2}
          maxLength={8000}
          value={command}
          onChange={setCommand}
          isRequired
        />
        <div className="section-head">
          <Choice
            label={w.shell}
            options={["powershell", "cmd", "sh"]}
            value={shell}
            name={(each) => SHELLS[each]}
            onChange={setShell}
          />
          <Button type="submit" isPending={check.isPending}>
            {w.check}
          </Button>
        </div>
        <RequestError error={check.error} />
        {verdict && (
          <div role="status" data-testid="verdict" data-state={verdict.refusal ? "refused" : "allowed"}>
            {verdict.refusal ? (
              <FailureNotice failure={verdict.refusal} />
            ) : (
              <Notice tone={rules.enabled ? "good" : "neutral"} icon={EFFECT_LOOKS.allow.icon}>
                {[verdict.only_looks ? w.onlyLooks : w.acts, rules.enabled ? w.deviceMayRefuse : w.butOff].join("\n")}
              </Notice>
            )}
          </div>
        )}
      </Form>
    </Part>
  );
}
