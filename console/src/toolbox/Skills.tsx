import { useQuery } from "@tanstack/react-query";
import { FileText, FolderUp, GraduationCap, Upload } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useChange, useMay } from "../api/queries";
import { inBase64, slowly } from "../api/slow";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolboxWords } from "../i18n/toolbox";
import { Dialog } from "../ui/Dialog";
import { Rows } from "../ui/lists";
import { FileButton } from "../ui/FileButton";
import { Toggle } from "../ui/Toggle";
import { Loaded, Notice, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { ShareFlag } from "./ShareFlag";

type Skill = Schemas["SkillView"];

const ROUTE = "/api/v1/skills/{skill_id}";
/** What tools leave in a folder. The server drops these too, but a `.git` could hold credentials and is never sent. */
const CLUTTER = /\/(\.|(__pycache__|node_modules)\/)/;
const MOST_FILES = 200;
const MOST_BYTES = 20_000_000;

const encoded = async (file: File) => ({ path: file.webkitRelativePath || file.name, content: await inBase64(file) });

export default function Skills() {
  const w = useToolboxWords().skills;
  const [shared, setShared] = useState(false);
  const [isNoSkill, setNoSkill] = useState(false);
  const skills = useQuery({ queryKey: ["skills"], queryFn: () => answer(api.GET("/api/v1/skills")) });
  const add = useChange(
    (files: Schemas["SkillFileInput"][]) => answer(api.POST("/api/v1/skills", { body: { files, shared }, ...slowly })),
    ["skills"],
  );
  async function send(picked: File[]) {
    const files = picked.filter((file) => !CLUTTER.test(file.webkitRelativePath));
    // A wrong folder can hold gigabytes, which must not be read into memory.
    const fits = files.length <= MOST_FILES && files.reduce((sum, { size }) => sum + size, 0) <= MOST_BYTES;
    const read = fits && (await Promise.all(files.map(encoded)).catch(() => null));
    add.reset();
    setNoSkill(!read);
    if (read) add.mutate(read);
  }
  const sends = { isPending: add.isPending, onFiles: (files: File[]) => void send(files) };
  return (
    <>
      <Intro text={w.intro}>
        <ShareFlag value={shared} onChange={setShared} />
        <FileButton icon={FolderUp} picks={{ acceptDirectory: true }} {...sends}>
          {w.addFolder}
        </FileButton>
        <FileButton variant="primary" icon={Upload} picks={{ acceptedFileTypes: [".md", ".zip"] }} {...sends}>
          {w.addFile}
        </FileButton>
      </Intro>
      <RequestError error={add.error} />
      {isNoSkill && (
        <Notice role="alert" tone="bad">
          {w.noSkill}
        </Notice>
      )}
      <Rows query={skills} icon={GraduationCap} none={w.none}>
        {(skill) => <Row key={skill.id} skill={skill} />}
      </Rows>
    </>
  );
}

function Row({ skill }: { skill: Skill }) {
  const t = useWords();
  const { skills: w, shared, enabled } = useToolboxWords();
  const deletion = useDeletion();
  const mayChange = useMay()(skill.shared ? "administer" : "run");
  const path = withPath({ skill_id: skill.id });
  const turn = useChange((on: boolean) => answer(api.PATCH(ROUTE, { ...path, body: { enabled: on } })), ["skills"]);
  return (
    <li data-testid="skill" className="tall">
      <div className="lines">
        <p className="row-title">
          <bdi>{skill.name}</bdi>
          <Tags items={[...(skill.shared ? [shared] : []), ...(skill.only_by_name ? [w.onlyByName] : [])]} />
        </p>
        <p className="aside">{skill.description}</p>
        {skill.tools.length > 0 && (
          <p className="meta">
            {w.unlocks} <Tags items={skill.tools} />
          </p>
        )}
        {skill.ignored_tools.length > 0 && <Notice tone="warn">{w.ignored(skill.ignored_tools.join(", "))}</Notice>}
        <RequestError error={turn.error} />
      </div>
      <Toggle label={enabled(skill.name)} value={skill.enabled} onChange={turn.mutate} isDisabled={!mayChange} />
      <RowMenu
        name={skill.name}
        items={[
          { label: w.read, icon: FileText, opens: (close) => <Read skill={skill} onClose={close} /> },
          mayChange &&
            deletion({
              title: t.common.deleteTitle(skill.name),
              hint: w.deleteHint,
              change: () => answer(api.DELETE(ROUTE, path)),
              refreshes: ["skills"],
            }),
        ]}
      />
    </li>
  );
}

function Read({ skill: { id, name }, onClose }: { skill: Skill; onClose: () => void }) {
  const detail = useQuery({
    queryKey: ["skills", id],
    queryFn: () => answer(api.GET(ROUTE, withPath({ skill_id: id }))),
  });
  return (
    <Dialog title={name} shape="roomy" onClose={onClose}>
      <Loaded query={detail}>
        {({ instructions, files }) => (
          <>
            <pre className="listing" tabIndex={0}>
              {instructions}
            </pre>
            <Tags items={files} />
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
