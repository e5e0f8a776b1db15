import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleAlert, FileSpreadsheet, Upload } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import { inBase64, slowly } from "../api/slow";
import type { Schemas } from "../api/types";
import { useLanguage } from "../i18n";
import { useTableWords } from "../i18n/tables";
import { FileButton } from "../ui/FileButton";
import { Notice, RequestError, Unloaded } from "../ui/Notice";
import { useDeviceChoice } from "./inputs";
import { ROW_LOOKS } from "./looks";
import { Counts } from "./parts";
import { useLastRead, useSettled } from "./previews";
import { FormPart, ProposalForm, ProposalPage } from "./Proposal";
import { type Routine, sum } from "./queries";
import { type Choices, Columns, Questions, ReadingOptions } from "./TableChoices";
import { RowGrid } from "./TableRows";

interface Chosen {
  name: string;
  content: string;
  /** Tells a corrected file from the last one of that name. */
  chosenAt: number;
}

const readFile = async (file: File): Promise<Chosen> => ({
  name: file.name,
  content: await inBase64(file),
  chosenAt: Date.now(),
});

export default function NewTable() {
  return (
    <ProposalPage of="tables" title={useTableWords().new}>
      {(routine) => <Source routine={routine} />}
    </ProposalPage>
  );
}

function Source({ routine }: { routine: Routine }) {
  const w = useTableWords();
  const [deviceId, deviceField] = useDeviceChoice();
  const [choices, setChoices] = useState<Choices>({});
  const {
    data: upload,
    mutate: read,
    isPending,
    isError,
  } = useMutation({
    mutationFn: readFile,
    // A corrected file keeps what was chosen for its columns. What was said of its rows may no longer hold.
    onSuccess: () =>
      setChoices(({ mapping, inputs, key, without_key, on_failure }) => ({
        mapping,
        inputs,
        key,
        without_key,
        on_failure,
      })),
    gcTime: 0,
  });
  return (
    <>
      <FormPart of="where">{deviceField}</FormPart>
      <FormPart of="file">
        <div className="upload">
          <span className="tile">
            <FileSpreadsheet />
          </span>
          <div>
            <bdi className="row-title">{upload?.name ?? w.file}</bdi>
            <p className="aside">{w.fileHint}</p>
          </div>
          <FileButton icon={Upload} isPending={isPending} onFiles={([file]) => file && read(file)}>
            {upload ? w.otherFile : w.chooseFile}
          </FileButton>
        </div>
        {isError && (
          <Notice tone="bad" icon={CircleAlert} role="alert">
            {w.unreadable}
          </Notice>
        )}
        {upload && <Reading key={upload.chosenAt} {...{ routine, upload, deviceId, choices, setChoices }} />}
      </FormPart>
    </>
  );
}

interface ReadingProps {
  routine: Routine;
  upload: Chosen;
  deviceId: string;
  choices: Choices;
  setChoices: (choices: Choices) => void;
}

function Reading({ routine, upload, deviceId, choices, setChoices }: ReadingProps) {
  const w = useTableWords();
  const language = useLanguage();
  const [settled, isSettled] = useSettled(choices);
  const body = {
    ...settled,
    routine_id: routine.id,
    version: routine.version,
    file_name: upload.name,
    content: upload.content,
  };
  const { data, error, refetch } = useQuery({
    queryKey: ["table-preview", upload.chosenAt, routine.version, settled],
    queryFn: () => answer(api.POST("/api/v1/tables/preview", { body, ...slowly })),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const preview = useLastRead(data);
  const fields = { routine, choices, choose: (more: Choices) => setChoices({ ...choices, ...more }) };
  return (
    <ProposalForm
      of="tables"
      isIncomplete={!deviceId || !isSettled || data?.problem_count !== 0}
      propose={() => answer(api.POST("/api/v1/tables", { body: { ...body, device_id: deviceId }, ...slowly }))}
    >
      {!preview && !error && <Unloaded error={null} retry={refetch} />}
      {preview && <Columns {...fields} preview={preview} />}
      <ReadingOptions {...fields} />
      <RequestError error={error} />
      {preview && (
        <>
          {!error && <Problems preview={preview} />}
          <Questions {...fields} preview={preview} />
        </>
      )}
      {preview && !error && (
        <>
          {preview.notes.map((note, index) => (
            <Notice key={index}>{note[language]}</Notice>
          ))}
          {preview.rows.length > 0 && preview.problem_count === 0 && (
            <div className="lines" aria-busy={!data}>
              <h2>{w.preview(preview.rows.length, sum(preview.counts))}</h2>
              <Counts counts={preview.counts} looks={ROW_LOOKS} names={w.rowState} />
              <RowGrid rows={preview.rows} />
            </div>
          )}
        </>
      )}
    </ProposalForm>
  );
}

function Problems({ preview: { problems, problem_count: count } }: { preview: Schemas["TablePreview"] }) {
  const w = useTableWords();
  const language = useLanguage();
  return (
    count > 0 && (
      <Notice tone="bad" icon={CircleAlert} data-testid="problems">
        <strong role="alert">{w.problems(count, problems.length)}</strong>
        <div className="problems" role="group" aria-label={w.problems(count, problems.length)} tabIndex={0}>
          {problems.map(({ row, column, cause }, index) => (
            <p key={index}>
              <bdi className="place">{[row && w.rowNumber(row), column].filter(Boolean).join(" · ")}</bdi>
              {cause[language]}
            </p>
          ))}
        </div>
      </Notice>
    )
  );
}
