import { Compass } from "lucide-react";
import { useEffect, useLayoutEffect, useRef } from "react";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";
import { cache, loseAccess, refresh } from "../api/client";
import { useDevices, useMay, useSession } from "../api/queries";
import { streams } from "../api/socket";
import { AUTOMATION_ROUTES } from "../automation/routes";
import { ChatPage } from "../chat/ChatPage";
import { Conversations } from "../chat/Conversations";
import { keepDrafts } from "../chat/drafts";
import { useWords } from "../i18n";
import { useStore } from "../lib/store";
import { Announcer } from "../ui/Announcer";
import { Empty } from "../ui/Notice";
import { useTitle } from "../ui/Page";
import { AccountMenu } from "./Account";
import { Banners } from "./Banners";
import { later } from "./later";
import { Navigation } from "./Navigation";
import { Brand } from "./parts";
import { SectionPage } from "./SectionPage";
import { useSections } from "./sections";

const DevicePage = later(() => import("../devices/DevicePage"));
const RunPage = later(() => import("../runs/RunPage"));
const SharedChat = later(() => import("../chat/SharedChat"));

function useConnection() {
  useEffect(() => {
    streams.open(`${location.origin.replace("http", "ws")}/ws/console`, {
      signedOut: () => loseAccess("ended"),
      // A browser does not say why a handshake failed. If the sign-in has ended, this request does.
      dropped: () => void cache.refetchQueries({ queryKey: ["session"] }, { cancelRefetch: false }),
      restored() {
        refresh("session", "conversations", "runs", "approvals", "unknown", "devices", "stop");
        void cache.refetchQueries({ type: "active", predicate: ({ state }) => state.status === "error" });
      },
    });
    return () => streams.close();
  }, []);
  return useStore(streams.state);
}

/** After going to another page, the focus follows, unless it is still on something there, such as a tab. */
function useFocusFollowing() {
  const main = useRef<HTMLElement>(null);
  const [path] = useLocation();
  const last = useRef(path);
  useLayoutEffect(() => {
    const isElsewhere = !document.activeElement?.closest("main, [role=dialog]");
    if (last.current !== path && isElsewhere) main.current?.focus({ preventScroll: true });
    last.current = path;
  }, [path]);
  return main;
}

export function Frame() {
  const main = useFocusFollowing();
  const t = useWords();
  const connection = useConnection();
  const { chat_enabled: chatEnabled, user } = useSession();
  const mayRun = useMay()("run");
  const sections = useSections();
  useLayoutEffect(() => keepDrafts(user.id), [user.id]);
  // On every page, so that the end of a grant is noticed.
  useDevices();
  useEffect(() => {
    if (!chatEnabled) cache.removeQueries({ predicate: ({ queryKey }) => /^conversation/.test(String(queryKey[0])) });
  }, [chatEnabled]);
  return (
    <div className="frame" data-testid="frame" data-state={connection}>
      <a href="#content" className="skip button primary">
        {t.frame.skip}
      </a>
      <header className="sidebar">
        <Brand />
        <Navigation sections={sections} />
        {chatEnabled && mayRun && <Conversations />}
        <AccountMenu />
      </header>
      <main ref={main} id="content" tabIndex={-1}>
        <Banners reconnecting={connection === "reconnecting"} />
        {/* With another role, no page keeps what it showed. */}
        <Switch key={user.role}>
          <Route path="/chat/:id?">{({ id }) => <ChatPage id={id} />}</Route>
          {sections.map((section) => (
            <Route
              key={section.name}
              path={new RegExp(`^(/${section.name}|${section.tabs.map(({ path }) => path).join("|")})/?$`)}
            >
              <SectionPage key={section.name} section={section} />
            </Route>
          ))}
          {AUTOMATION_ROUTES}
          <Route path="/runs/:id">{({ id }) => <RunPage key={id} id={id} />}</Route>
          <Route path="/devices/:id">{({ id }) => <DevicePage key={id} id={id} />}</Route>
          <Route path="/shared/:id">{({ id }) => <SharedChat key={id} id={id} />}</Route>
          <Route path="/">
            <Redirect to="/chat" replace />
          </Route>
          <Route component={NoPage} />
        </Switch>

        <Announcer />
      </main>
    </div>
  );
}

function NoPage() {
  const t = useWords();
  useTitle(t.errors.noPage);
  return (
    <Empty icon={Compass} title={t.errors.noPage} hint={t.errors.noPageHint} data-testid="no-page">
      <Link href="/" className="button plain">
        {t.frame.home}
      </Link>
    </Empty>
  );
}
