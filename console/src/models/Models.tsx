import { Activity, Cpu, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { slowly } from "../api/slow";
import { useChange, useMay } from "../api/queries";
import { useLanguage, useWords } from "../i18n";
import { useModelWords } from "../i18n/models";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { DialogButton, ShownOnce } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Rows } from "../ui/lists";
import { FailureNotice, Notice, Prose, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { Time } from "../ui/Time";
import { ConsentSwitches, useConsent } from "./Consent";
import { Jobs } from "./Jobs";
import { ModelForm } from "./ModelForm";
import { type Model, useModels, useProviders } from "./queries";

const ROUTE = "/api/v1/models/{model_id}";

export default function Models() {
  const w = useModelWords();
  const models = useModels();
  const isAdmin = useMay()("administer");
  const isOpenToOwn = useProviders().data?.some(({ personal }) => personal);
  const [tested, setTested] = useState<Model | null>(null);
  const test = useChange(
    ({ id }: Model) => answer(api.POST(`${ROUTE}/test`, { ...withPath({ model_id: id }), ...slowly })),
    ["models", "session"],
  );
  function startTest(model: Model) {
    setTested(model);
    test.mutate(model);
  }
  const mayAdd = isAdmin || isOpenToOwn;
  return (
    <>
      <Intro text={w.intro}>
        {mayAdd && (
          <DialogButton
            variant="primary"
            icon={Plus}
            opens={(close) => <ModelForm onAdded={startTest} onClose={close} />}
          >
            {w.add}
          </DialogButton>
        )}
      </Intro>
      <Rows query={models} icon={Cpu} none={[w.none, mayAdd ? w.noneHint : w.askAdmin]}>
        {(model) => <Row key={model.id} model={model} onTest={startTest} />}
      </Rows>
      {models.data && models.data.length > 0 && <Jobs models={models.data} />}
      {tested && (
        <ShownOnce title={w.testTitle(tested.name)} onClose={() => setTested(null)}>
          <div className="stack" role="status">
            {test.isPending && (
              <Badge bare look={LOOKS.running}>
                {w.testing}
              </Badge>
            )}
            {test.data && <Findings model={test.data} />}
          </div>
          <RequestError error={test.error} />
        </ShownOnce>
      )}
    </>
  );
}

function Row({ model, onTest }: { model: Model; onTest: (model: Model) => void }) {
  const t = useWords();
  const w = useModelWords();
  const language = useLanguage();
  const deletion = useDeletion();
  const mayTest = useMay()(model.shared ? "administer" : "run");
  const mayChange = mayTest && !model.from_settings;
  const consent = useConsent(model.provider_id ?? "");
  const { findings, obstacle } = model;
  const tags = [
    model.shared ? w.shared : w.personal,
    model.traits.images && w.sees,
    model.from_settings && w.fromSettings,
  ];
  return (
    <li data-testid="model-row">
      <div className="lines">
        <p className="row-title">
          <bdi>{model.name}</bdi>
          <Tags items={tags.filter((tag) => tag !== false)} />
        </p>
        <p className="meta">
          {model.model !== model.name && <bdi>{model.model}</bdi>}
          <bdi>{model.base_url}</bdi>
          {findings ? (
            <Badge bare look={findings.error ? LOOKS.failed : LOOKS.succeeded}>
              <Time at={findings.at} say={findings.error ? w.failedTest : w.passedTest} />
            </Badge>
          ) : (
            <span>{w.untested}</span>
          )}
        </p>
        {obstacle?.code === "CONSENT_NEEDED" ? (
          <Notice tone="warn">
            <p>{w.needsConsent}</p>
            <Button small isPending={consent.isPending} onPress={() => consent.mutate({ text: true, images: false })}>
              {w.agree}
            </Button>
          </Notice>
        ) : (
          obstacle && (
            <Notice tone="warn">
              <Prose>{obstacle.message[language]}</Prose>
            </Notice>
          )
        )}
        <RequestError error={consent.error} />
      </div>
      <RowMenu
        name={model.name}
        items={[
          mayTest && { label: w.test, icon: Activity, does: () => onTest(model) },
          mayChange && {
            label: t.common.edit,
            icon: Pencil,
            opens: (close) => <ModelForm model={model} onClose={close} />,
          },
          mayChange &&
            deletion({
              title: t.common.deleteTitle(model.name),
              hint: w.deleteHint,
              change: () => answer(api.DELETE(ROUTE, withPath({ model_id: model.id }))),
              refreshes: ["models", "session"],
            }),
        ]}
      />
    </li>
  );
}

function Findings({ model }: { model: Model }) {
  const t = useWords();
  const w = useModelWords();
  const provider = useProviders().data?.find(({ id }) => id === model.provider_id);
  const { findings } = model;
  if (!findings) return null;
  if (findings.error) return <FailureNotice failure={findings.error} lead={w.savedButFailed} />;
  const yesOrNo = (is: boolean) => (is ? t.common.yes : t.common.no);
  const isStructured = findings.outputs.length > 0;
  const facts: [string, string][] = [
    [w.traits.output, isStructured ? findings.outputs.join(", ") : t.common.no],
    [w.reportsUsage, yesOrNo(findings.reports_usage)],
    [w.sees, yesOrNo(findings.images)],
  ];
  return (
    <>
      <Notice
        tone={isStructured ? "good" : "warn"}
        icon={isStructured ? LOOKS.succeeded.icon : undefined}
        data-testid="findings"
      >
        {isStructured ? w.works : w.unstructured}
      </Notice>
      <Facts of={facts} />
      {provider && findings.images && <ConsentSwitches provider={provider} />}
    </>
  );
}
