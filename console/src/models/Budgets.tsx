import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, Wallet } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useMay } from "../api/queries";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useAmounts } from "../i18n/amounts";
import { useModelWords } from "../i18n/models";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { ChoiceField, Field, Pick } from "../ui/fields";
import { Meter, Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { PersonPick } from "../ui/PersonPick";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Time } from "../ui/Time";

type Budget = Schemas["BudgetView"];

const SCOPES = ["installation", "each_person", "person"] as const;

export default function Budgets() {
  const t = useWords();
  const w = useModelWords().budgets;
  const { whole, cost } = useAmounts();
  const deletion = useDeletion();
  const may = useMay();
  const isAdmin = may("administer");
  const everyone = may("oversee");
  const budgets = useQuery({
    queryKey: ["models", "budgets", everyone],
    queryFn: () => answer(api.GET("/api/v1/model-budgets", { params: { query: { everyone } } })),
    refetchInterval: POLL_MS,
  });
  const nameOf = (budget: Budget) => `${budget.user_name ?? w.scopes[budget.scope]} · ${w.periods[budget.period]}`;
  return (
    <>
      <Intro text={w.intro}>
        {isAdmin && (
          <DialogButton variant="primary" icon={Plus} opens={(close) => <Save onClose={close} />}>
            {w.add}
          </DialogButton>
        )}
      </Intro>
      <Rows query={budgets} icon={Wallet} none={w.none}>
        {(budget) => (
          <li key={budget.id} data-testid="budget" className="tall">
            <div className="lines">
              <p className="row-title">
                <bdi>{nameOf(budget)}</bdi>
                <span className="aside">
                  <Time at={budget.renews_at} say={w.renews} />
                </span>
              </p>
              {budget.tokens !== null && (
                <Meter
                  label={w.tokensOf(whole(budget.spent_tokens), whole(budget.tokens))}
                  used={budget.spent_tokens}
                  limit={budget.tokens}
                />
              )}
              {budget.cost !== null && (
                <Meter
                  label={w.costOf(cost(budget.spent_cost), cost(budget.cost))}
                  used={budget.spent_cost}
                  limit={budget.cost}
                />
              )}
              {everyone && budget.scope === "each_person" && <p className="aside">{w.highest}</p>}
            </div>
            <RowMenu
              name={nameOf(budget)}
              items={[
                isAdmin && {
                  label: t.common.edit,
                  icon: Pencil,
                  opens: (close) => <Save title={nameOf(budget)} budget={budget} onClose={close} />,
                },
                isAdmin &&
                  deletion({
                    title: t.common.deleteTitle(nameOf(budget)),
                    hint: w.deleteHint,
                    change: () =>
                      answer(api.DELETE("/api/v1/model-budgets/{budget_id}", withPath({ budget_id: budget.id }))),
                    refreshes: ["models"],
                  }),
              ]}
            />
          </li>
        )}
      </Rows>
    </>
  );
}

function Save({ title, budget, onClose }: { title?: string; budget?: Budget; onClose: () => void }) {
  const t = useWords();
  const w = useModelWords().budgets;
  const [scope, setScope] = useState(budget?.scope ?? "installation");
  const [person, setPerson] = useState(budget?.user_id ?? "");
  const [period, setPeriod] = useState(budget?.period ?? "month");
  const [tokens, setTokens] = useState(String(budget?.tokens ?? ""));
  const [cost, setCost] = useState(String(budget?.cost ?? ""));
  const body = {
    scope,
    period,
    user_id: scope === "person" ? person : null,
    tokens: tokens ? Number(tokens) : null,
    cost: cost ? Number(cost) : null,
  };
  return (
    <ChangeDialog
      title={title ?? w.add}
      action={t.common.save}
      isIncomplete={!tokens && !cost}
      change={() => answer(api.PUT("/api/v1/model-budgets", { body }))}
      refreshes={["models"]}
      onClose={onClose}
    >
      {!budget && (
        <>
          <Pick
            label={w.for}
            options={SCOPES.map((each) => [each, w.scopes[each]] as const)}
            value={scope}
            onChange={setScope}
          />
          {scope === "person" && <PersonPick whoRuns value={person} onChange={setPerson} />}
          <ChoiceField
            label={w.period}
            options={["day", "week", "month"]}
            value={period}
            name={(each) => w.periods[each]}
            onChange={setPeriod}
          />
        </>
      )}
      <Field label={w.tokens} type="number" min={0} value={tokens} onChange={setTokens} />
      <Field label={w.cost} hint={w.costHint} type="number" min={0} step="any" value={cost} onChange={setCost} />
      {!budget && <p className="aside">{w.replaces}</p>}
    </ChangeDialog>
  );
}
