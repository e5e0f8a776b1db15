import { CircleHelp } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import { useChange, useMay, useSession, useVisibleDevices } from "../api/queries";
import { useLanguage } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { EFFECT_LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { DialogButton, FormDialog } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Field, JsonField } from "../ui/fields";
import { Notice, Prose } from "../ui/Notice";
import { PersonPick } from "../ui/PersonPick";
import { DevicePick } from "./DevicePick";
import { useKnownCapabilities } from "./known";

export function ExplainButton({ deviceId }: { deviceId?: string }) {
  return (
    <DialogButton icon={CircleHelp} opens={(close) => <Explain deviceId={deviceId} onClose={close} />}>
      {useDeviceWords().explain.title}
    </DialogButton>
  );
}

function Explain({ deviceId = "", onClose }: { deviceId?: string; onClose: () => void }) {
  const w = useDeviceWords().explain;
  const language = useLanguage();
  const { user } = useSession();
  const oversees = useMay()("oversee");
  const devices = useVisibleDevices().data ?? [];
  const capabilities = useKnownCapabilities();
  const [question, setQuestion] = useState({
    user_id: user.id,
    device_id: deviceId,
    capability: "",
    site: "",
    program: "",
  });
  const [params, setParams] = useState({});
  const ask = useChange(() => {
    const { capability, site, program } = question;
    const body = {
      ...question,
      capability: capability.trim(),
      site: site.trim() || null,
      program: program.trim() || null,
      params: Object.keys(params).length > 0 ? params : null,
    };
    return answer(api.POST("/api/v1/policy/explanation", { body }));
  }, []);
  const field = (name: keyof typeof question) => ({
    value: question[name],
    onChange(value: string) {
      setQuestion({ ...question, [name]: value });
      // An answer must not stand beside another question.
      ask.reset();
    },
  });
  return (
    <FormDialog
      title={w.title}
      shape="roomy"
      action={w.ask}
      onlyAsks
      request={ask}
      onSubmit={ask.mutate}
      onClose={onClose}
    >
      <p className="aside">{w.intro}</p>
      <div className="pairs">
        {oversees && <PersonPick {...field("user_id")} />}
        <DevicePick devices={devices} {...field("device_id")} />
      </div>
      <Field
        label={w.capability}
        example="browser.open_url"
        suggestions={capabilities}
        isRequired
        {...field("capability")}
      />
      <div className="pairs">
        <Field label={w.site} example="example.com" {...field("site")} />
        <Field label={w.program} example="excel.exe" {...field("program")} />
      </div>
      <JsonField
        label={w.params}
        rows={1}
        value={params}
        onChange={(typed) => {
          setParams(typed);
          ask.reset();
        }}
      />
      {ask.data && (
        <div className="stack" role="status" data-testid="explanation" data-state={ask.data.effect}>
          <Notice tone={EFFECT_LOOKS[ask.data.effect].tone} icon={EFFECT_LOOKS[ask.data.effect].icon}>
            <strong>{w.verdicts[ask.data.effect]}</strong>
          </Notice>
          <Facts
            of={ask.data.findings.map(({ effect, reason }) => [
              <Badge bare look={EFFECT_LOOKS[effect]}>
                {w.effects[effect]}
              </Badge>,
              <Prose>{reason[language]}</Prose>,
            ])}
          />
        </div>
      )}
    </FormDialog>
  );
}
