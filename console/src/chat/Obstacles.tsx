/** What stands between a message and the model, and the way past it. */

import { Sparkles, UserRoundCog } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useProfiles } from "../api/queries";
import type { Failure } from "../api/types";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { ConsentSwitches } from "../models/Consent";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/Dialog";
import { FailureNotice, Notice } from "../ui/Notice";
import { ConsentDialog } from "./Consent";
import { MODELS_PAGE, USAGE_PAGE, useModelInUse, useSettings } from "./settings";

const MENDED_UNDER_MODELS =
  /^(PROVIDER_NOT_ALLOWED|MODEL_(DELETED|NOT_ASSIGNED|KEY_REFUSED|HAS_NO_PRICES|NOT_COMPATIBLE|REQUEST_REFUSED|UNREACHABLE|CANNOT_SEE))$/;

export function Remedy({ failure: { code } }: { failure: Failure }) {
  const w = useChatWords();
  if (code === "CONSENT_NEEDED") {
    return (
      <DialogButton small opens={(close) => <ConsentDialog onClose={close} />}>
        {w.consent.menu}
      </DialogButton>
    );
  }
  const isBudget = code === "BUDGET_SPENT";
  return (
    (isBudget || MENDED_UNDER_MODELS.test(code)) && (
      <Link href={isBudget ? USAGE_PAGE : MODELS_PAGE} className="button plain small">
        {isBudget ? w.obstacle.usage : w.settings.manageModels}
      </Link>
    )
  );
}

/** Said before a message is sent, where it is known by then. */
export function Obstacles({ draftKey }: { draftKey: string }) {
  const t = useWords();
  const w = useChatWords();
  const settings = useSettings(draftKey);
  const { isDeleted, provider, obstacle } = useModelInUse(settings);
  const hasNoProfile = useProfiles().data?.every(({ id }) => settings && id !== settings.profile_id);
  const needsConsent = obstacle?.code === "CONSENT_NEEDED";
  // It stays once text is allowed, so that screenshots can be decided too.
  const [asked, setAsked] = useState<string>();
  if (needsConsent && provider && asked !== provider.id) setAsked(provider.id);
  return (
    <>
      {provider && asked === provider.id && (
        <section className="consent boxed" aria-label={w.consent.title} data-testid="consent">
          <div className="toggle-row">
            <h2>{w.consent.ask(provider.name)}</h2>
            {!needsConsent && (
              <Button small onPress={() => setAsked(undefined)}>
                {t.common.done}
              </Button>
            )}
          </div>
          <ConsentSwitches provider={provider} />
        </section>
      )}
      {obstacle && !needsConsent && (
        <FailureNotice failure={obstacle} tone="warn" action={<Remedy failure={obstacle} />} />
      )}
      {isDeleted && (
        <Notice tone="warn" icon={Sparkles} data-testid="model-deleted">
          {w.obstacle.deleted}
        </Notice>
      )}
      {hasNoProfile && (
        <Notice tone="warn" icon={UserRoundCog}>
          {w.obstacle.profile}
        </Notice>
      )}
    </>
  );
}
