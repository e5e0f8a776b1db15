import { useQuery } from "@tanstack/react-query";
import { MailX } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { NewPassword } from "../account/Password";
import { answer, api, lobbyCache } from "../api/client";
import { useChange } from "../api/queries";
import { enter, useSignInOptions } from "../api/signIn";
import { useWords } from "../i18n";
import { useAccountWords } from "../i18n/account";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Form } from "../ui/Form";
import { Empty, RequestError, Unloaded } from "../ui/Notice";
import { useTitle } from "../ui/Page";
import { Lobby } from "./parts";
import { SsoButton } from "./SignIn";

/** Accepting an invitation. Its secret stays in the address until it is used up, so that a reload does not lose it. */
export default function Join() {
  const t = useWords();
  const w = useAccountWords().join;
  useTitle(w.title);
  const [, navigate] = useLocation();
  const [secret] = useState(location.hash.slice(1));
  const [password, setPassword] = useState("");
  const options = useSignInOptions();
  const preview = useQuery(
    {
      queryKey: ["invitation", secret],
      queryFn: () => answer(api.POST("/api/v1/invitation-preview", { body: { secret } })),
      gcTime: 0,
    },
    lobbyCache,
  );
  const accept = useChange(
    async () => enter(await answer(api.POST("/api/v1/session/invitation", { body: { secret, password } }))),
    [],
    () => navigate("/chat", { replace: true }),
  );

  if (preview.error && !preview.error.mayPass) {
    return (
      <Lobby>
        <Empty
          icon={MailX}
          title={w.invalid}
          hint={t.signedOut.ssoErrors.INVITATION_INVALID}
          data-testid="bad-invitation"
        >
          <Link href="/" className="button plain">
            {t.signedOut.signIn}
          </Link>
        </Empty>
      </Lobby>
    );
  }
  if (!preview.data || !options.data) {
    const error = preview.error ?? options.error;
    return (
      <Lobby bare={!error}>
        <Unloaded error={error} retry={() => Promise.all([preview.refetch(), options.refetch()])} />
      </Lobby>
    );
  }
  const { name, email, role } = preview.data;
  const { sso, passwords } = options.data;
  return (
    <Lobby>
      <div className="panel stack" data-testid="join">
        <h1>{w.title}</h1>
        <p>{w.invited(name, t.frame.roles[role])}</p>
        {sso && <SsoButton provider={sso} invitation={secret} />}
        {passwords && (
          <Form isPending={accept.isPending} onSubmit={() => accept.mutate()}>
            <Field label={t.signedOut.email} autoComplete="username" value={email} isReadOnly />
            <NewPassword value={password} onChange={setPassword} />
            <RequestError error={accept.error} />
            <Button type="submit" variant={sso ? "plain" : "primary"} isPending={accept.isPending}>
              {w.accept}
            </Button>
          </Form>
        )}
      </div>
    </Lobby>
  );
}
