import { useQuery } from "@tanstack/react-query";
import { Ticket } from "lucide-react";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useWords } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { ConfirmButton } from "../ui/Dialog";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Tags } from "../ui/Tags";
import { Deadline } from "../ui/Time";
import { AddDeviceButton } from "./AddDevice";

export default function Codes() {
  const t = useWords();
  const w = useDeviceWords().codes;
  const codes = useQuery({
    queryKey: ["codes"],
    queryFn: () => answer(api.GET("/api/v1/device-invitations")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <AddDeviceButton />
      </Intro>
      <Rows query={codes} icon={Ticket} none={[w.none, w.noneHint]}>
        {(code) => (
          <li key={code.id} data-testid="code">
            <div>
              <bdi className="row-title">{code.name ?? w.groupCode(code.count)}</bdi>
              <p className="meta">
                {!code.name && <span>{w.used(code.used, code.count)}</span>}
                <Deadline at={code.expires_at} say={t.plan.expires} />
                {code.group && <Tags items={[code.group]} />}
              </p>
            </div>
            <ConfirmButton
              action={t.common.revoke}
              title={w.revokeTitle}
              hint={w.revokeHint}
              change={() =>
                answer(api.DELETE("/api/v1/device-invitations/{invitation_id}", withPath({ invitation_id: code.id })))
              }
              refreshes={["codes"]}
            />
          </li>
        )}
      </Rows>
    </>
  );
}
