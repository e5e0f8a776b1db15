import type { ReactNode } from "react";
import type { PlanStep, Step } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useCardWords, wordFor } from "../i18n/cards";
import { dateAndTime, duration } from "../i18n/time";
import { Facts } from "../ui/Facts";
import { locatorOf } from "./details";
import { Value } from "./Output";
import { InLine } from "./Sentence";
import { isList } from "./values";

/** How a step that began was carried out. */
export function StepDetails({ step, result }: { step: PlanStep; result: Step }) {
  const t = useWords();
  const w = useCardWords().trace;
  const language = useLanguage();
  const { started_at: started, ended_at: ended, output } = result;
  // Another maker's tool may mean anything by these names.
  const isOnScreen = /^(desktop|browser)\./.test(step.capability);
  const locator = isOnScreen ? locatorOf(step.params) : [];
  const report = (isOnScreen && output) || {};
  const said = (name: string, words: Record<string, string>) => {
    const code = report[name];
    return typeof code === "string" && code !== "skipped" ? wordFor(words, code) : "";
  };
  const route = said("found_by", w.routes);
  const [x, y] = isList(report.point) ? report.point : [];
  const facts: [string, ReactNode][] = [
    [w.began, started && dateAndTime(started, language)],
    [w.took, started && ended && result.evidence === "device" && w.of(duration(started, ended, t), step.timeout_s)],
    [w.locator, locator.length > 0 && <InLine details={locator} />],
    [
      w.found,
      route && (
        <>
          {typeof report.label === "string" && <bdi className="value">{report.label}</bdi>} {route}
          {typeof x === "number" && typeof y === "number" && ` · ${w.at(x, y)}`}
        </>
      ),
    ],
    [w.input, [said("transport_status", w.transport), said("delivery_status", w.delivery)].filter(Boolean).join(" · ")],
    [w.check, said("postcondition_status", w.checks)],
    [t.run.taskId, <code>{`${step.capability} · ${result.task_id ?? ""}`}</code>],
  ];
  return (
    <>
      <Facts of={facts} data-testid="step-facts" />
      {route && result.artifacts.some(({ name }) => name === "before") && <p className="aside">{w.outlined}</p>}
      {JSON.stringify(step.params).includes('{"$secret":') && <p className="aside">{w.noPictures}</p>}
      <CallLog lines={result.log} />
      {output && (
        <div>
          <h3>{t.run.output}</h3>
          <Value value={output} />
        </div>
      )}
    </>
  );
}

export function CallLog({ lines }: { lines: string[] }) {
  const t = useWords();
  return (
    lines.length > 0 && (
      <div>
        <h3>{t.run.log}</h3>
        <ol className="log" data-testid="call-log">
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ol>
      </div>
    )
  );
}
