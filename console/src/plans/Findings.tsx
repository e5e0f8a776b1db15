/** What a step found, in the form that suits its tool. The form goes by the capability, which no output can forge. */

import { AppWindow, BookOpen, Download, File, Folder, Sparkles } from "lucide-react";
import type { Passage, Step } from "../api/types";
import { useLanguage } from "../i18n";
import { useCardWords } from "../i18n/cards";
import { dateAndTime } from "../i18n/time";
import { fileName, fileSize, workspaceAddress } from "../lib/files";
import { Notice, Prose } from "../ui/Notice";
import { Highlights, Items, OutputBox } from "./Output";
import { type Fields, isFields, isList } from "./values";

const GIVES_A_FILE = /^(files\.send|workspace\.(write|edit)|browser\.download)$/;
const VERDICTS = ["model_agrees", "model_disagrees", "model_unsure", "skipped"] as const;

const textOf = (value: unknown) => (typeof value === "string" ? value : "");

interface Props {
  capability: string;
  result: Step;
  earlier?: Fields | null;
  shared: boolean;
}

export function Findings({ capability, result, earlier, shared }: Props) {
  const { model_check: check, ...output } = result.output ?? {};
  if (capability.startsWith("terminal.") && typeof output.output === "string") return <Terminal ran={output} />;
  const hasOpinion = /^(desktop|browser)\./.test(capability) && isFields(check);

  function found() {
    const ofFiles = /^(files|workspace)\.(\w+)$/.exec(capability)?.[2];
    if (ofFiles && isList(output.entries)) return <Entries entries={output.entries.filter(isFields)} of={output} />;
    if (ofFiles === "read") return <Reading reading={output} />;
    if (!shared && downloadOf(capability, result)) return <DownloadLink capability={capability} result={result} />;
    if (capability === "desktop.list_windows" && isList(output.windows)) {
      return <Windows windows={output.windows.filter(isFields)} />;
    }
    if (capability === "knowledge.search") return <Passages passages={passagesOf(result)} />;
    return <Highlights output={hasOpinion ? output : (result.output ?? {})} earlier={earlier} />;
  }

  return (
    <>
      {result.state === "succeeded" && found()}
      {/* The step's warning already says why no model looked. */}
      {hasOpinion && !(result.warning && check.verdict === "skipped") && <Opinion check={check} />}
    </>
  );
}

function Terminal({ ran: { output, exit_code: code, omitted_bytes: omitted } }: { ran: Fields }) {
  const w = useCardWords();
  return (
    <div className="terminal" data-testid="terminal">
      {textOf(output) && (
        <pre tabIndex={0} dir="ltr">
          {textOf(output)}
        </pre>
      )}
      <p className="meta">
        {!output && <span>{w.noOutput}</span>}
        {typeof code === "number" && <span>{w.exitCode(code)}</span>}
        {typeof omitted === "number" && omitted > 0 && <span>{w.omitted(fileSize(omitted))}</span>}
      </p>
    </div>
  );
}

function Entries({ entries, of }: { entries: Fields[]; of: Fields }) {
  const w = useCardWords();
  const language = useLanguage();
  return (
    <>
      {entries.length === 0 ? (
        <p className="aside">{w.noFiles}</p>
      ) : (
        <OutputBox>
          <ul className="file-rows">
            {entries.map(({ path, kind, size, modified, excerpt }, index) => (
              <li key={index}>
                {kind === "folder" ? <Folder /> : <File />}
                <div>
                  <bdi>{textOf(path)}</bdi>
                  {textOf(excerpt) && <small>{textOf(excerpt)}</small>}
                </div>
                <small>
                  {typeof size === "number" && `${fileSize(size)} · `}
                  {dateAndTime(textOf(modified), language)}
                </small>
              </li>
            ))}
          </ul>
        </OutputBox>
      )}
      {of.complete === false && <p className="aside">{w.incomplete}</p>}
      {typeof of.next_offset === "number" && <p className="aside">{w.hasMore}</p>}
    </>
  );
}

function Windows({ windows }: { windows: Fields[] }) {
  const w = useCardWords();
  if (windows.length === 0) return <p className="aside">{w.noFiles}</p>;
  return (
    <OutputBox>
      <ul className="file-rows">
        {windows.map(({ window }, index) => (
          <li key={index}>
            <AppWindow />
            <div>
              <bdi>{isFields(window) && textOf(window.title)}</bdi>
            </div>
            <small>{isFields(window) && textOf(window.process)}</small>
          </li>
        ))}
      </ul>
    </OutputBox>
  );
}

function Reading({ reading: { text, columns, rows, warning, next_offset: next } }: { reading: Fields }) {
  const w = useCardWords();
  return (
    <>
      {textOf(warning) && <Notice tone="warn">{textOf(warning)}</Notice>}
      <OutputBox>
        {isList(rows) && rows.length > 0 ? (
          <Items items={rows} headers={isList(columns) ? columns.map(String) : undefined} />
        ) : (
          <p className="text" dir="auto">
            {textOf(text) || <span className="muted">{w.noOutput}</span>}
          </p>
        )}
      </OutputBox>
      {typeof next === "number" && <p className="aside">{w.hasMore}</p>}
    </>
  );
}

function downloadOf(capability: string, { state, output }: Step): string {
  return state === "succeeded" && GIVES_A_FILE.test(capability) && output?.download ? textOf(output.path) : "";
}

export function DownloadLink({ capability, result }: Pick<Props, "capability" | "result">) {
  const w = useCardWords();
  const path = downloadOf(capability, result);
  const size = result.output?.size;
  return (
    path && (
      <a className="file" href={workspaceAddress(path)} download>
        <Download role="img" aria-label={w.download} />
        <bdi className="one-line">{fileName(path)}</bdi>
        {typeof size === "number" && <small>{fileSize(size)}</small>}
      </a>
    )
  );
}

/** For `knowledge.search`, which runs on the server. */
export const passagesOf = ({ output }: Step) => (isList(output?.sources) ? (output.sources as Passage[]) : []);

export function PassagePlace({ of: { section, page, row } }: { of: Passage }) {
  const { place } = useCardWords();
  return [section, page && place.page(page), row && place.row(row)].filter(Boolean).join(" · ");
}

export function Passages({ passages }: { passages: Passage[] }) {
  const w = useCardWords();
  if (passages.length === 0) return <p className="aside">{w.noFiles}</p>;
  return (
    <ul className="passages">
      {passages.map((passage) => (
        <li key={`${passage.document_id}/${passage.number}`}>
          <details data-testid="source">
            <summary>
              <BookOpen />
              <bdi>{passage.document}</bdi>
              <bdi className="muted">
                <PassagePlace of={passage} />
              </bdi>
            </summary>
            <blockquote dir="auto">{passage.text}</blockquote>
          </details>
        </li>
      ))}
    </ul>
  );
}

/** Never in the colours of a verified step. */
function Opinion({ check }: { check: Fields }) {
  const w = useCardWords();
  const language = useLanguage();
  const verdict = VERDICTS.find((each) => each === check.verdict) ?? "model_unsure";
  const { message } = isFields(check.skipped_because) ? check.skipped_because : { message: null };
  return (
    <Notice icon={Sparkles} data-testid="model-check" data-state={verdict}>
      {w.opinion[verdict]} {isFields(message) && <Prose>{textOf(message[language])}</Prose>}
      {textOf(check.observation) && <blockquote dir="auto">{textOf(check.observation)}</blockquote>}
      {textOf(check.model) && <small>{textOf(check.model)}</small>}
    </Notice>
  );
}
