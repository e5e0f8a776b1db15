import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { answer, api, lobbyCache, signedOut, type SignedOutBecause } from "../api/client";
import { useChange } from "../api/queries";
import { enter, leaveFor, signIn, useSignInOptions } from "../api/signIn";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Copyable } from "../ui/Copy";
import { Field } from "../ui/fields";
import { Form } from "../ui/Form";
import { Notice, RequestError, Unloaded } from "../ui/Notice";
import { useTitle } from "../ui/Page";
import { Lobby } from "./parts";

const hasSession = () =>
  api.GET("/api/v1/session").then(
    ({ response }) => response.ok,
    () => false,
  );

/** Where a sign-in link leads, and where a failed single sign-on comes back to. */
export function SignIn() {
  const code = useSearchParams()[0].get("error");
  return code ? <SsoFailed code={code} /> : <WithLink />;
}

function WithLink() {
  const [, navigate] = useLocation();
  const secret = useRef<string>(null);
  const { mutate, error } = useMutation({ mutationFn: signIn, onSuccess: () => navigate("/chat", { replace: true }) });
  useEffect(() => {
    if (secret.current !== null) return;
    secret.current = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    if (secret.current) mutate(secret.current);
    else navigate("/chat", { replace: true });
  }, [mutate, navigate]);
  return (
    <Lobby bare={!error}>
      <Unloaded error={error} retry={() => mutate(secret.current ?? "")} />
    </Lobby>
  );
}

function SsoFailed({ code }: { code: string }) {
  const t = useWords();
  const [, navigate] = useLocation();
  // Linking an account fails here too, and leaves it signed in.
  const isInside = useQuery({ queryKey: ["inside"], queryFn: hasSession, gcTime: 0 }, lobbyCache).data;
  // Anyone can write the address, so only words of our own are shown.
  const words = new Map(Object.entries(t.signedOut.ssoErrors)).get(code) ?? t.signedOut.ssoFailed;
  return (
    <WaysIn because="never" onEntered={() => navigate("/chat", { replace: true })}>
      <Notice tone="bad" icon={CircleAlert} role="alert" data-testid="error">
        {words} {isInside && <Link href="/settings">{t.signedOut.back}</Link>}
      </Notice>
    </WaysIn>
  );
}

/** Stands in for the page that was asked for, which opens once the person is in. */
export function SignedOut({ because }: { because: SignedOutBecause }) {
  useEffect(() => {
    // A link is usually opened in another tab, which signs this one in too.
    const look = () => void hasSession().then((has) => has && signedOut.set(null));
    window.addEventListener("focus", look);
    return () => window.removeEventListener("focus", look);
  }, []);
  return <WaysIn because={because} />;
}

interface WaysInProps {
  because: SignedOutBecause;
  onEntered?: () => void;
  children?: ReactNode;
}

function WaysIn({ because, onEntered, children }: WaysInProps) {
  const t = useWords();
  useTitle(t.signedOut[because]);
  const { data: options, error, isPending } = useSignInOptions();
  if (isPending)
    return (
      <Lobby bare>
        <Unloaded error={null} retry={hasSession} />
      </Lobby>
    );
  return (
    <Lobby>
      <div className="panel stack" data-testid="signed-out" data-state={because}>
        <h1>{t.signedOut[because]}</h1>
        {children}
        <RequestError error={error} />
        {options?.sso && <SsoButton provider={options.sso} />}
        {options?.passwords && <PasswordForm isMain={!options.sso} onEntered={onEntered} />}
        <hr />
        <p className="aside">{t.signedOut.how}</p>
        <Copyable text="surehand sign-in" />
      </div>
    </Lobby>
  );
}

export function SsoButton({ provider, invitation }: { provider: string; invitation?: string }) {
  const leave = useChange(
    async () => leaveFor(await answer(api.POST("/api/v1/sso/start", { body: { invitation } }))),
    [],
  );
  return (
    <>
      <Button variant="primary" data-testid="sso" isPending={leave.isPending} onPress={() => leave.mutate()}>
        {useWords().signedOut.withSso(provider)}
      </Button>
      <RequestError error={leave.error} />
    </>
  );
}

function PasswordForm({ isMain, onEntered }: { isMain: boolean; onEntered?: () => void }) {
  const t = useWords();
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useChange(
    async () => enter(await answer(api.POST("/api/v1/session/password", { body: { email: email.trim(), password } }))),
    [],
    onEntered,
  );
  return (
    <Form isPending={attempt.isPending} onSubmit={() => attempt.mutate()}>
      <Field
        label={t.signedOut.email}
        inputMode="email"
        autoComplete="username"
        value={email}
        onChange={setEmail}
        isRequired
      />
      <Field
        label={t.signedOut.password}
        type="password"
        autoComplete="current-password"
        value={password}
        onChange={setPassword}
        isRequired
      />
      <RequestError error={attempt.error} />
      <Button type="submit" variant={isMain ? "primary" : "plain"} isPending={attempt.isPending}>
        {t.signedOut.signIn}
      </Button>
    </Form>
  );
}
