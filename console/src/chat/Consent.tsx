import { useChatWords } from "../i18n/chat";
import { ConsentSwitches } from "../models/Consent";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Notice";
import { useModelChoice } from "./settings";

export function ConsentDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={useChatWords().consent.title} onClose={onClose}>
      <Loaded query={useModelChoice()}>
        {({ models, providers }) =>
          providers
            .filter(({ id }) => models.some((model) => model.provider_id === id))
            .map((provider) => (
              <section key={provider.id} className="consent" aria-label={provider.name}>
                <h3>
                  <bdi>{provider.name}</bdi> <small>{provider.base_url}</small>
                </h3>
                <ConsentSwitches provider={provider} />
              </section>
            ))
        }
      </Loaded>
    </Dialog>
  );
}
