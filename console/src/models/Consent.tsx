import { useMutation } from "@tanstack/react-query";
import { answer, api, cache, refresh, withPath } from "../api/client";
import { useChatWords } from "../i18n/chat";
import { RequestError } from "../ui/Notice";
import { Toggle } from "../ui/Toggle";
import type { Provider } from "./queries";

export const useConsent = (providerId: string) =>
  useMutation({
    scope: { id: "consent" },
    mutationFn: (body: Provider["consent"]) =>
      answer(
        api.PUT("/api/v1/model-providers/{provider_id}/consent", { ...withPath({ provider_id: providerId }), body }),
      ),
    // It stays pending until it is read back, or the next switch would be set from what was there before.
    async onSuccess() {
      refresh("session");
      await cache.invalidateQueries({ queryKey: ["models"] });
    },
  });

/** What this person lets Surehand send there. */
export function ConsentSwitches({ provider: { id, name, consent } }: { provider: Provider }) {
  const w = useChatWords().consent;
  const save = useConsent(id);
  const shown = save.isPending ? save.variables : consent;
  // A picture never goes without words, so each switch takes the other along where it must.
  const after = {
    text: (on: boolean) => ({ text: on, images: on && shown.images }),
    images: (on: boolean) => ({ text: on || shown.text, images: on }),
  };
  return (
    <>
      {(["text", "images"] as const).map((kind) => (
        <div key={kind} className="toggle-row">
          <div>
            {w[kind]}
            <p className="aside">{w[`${kind}Hint`]}</p>
          </div>
          <Toggle
            label={`${w[kind]} · ${name}`}
            testId={`consent-${kind}`}
            value={shown[kind]}
            onChange={(on) => save.mutate(after[kind](on))}
          />
        </div>
      ))}
      <RequestError error={save.error} />
    </>
  );
}
